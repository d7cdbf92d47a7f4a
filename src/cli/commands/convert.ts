import { type Command, Option } from 'commander';
import { WRITER_IDS } from '../../core/codegen/writers';
import { FORMAT_IDS } from '../../core/formats/list';
import type { ConvertOptions } from '../convert/convert';

export function addConvert(program: Command): void {
  program
    .command('convert')
    .description('write tools in another format, or as code')
    .argument('<path>', 'a file of tools in any importable format, source code or a folder; - is standard input')
    .addOption(new Option('--from <format>', 'the format of the file (default: detected)').choices(FORMAT_IDS))
    .addOption(new Option('--to <format>', 'the format to write').choices(WRITER_IDS).makeOptionMandatory())
    .option('--model <id>', "the model for a request or for code (default: the file's own, if it names one)")
    .addHelpText(
      'after',
      `
The result goes to standard output, and what was dropped or changed to standard error.

Exit codes:
  0  the result was written, even if something was lost or the tools have errors
  2  the file could not be read`,
    )
    .action(async (file: string, options: ConvertOptions) => {
      const { convert } = await import('../convert/convert');
      await convert(file, options);
    });
}

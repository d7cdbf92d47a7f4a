import { type Command, Option } from 'commander';
import { FORMAT_IDS } from '../../core/formats/list';
import type { LintOptions } from '../lint/lint';
import { wholeNumber, withCheckOptions } from './options';

export function addLint(program: Command): void {
  withCheckOptions(program.command('lint'))
    .description('report what the API would reject, and what would confuse the model')
    .argument(
      '[path...]',
      'files or folders of tools; - is standard input (default: the paths in toolwright.config.json)',
    )
    .addOption(new Option('--from <format>', 'the format of the files (default: detected)').choices(FORMAT_IDS))
    .addOption(new Option('--format <format>', 'how to report').choices(['text', 'json', 'sarif']).default('text'))
    .option('--fix', 'apply the fixes that keep the meaning, in place')
    .option('--quiet', 'look for errors only, which is quicker')
    .option('--max-warnings <count>', 'fail when there are more warnings than this', wholeNumber)
    .addHelpText(
      'after',
      `
Exit codes:
  0  no errors
  1  errors, or more warnings than --max-warnings
  2  a file could not be read or written`,
    )
    .action(async (files: string[], options: LintOptions) => {
      const { lint } = await import('../lint/lint');
      process.exitCode = await lint(files, options);
    });
}

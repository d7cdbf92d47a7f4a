import { type Command, InvalidArgumentError, Option } from 'commander';
import { HOST_IDS } from '../../core/claude/hosts';
import { DEFAULT_MODEL } from '../../core/claude/models';
import { FORMAT_IDS } from '../../core/formats/list';
import type { LintOptions } from '../lint/lint';

export function addLint(program: Command): void {
  program
    .command('lint')
    .description('report what the API would reject, and what would confuse the model')
    .argument(
      '[path...]',
      'files or folders of tools; - is standard input (default: the paths in toolwright.config.json)',
    )
    .option('--model <id>', `the model to check for (default: the file's own, or ${DEFAULT_MODEL})`)
    .addOption(
      new Option('--host <host>', 'where the tools are sent (default: what the file shows, or api)').choices(HOST_IDS),
    )
    .addOption(new Option('--from <format>', 'the format of the files (default: detected)').choices(FORMAT_IDS))
    .addOption(new Option('--format <format>', 'how to report').choices(['text', 'json', 'sarif']).default('text'))
    .option('--config <file>', 'the settings to use (default: the nearest toolwright.config.json)')
    .option('--no-config', 'use no settings file')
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

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number, 0 or more.');
  return Number(text);
}

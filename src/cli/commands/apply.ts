import type { Command } from 'commander';
import type { ApplyOptions } from '../apply/apply';

export function addApply(program: Command): void {
  program
    .command('apply')
    .description('write edited tools back into the files that declare them')
    .argument('<edited>', 'the tools as they should be, in any importable format; - is standard input')
    .argument('<path>', 'the folder or file to change')
    .option('--base <file>', 'the tools before the edits, as a server listed them (default: those read from the path)')
    .option('--dry-run', 'print a unified diff, and change nothing')
    .addHelpText(
      'after',
      `
Exit codes:
  0  every difference was written
  1  some are left, and are listed with their places and the code to use
  2  a file could not be read or written`,
    )
    .action(async (edited: string, path: string, options: ApplyOptions) => {
      const { apply } = await import('../apply/apply');
      process.exitCode = await apply(edited, path, options);
    });
}

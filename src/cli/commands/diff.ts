import { type Command, Option } from 'commander';
import type { DiffOptions } from '../diff/diff';
import { wholeNumber, withCheckOptions } from './options';

export function addDiff(program: Command): void {
  const command = withCheckOptions(program.command('diff'))
    .description('say what a change to tools breaks, costs and rewords')
    .usage('[options] <base> <head>\n       toolwright diff [options] --since <ref> <path>')
    .argument('<path...>', 'the tools before and after, each a file or a folder; one may be - for standard input')
    .option('--since <ref>', 'compare one path with itself at a Git commit, branch or tag')
    .addOption(new Option('--format <format>', 'how to report').choices(['text', 'json', 'markdown']).default('text'))
    .option('--max-warnings <count>', 'fail when there are more new warnings than this', wholeNumber)
    .addHelpText(
      'after',
      `
Exit codes:
  0  nothing breaks
  1  a breaking change, a new error, or more new warnings than --max-warnings
  2  a side could not be read`,
    );
  command.action(async (paths: string[], options: DiffOptions) => {
    if (paths.length !== (options.since === undefined ? 2 : 1)) {
      command.error('error: give two paths, or one with --since');
    }
    if (paths.every((path) => path === '-')) command.error('error: standard input can be only one side of two');
    const { diff } = await import('../diff/diff');
    process.exitCode = await diff(paths, options);
  });
}

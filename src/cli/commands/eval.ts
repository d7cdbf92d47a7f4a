import { type Command, InvalidArgumentError, Option } from 'commander';
import { RUN_LIMITS } from '../../core/evals/limits';
import type { EvalOptions } from '../eval/eval';
import { ENVIRONMENT_HELP } from './environment-help';

export function addEval(program: Command): void {
  program
    .command('eval')
    .description('check that a model calls the right tools')
    .argument('<tools>', 'a file of tools in any importable format, source code or a folder; - is standard input')
    .argument('[cases]', "a YAML, JSON or CSV file of cases (default: the workspace file's own)")
    .option('--model <id>', "the model; repeat it for several (default: the file's own, if it names one)", collect)
    .option('--repeat <n>', 'how many times to send each case', wholeNumber(RUN_LIMITS.repeats), 1)
    .option(
      '--min-pass <rate>',
      'the pass rate that each model must reach, as 0.9 or 90% (default: 1, or none with --base)',
      parseRate,
    )
    .option('--base <tools>', 'older tools to run the same cases on, and compare with')
    .addOption(
      new Option('--format <format>', 'what to print').choices(['text', 'json', 'junit', 'markdown']).default('text'),
    )
    .option(
      '--concurrency <n>',
      'the most requests at a time',
      wholeNumber(RUN_LIMITS.concurrency),
      RUN_LIMITS.defaultConcurrency,
    )
    .option('--no-preflight', 'send the tools even if the API would reject them')
    .addHelpText(
      'after',
      `
${ENVIRONMENT_HELP}

Exit codes:
  0  the pass rate was met
  1  it was not, or the tools did worse than --base beyond chance
  2  cases could not run or lacked a mock, so there is no verdict`,
    )
    .action(async (tools: string, cases: string | undefined, options: EvalOptions) => {
      const { evaluate } = await import('../eval/eval');
      process.exitCode = await evaluate(tools, cases, options);
    });
}

function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...new Set([...earlier, value])];
}

function wholeNumber(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };
}

function parseRate(text: string): number {
  const rate = Number.parseFloat(text) / (text.endsWith('%') ? 100 : 1);
  if (/^\d*\.?\d+%?$/.test(text) && rate <= 1) return rate;
  throw new InvalidArgumentError('Give a rate from 0 to 1, or a percentage such as 90%.');
}

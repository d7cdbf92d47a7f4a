import { connect } from '../../api/connect';
import { rejectionsOf } from '../../core/evals/rejections';
import { jsonReport } from '../../core/evals/report';
import { type RunPlan, resultKey, type TrialResult, trialsOf } from '../../core/evals/run';
import { summarize, tally } from '../../core/evals/summary';
import { type Engine, runTrials, unsentResult } from '../../core/evals/trial';
import { endpointFromEnvironment } from '../environment';
import { checkInput } from '../input-checker';
import { printable } from '../terminal';
import { junitReport } from './junit';
import { readPlan } from './plan';
import { showProgress } from './progress';
import { textReport } from './text';

export interface EvalOptions {
  readonly model?: readonly string[];
  readonly repeat: number;
  readonly minPass: number;
  readonly format: 'text' | 'json' | 'junit';
  readonly concurrency: number;
  readonly preflight: boolean;
}

const REPORTERS = { text: textReport, json: jsonReport, junit: junitReport };
/** So that three cases at 0.7 each still meet 0.7. */
const ROUNDING = 1e-9;

/** Resolves with the exit code. */
export async function evaluate(
  toolsFile: string,
  casesFile: string | undefined,
  options: EvalOptions,
): Promise<number> {
  const plan = await readPlan(toolsFile, casesFile, options);
  const endpoint = endpointFromEnvironment();
  if (!endpoint) throw new Error('Set ANTHROPIC_API_KEY to run evals.');
  const transport = connect(endpoint);

  const results: TrialResult[] = [];
  const refusal = options.preflight ? await preflightRefusal(plan) : undefined;
  const stoppedBecause = refusal ?? (await run(plan, { transport, checkInput }, options.concurrency, results));
  if (stoppedBecause) {
    console.error(`toolwright: ${printable(stoppedBecause)}`);
    results.push(...unfinished(plan, results, stoppedBecause));
  }
  process.stdout.write(REPORTERS[options.format](plan, results));

  if (tally(results).errored > 0) return 2;
  const rates = plan.models.map((model) => summarize(plan.cases, results, model).passRate?.rate ?? 0);
  return rates.every((rate) => rate >= options.minPass - ROUNDING) ? 0 : 1;
}

async function preflightRefusal(plan: RunPlan): Promise<string | undefined> {
  const [first, ...others] = await rejectionsOf(plan, checkInput);
  if (!first) return undefined;
  const more = others.length > 0 ? ` "toolwright lint" lists ${others.length} more.` : '';
  return `Nothing was sent, as the API would reject it. ${first.message}${more} --no-preflight sends it anyway.`;
}

/** Adds to `results`, and resolves with the reason if it stopped early. Ctrl+C still reports what was paid for. */
async function run(
  plan: RunPlan,
  engine: Engine,
  concurrency: number,
  results: TrialResult[],
): Promise<string | undefined> {
  const interrupt = new AbortController();
  const onInterrupt = (): void => interrupt.abort();
  process.once('SIGINT', onInterrupt);
  const progress = showProgress(plan);
  progress.update(results);
  try {
    const stoppedBecause = await runTrials(plan, trialsOf(plan), engine, {
      signal: interrupt.signal,
      concurrency,
      onPause: () => progress.update(results, 'rate limited, waiting'),
      onResult(result) {
        results.push(result);
        progress.update(results);
      },
    });
    return interrupt.signal.aborted ? 'The run was interrupted.' : stoppedBecause;
  } finally {
    progress.clear();
    process.off('SIGINT', onInterrupt);
  }
}

function unfinished(plan: RunPlan, results: readonly TrialResult[], reason: string): TrialResult[] {
  const finished = new Set(results.map(resultKey));
  return trialsOf(plan)
    .map((trial) => unsentResult(trial, reason))
    .filter((result) => !finished.has(resultKey(result)));
}

import { connect } from '../../api/connect';
import { baseObstacle } from '../../core/evals/base-plan';
import { verdictOf } from '../../core/evals/compare';
import { rejectionsOf } from '../../core/evals/rejections';
import {
  keyOf,
  type RunPlan,
  type RunRecord,
  resultKey,
  type Trial,
  type TrialResult,
  trialsOf,
} from '../../core/evals/run';
import { caseSlip } from '../../core/evals/slips';
import { sidesOf, tally } from '../../core/evals/summary';
import { type Engine, runTrials, unsentResult } from '../../core/evals/trial';
import { definitionsOf } from '../../core/workspace/tools';
import { endpointFromEnvironment } from '../environment';
import { checkInput } from '../input-checker';
import { printable } from '../terminal';
import { comparisonFor, type Evaluation } from './evaluation';
import { jsonReport } from './json';
import { junitReport } from './junit';
import { markdownReport } from './markdown';
import { readPlans } from './plan';
import { showProgress } from './progress';
import { textReport } from './text';

const REPORTERS = { text: textReport, json: jsonReport, junit: junitReport, markdown: markdownReport };

export interface EvalOptions {
  readonly model?: readonly string[];
  readonly repeat: number;
  readonly minPass?: number;
  readonly base?: string;
  readonly format: keyof typeof REPORTERS;
  readonly concurrency: number;
  readonly preflight: boolean;
}

/** So that three cases at 0.7 each still meet 0.7. */
const ROUNDING = 1e-9;
/** A CI job that runs out of time gets SIGTERM. */
const INTERRUPTS = ['SIGINT', 'SIGTERM'] as const;

/** Resolves with the exit code. */
export async function evaluate(
  toolsFile: string,
  casesFile: string | undefined,
  options: EvalOptions,
): Promise<number> {
  const { plan, basePlan } = await readPlans(toolsFile, casesFile, options);
  const endpoint = endpointFromEnvironment();
  if (!endpoint) throw new Error('Set ANTHROPIC_API_KEY to run evals.');
  await warnOfSlips(plan);

  const refusal = options.preflight ? await preflightRefusal(plan, basePlan) : undefined;
  const session = openSession({ transport: connect(endpoint), checkInput }, options.concurrency, refusal);
  const head = await session.run(plan, trialsOf(plan));
  const baseTrials = basePlan ? trialsOf(basePlan).filter(({ evalCase }) => !baseObstacle(evalCase, basePlan)) : [];
  const base = basePlan && (await session.run(basePlan, baseTrials, 'Base: '));
  const stoppedBecause = session.close();

  if (stoppedBecause) console.error(`toolwright: ${printable(stoppedBecause)}`);
  process.stdout.write(REPORTERS[options.format]({ head, base }));
  return exitCodeOf({ head, base }, options.minPass ?? (base ? 0 : 1));
}

function exitCodeOf(evaluation: Evaluation, minPass: number): number {
  const { head, base } = evaluation;
  const sides = sidesOf(head);
  const comparisons = sides.flatMap((side) => comparisonFor(evaluation, side) ?? []);
  // The old tools may well lead to a call that the cases have no mock for, and those cases are only left out.
  const hasBaseFailed = base?.results.some(({ outcome }) => outcome === 'could-not-run');
  if (tally(head.results).errored > 0 || hasBaseFailed || comparisons.some(({ after }) => !after)) return 2;
  const isWorse = comparisons.some((comparison) => verdictOf(comparison).direction === 'worse');
  return isWorse || sides.some(({ summary }) => (summary.passRate?.rate ?? 0) < minPass - ROUNDING) ? 1 : 0;
}

async function warnOfSlips({ cases, tools }: RunPlan): Promise<void> {
  for (const evalCase of cases) {
    const slip = await caseSlip(evalCase, definitionsOf(tools), checkInput);
    if (slip) console.error(`warning: Case ${evalCase.id}: ${printable(slip)}`);
  }
}

async function preflightRefusal(plan: RunPlan, basePlan?: RunPlan): Promise<string | undefined> {
  for (const each of basePlan ? [plan, basePlan] : [plan]) {
    const [first, ...others] = await rejectionsOf(each, checkInput);
    if (!first) continue;
    const what = each === plan ? 'it' : 'the base';
    const more =
      others.length > 0
        ? ` There ${others.length > 1 ? 'are' : 'is'} ${others.length} more; "toolwright lint" lists those in tools.`
        : '';
    return `Nothing was sent, as the API would reject ${what}. ${first.message}${more} --no-preflight sends it anyway.`;
  }
  return undefined;
}

interface Session {
  /** Gives every trial a result, even once nothing more is being sent. */
  run(plan: RunPlan, trials: readonly Trial[], label?: string): Promise<RunRecord>;
  /** Says why it stopped early, if it did. */
  close(): string | undefined;
}

/** An interrupt ends the sending and not the process, so that what was paid for is still reported. */
function openSession(engine: Engine, concurrency: number, refusal: string | undefined): Session {
  const interrupt = new AbortController();
  let stoppedBecause = refusal;
  function stopListening(): void {
    for (const name of INTERRUPTS) process.off(name, onInterrupt);
  }
  function onInterrupt(): void {
    stoppedBecause = 'The run was interrupted.';
    interrupt.abort();
    stopListening();
  }
  for (const name of INTERRUPTS) process.on(name, onInterrupt);

  return {
    async run(plan, trials, label) {
      const tries = new Map<string, TrialResult>();
      const keep = (result: TrialResult): void => void tries.set(resultKey(result), result);
      if (!stoppedBecause) {
        const progress = showProgress(plan, trials.length, label);
        const reason = await runTrials(plan, trials, engine, {
          signal: interrupt.signal,
          concurrency,
          onPause: () => progress.note('rate limited, waiting'),
          onTurn: keep,
          onResult(result) {
            keep(result);
            progress.add(result);
          },
        }).finally(progress.clear);
        stoppedBecause ??= reason;
      }
      const results = trials.map((trial) => {
        const result = tries.get(keyOf(trial));
        if (result && !result.isUnfinished) return result;
        return { ...unsentResult(trial, stoppedBecause ?? ''), turns: result?.turns ?? [] };
      });
      return { run: { ...plan, id: '', number: 1, startedAt: 0, dryRun: false }, results };
    },
    close() {
      stopListening();
      return stoppedBecause;
    },
  };
}

import { groupBy } from '../group-by';
import { memoize } from '../memoize';
import { sum } from '../sum';
import { formatCount, plural } from '../words';
import { type EvalCase, isTask } from '../workspace/cases';
import { type Effort, effortOf } from './effort';
import { isFailure, OUTCOMES, type Outcome } from './outcome';
import type { RunRecord, TrialResult } from './run';
import { formatInterval, formatRate, type Interval, wilsonInterval } from './statistics';

export interface Tally {
  readonly passed: number;
  readonly failed: number;
  /** Could not run, or lacked a mock. */
  readonly errored: number;
}

export interface CaseSummary extends Tally {
  readonly evalCase: EvalCase;
  readonly results: readonly TrialResult[];
  /** The commonest failure if there was one, else a pass if there was one. Absent while the case has no result. */
  readonly outcome?: Outcome;
  /** The share of its graded tries that passed. */
  readonly rate?: number;
  readonly isFlaky: boolean;
}

export interface PassRate {
  readonly rate: number;
  readonly interval: Interval;
  /** How many cases it rests on. */
  readonly cases: number;
}

export interface Summary extends Tally {
  readonly cases: readonly CaseSummary[];
  /** Absent while nothing has been graded. */
  readonly passRate?: PassRate;
}

/** One model's results in one run. */
export interface RunSide extends RunRecord {
  readonly model: string;
  readonly summary: Summary;
}

export const sidesOf: (record: RunRecord) => RunSide[] = memoize((record: RunRecord) =>
  record.run.models.map((model) => ({ ...record, model, summary: summarize(record.run.cases, record.results, model) })),
);

export function tally(results: readonly TrialResult[]): Tally {
  const passed = results.filter((result) => result.outcome === 'pass').length;
  const failed = results.filter((result) => isFailure(result.outcome)).length;
  return { passed, failed, errored: results.length - passed - failed };
}

/** "12 passed, 3 failed", and how many could not run if any could not. */
export function describeTally({ passed, failed, errored }: Tally): string {
  const graded = `${formatCount(passed)} passed, ${formatCount(failed)} failed`;
  return errored > 0 ? `${graded}, ${formatCount(errored)} could not run` : graded;
}

/** How one model did on these cases. */
export function summarize(cases: readonly EvalCase[], results: readonly TrialResult[], model: string): Summary {
  const own = results.filter((result) => result.model === model);
  const byCase = groupBy(own, ({ caseId }) => caseId);
  const summaries = cases.map((evalCase) => summarizeCase(evalCase, byCase.get(evalCase.id) ?? []));
  return {
    ...tally(summaries.flatMap((summary) => summary.results)),
    cases: summaries,
    passRate: passRateOf(summaries.flatMap(({ rate }) => rate ?? [])),
  };
}

/**
 * Repeats of one case tend to agree, so the case is the sample: each gives its own rate, and the interval is as
 * wide as that many cases warrant. A rate between 0 and 1 varies no more than a coin does, so this errs wide.
 */
export function passRateOf(caseRates: readonly number[]): PassRate | undefined {
  if (caseRates.length === 0) return undefined;
  const rate = sum(caseRates) / caseRates.length;
  return { rate, interval: wilsonInterval(rate, caseRates.length), cases: caseRates.length };
}

export function describePassRate({ rate, interval, cases }: PassRate): string {
  return `Pass rate ${formatRate(rate)} (95% interval ${formatInterval(interval)}, from ${plural(cases, 'case')})`;
}

/** What a task took on average. Nothing if no task was graded. */
export const taskEffort: (summary: Summary) => Effort | undefined = memoize(({ cases }: Summary) =>
  effortOf(cases.filter(({ evalCase }) => isTask(evalCase))),
);

/** The first try that has the case's outcome. */
export function leadingResult({ results, outcome }: CaseSummary): TrialResult | undefined {
  return results.find((result) => result.outcome === outcome);
}

export function countOutcome(results: readonly TrialResult[], outcome: Outcome): number {
  return results.filter((result) => result.outcome === outcome).length;
}

function summarizeCase(evalCase: EvalCase, results: readonly TrialResult[]): CaseSummary {
  const counts = tally(results);
  const graded = counts.passed + counts.failed;
  return {
    ...counts,
    evalCase,
    results: results.toSorted((a, b) => a.repeat - b.repeat),
    outcome: leadingOutcome(results, counts),
    rate: graded > 0 ? counts.passed / graded : undefined,
    isFlaky: counts.passed > 0 && counts.failed > 0,
  };
}

function leadingOutcome(results: readonly TrialResult[], { passed, failed }: Tally): Outcome | undefined {
  if (failed === 0) return passed > 0 ? 'pass' : results[0]?.outcome;
  return OUTCOMES.filter(isFailure).sort((a, b) => countOutcome(results, b) - countOutcome(results, a))[0];
}

import { plural } from '../words';
import { type Effort, effortOf } from './effort';
import { isSameCase } from './same-case';
import { formatRate, leastCommonMultiple, signFlipTest } from './statistics';
import { type CaseSummary, type PassRate, passRateOf, type RunSide } from './summary';

export interface CasePair {
  readonly before: CaseSummary;
  readonly after: CaseSummary;
  /** The change in its pass rate, from -1 to 1. */
  readonly change: number;
}

export interface Comparison {
  readonly before?: PassRate;
  readonly after?: PassRate;
  readonly fixed: readonly CasePair[];
  readonly broken: readonly CasePair[];
  readonly unchanged: number;
  /** Cases that one side lacks or could not run, or that were edited in between. */
  readonly leftOut: number;
  /** How often luck alone gives a difference this large. */
  readonly pValue: number;
  /** What a try of the compared cases took on each side. */
  readonly effort?: { readonly before: Effort; readonly after: Effort };
}

const SIGNIFICANCE = 0.05;
/** Five coins all fall alike one time in 16, which is too often. */
const FEWEST_TO_TELL = 6;
/** The test's work grows with the steps. Every number up to ten divides this one. */
const MOST_RATE_STEPS = 2520;

/** Compares case by case, over the cases that `counts` admits. Nothing comes of a Dry run and a real one. */
export function compareSides(
  before: RunSide,
  after: RunSide,
  counts: (caseId: string) => boolean = () => true,
): Comparison | undefined {
  if (before.run.dryRun !== after.run.dryRun) return undefined;
  const earlier = new Map(before.summary.cases.map((summary) => [summary.evalCase.id, summary]));
  const pairs = after.summary.cases.flatMap((now): CasePair[] => {
    const then = earlier.get(now.evalCase.id);
    if (then?.rate === undefined || now.rate === undefined || !counts(now.evalCase.id)) return [];
    const isSame = isSameCase(then.evalCase, before.run.tools, now.evalCase, after.run.tools);
    return isSame ? [{ before: then, after: now, change: now.rate - then.rate }] : [];
  });
  const everyCase = new Set([...before.run.cases, ...after.run.cases].map(({ id }) => id).filter(counts));
  const [then, now] = [effortOf(pairs.map((pair) => pair.before)), effortOf(pairs.map((pair) => pair.after))];
  return {
    effort: then && now && { before: then, after: now },
    before: passRateOf(pairs.flatMap((pair) => pair.before.rate ?? [])),
    after: passRateOf(pairs.flatMap((pair) => pair.after.rate ?? [])),
    fixed: pairs.filter((pair) => pair.change > 0),
    broken: pairs.filter((pair) => pair.change < 0),
    unchanged: pairs.filter((pair) => pair.change === 0).length,
    leftOut: everyCase.size - pairs.length,
    pValue: signFlipTest(wholeChanges(pairs)),
  };
}

/** The changes as integers, which the test needs: in steps that every case's number of graded tries divides. */
function wholeChanges(pairs: readonly CasePair[]): number[] {
  const moved = pairs.filter(({ change }) => change !== 0);
  const tries = moved.flatMap(({ before, after }) => [before, after]).map(({ passed, failed }) => passed + failed);
  const steps = leastCommonMultiple(tries, MOST_RATE_STEPS);
  // Math.round takes halves upwards, which would make a rise larger than the same fall.
  return moved.map(({ change }) => Math.sign(change) * Math.round(Math.abs(change) * steps));
}

/** A sentence, or nothing when no case can be compared. */
export function describeRates({ before, after }: Comparison): string {
  if (!before || !after) return '';
  const [from, to] = [formatRate(before.rate), formatRate(after.rate)];
  const movement = from === to ? `stayed at ${to}` : `went from ${from} to ${to}`;
  return `The pass rate ${movement} over ${plural(after.cases, 'case')}.`;
}

export interface Verdict {
  readonly direction: 'better' | 'worse' | 'unclear';
  readonly headline: string;
  readonly explanation: string;
}

export function verdictOf({ before, after, fixed, broken, pValue }: Comparison): Verdict {
  if (!before || !after) {
    return { direction: 'unclear', headline: 'Nothing to compare', explanation: 'No case has a result on both sides.' };
  }
  if (fixed.length + broken.length === 0) {
    return { direction: 'unclear', headline: 'No difference', explanation: 'Every case did as before.' };
  }
  const p = pValue < 0.001 ? 'p < 0.001' : `p = ${pValue.toPrecision(2)}`;
  if (pValue >= SIGNIFICANCE) {
    const isTooFew = fixed.length + broken.length < FEWEST_TO_TELL;
    const advice = isTooFew
      ? `It takes at least ${FEWEST_TO_TELL} cases that move the same way.`
      : 'More cases would tell.';
    const explanation = `Luck alone can move this much (${p}). ${advice}`;
    return { direction: 'unclear', headline: 'This could be chance', explanation };
  }
  const isBetter = after.rate > before.rate;
  return {
    direction: isBetter ? 'better' : 'worse',
    headline: `${isBetter ? 'Better' : 'Worse'}, and unlikely to be chance`,
    explanation: `Luck alone rarely moves this much (${p}).`,
  };
}

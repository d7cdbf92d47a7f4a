import { type Comparison, compareSides } from '../../core/evals/compare';
import { costOfResults } from '../../core/evals/cost';
import type { RunRecord } from '../../core/evals/run';
import { type RunSide, sidesOf } from '../../core/evals/summary';

/** What one use of the command found. A case's id is its number in the file. */
export interface Evaluation {
  readonly head: RunRecord;
  /** The same cases on the tools of `--base`. */
  readonly base?: RunRecord;
}

export function comparisonFor({ base }: Evaluation, side: RunSide): Comparison | undefined {
  const before = base && sidesOf(base).find(({ model }) => model === side.model);
  return before && compareSides(before, side);
}

export function costOf({ head, base }: Evaluation): number | undefined {
  return costOfResults([...head.results, ...(base?.results ?? [])]);
}

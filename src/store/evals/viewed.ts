import { baselineFor } from '../../core/evals/baseline';
import type { RunRecord } from '../../core/evals/run';
import { type RunSide, sidesOf } from '../../core/evals/summary';
import { useRunsState } from './runs';
import { type SideRef, useScreen } from './screen';

export function refOf({ run, model }: RunSide): SideRef {
  return { runId: run.id, model };
}

/** The results on show: those picked, or else the latest. */
export function useViewed(): RunSide | undefined {
  const viewed = useScreen((screen) => screen.viewed);
  const record = useRunsState(({ records }) => records?.find(({ run }) => run.id === viewed?.runId) ?? records?.[0]);
  return record && sideFor(record, viewed?.model);
}

/** What to compare them with: the one picked, or else the one that fits best. Never a run of the other kind. */
export function useBaseline(viewed: RunSide): RunSide | undefined {
  const picked = useScreen((screen) => screen.baseline);
  const sides = (useRunsState((state) => state.records) ?? []).flatMap(sidesOf);
  const isPicked = (side: RunSide): boolean =>
    side.run.id === picked?.runId &&
    side.model === picked.model &&
    side !== viewed &&
    side.run.dryRun === viewed.run.dryRun;
  return sides.find(isPicked) ?? baselineFor(viewed, sides);
}

export function sideFor(record: RunRecord, model: string | undefined): RunSide | undefined {
  const sides = sidesOf(record);
  return sides.find((side) => side.model === model) ?? sides[0];
}

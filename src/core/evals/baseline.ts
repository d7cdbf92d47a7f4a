import { trialCount } from './run';
import type { RunSide } from './summary';

/** A few requests that failed do not cost a run its place to an older one. */
const ENOUGH_GRADED = 0.9;

/**
 * What to compare results with when the user has not said: the latest earlier run that went to its end and has the most
 * of these cases. One that was cancelled, covered fewer or graded few would hide what an edit broke.
 */
export function baselineFor(viewed: RunSide, newestFirst: readonly RunSide[]): RunSide | undefined {
  const wanted = new Set(viewed.run.cases.map(({ id }) => id));
  const candidates = newestFirst
    .filter(({ run, model }) => run.id !== viewed.run.id || model !== viewed.model)
    .filter(({ run }) => run.dryRun === viewed.run.dryRun && run.startedAt <= viewed.run.startedAt)
    .filter(({ run, results }) => run.id === viewed.run.id || results.length === trialCount(run))
    .map((side) => {
      const shared = side.summary.cases.filter(({ evalCase }) => wanted.has(evalCase.id));
      return { side, shared: shared.length, graded: shared.filter(({ rate }) => rate !== undefined).length };
    })
    .filter(({ graded }) => graded > 0);
  const sameModel = candidates.filter(({ side }) => side.model === viewed.model);
  const pool = sameModel.length > 0 ? sameModel : candidates;
  const mostGraded = Math.max(...pool.map(({ graded }) => graded));
  const sound = pool.filter(({ graded }) => graded >= ENOUGH_GRADED * mostGraded);
  return sound.toSorted((a, b) => b.shared - a.shared)[0]?.side;
}

import type { Steps } from '../steps';
import { type Action, type Survey, WEIGHTS } from './action';
import { costActions } from './cost-actions';
import { problemActions } from './problem-actions';

const SHOWN = { fewest: 3, most: 5 };

/** Everything that could be done for a set of tools, the weightiest first. */
export function* actionsFor(survey: Survey): Steps<Action[]> {
  return [...(yield* problemActions(survey)), ...(yield* costActions(survey))].sort((a, b) => b.weight - a.weight);
}

/** Of actions in that order, the three to five that matter most. Fewer, if there is no more to do. */
export function firstOf<Each extends Pick<Action, 'weight'>>(actions: readonly Each[]): Each[] {
  return actions.filter(({ weight }, index) => index < (weight >= WEIGHTS.worthDoing ? SHOWN.most : SHOWN.fewest));
}

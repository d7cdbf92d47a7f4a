import type { Turn } from '../run/conversation';
import type { Block, Reply } from '../run/reply';
import type { Mock } from '../workspace/mocks';

/** A turn as a result keeps it. Its prompt and settings are the run's. */
export type TrialTurn = Pick<Turn, 'answers' | 'result' | 'replaced'>;

/** One reply of the model, which is several requests if the API paused it, and what its calls were answered with. */
export interface Step {
  readonly replies: readonly Reply[];
  readonly blocks: readonly Block[];
  readonly answers: readonly Omit<Mock, 'when'>[];
}

export function stepsOf(turns: readonly TrialTurn[]): Step[] {
  const starts = [...turns.keys()].filter((index) => index === 0 || turns[index]?.answers);
  return starts.flatMap((start, index) => {
    const end = starts[index + 1] ?? turns.length;
    const replies = turns.slice(start, end).flatMap(({ result }) => result?.reply ?? []);
    if (replies.length === 0) return [];
    return { replies, blocks: replies.flatMap(({ blocks }) => blocks), answers: turns[end]?.answers ?? [] };
  });
}

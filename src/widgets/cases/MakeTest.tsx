import type { ReactNode } from 'react';
import { caseFromTurn } from '../../core/evals/from-turn';
import { type Dialogue, nextStep } from '../../core/run/conversation';
import { keepAndOpen } from '../../store/evals/import-cases';
import { useApp } from '../../store/hooks';
import { LinkButton } from '../../ui/Button';

/** Makes a case of a turn, and opens it so that the call can be corrected. */
export function MakeTest({ dialogue, index }: { dialogue: Dialogue; index: number }): ReactNode {
  const app = useApp();
  const [turn, next] = dialogue.turns.slice(index);
  if (!turn || nextStep(turn) === 'retry') return null;

  function make(kind: 'reply' | 'task'): void {
    const made = caseFromTurn(dialogue, index, app.store.getState().workspace.tools);
    keepAndOpen(app, made[kind] ?? made.reply);
  }

  return (
    <>
      <LinkButton onClick={() => make('reply')}>Make this a test</LinkButton>
      {!turn.answers && next?.answers && nextStep(next) !== 'retry' && (
        <LinkButton title="Expects every call from here until the model stopped" onClick={() => make('task')}>
          Test the whole task
        </LinkButton>
      )}
    </>
  );
}

import { CircleCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Action } from '../../core/advice/action';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useApp } from '../../store/hooks';
import { Badge } from '../../ui/Badge';
import { Button } from '../../ui/Button';
import { Spinner } from '../../ui/notices';
import { withCode } from '../../ui/with-code';
import styles from './FirstActions.module.css';
import { type Review, ReviewDialog } from './ReviewDialog';
import { takeAction } from './take-action';

const BUTTONS: Readonly<Record<Action['kind'], string>> = {
  fix: 'Apply',
  'switch-off': 'Switch off',
  defer: 'Defer',
  cache: 'Apply',
  describe: 'Write',
  show: 'Show',
  results: 'Show',
};

interface FirstActionsProps {
  actions?: readonly Action[];
  /** The tools that they were worked out from. */
  basis: readonly ToolEntry[];
  onDescribe: (toolIds: readonly string[]) => void;
  onShowResults: () => void;
}

export function FirstActions({ actions, basis, onDescribe, onShowResults }: FirstActionsProps): ReactNode {
  const app = useApp();
  const [review, setReview] = useState<Review>();

  function start(action: Action): void {
    const { kind, items, needsReview, problem } = action;
    if (kind === 'describe') onDescribe(items.map(({ toolId }) => toolId));
    else if (kind === 'results') onShowResults();
    else if (kind === 'show' && problem?.toolId) app.actions.reveal(problem.toolId, problem.path, problem.range);
    else if (kind === 'show') app.actions.showPane('problems');
    else if (needsReview) setReview({ action, basis });
    else void takeAction(app, basis, action, items);
  }

  return (
    <section aria-label="Do first" className={styles.first}>
      <div className={styles.heading}>
        <h2>Do first</h2>
        <span>Tokens and costs are estimates</span>
      </div>
      {!actions && <Spinner>Checking the tools…</Spinner>}
      {actions?.length === 0 && (
        <p className={styles.none}>
          <CircleCheck aria-hidden /> The checks find nothing to do. Evals show whether Claude uses these tools well.
        </p>
      )}
      {actions && actions.length > 0 && (
        <ol className={styles.list}>
          {actions.map((action) => {
            const label = action.needsReview ? 'Review…' : BUTTONS[action.kind];
            return (
              <li key={action.id}>
                <div className={styles.text}>
                  <p className={styles.title}>
                    <strong>{action.title}</strong>{' '}
                    <Badge tone={action.id === 'errors' ? 'error' : 'accent'}>{action.size}</Badge>
                  </p>
                  <p className={styles.detail}>{withCode(action.detail)}</p>
                  {action.caveat && <p className={styles.caveat}>{action.caveat}</p>}
                </div>
                <Button small aria-label={`${label} ${action.title}`} onClick={() => start(action)}>
                  {label}
                </Button>
              </li>
            );
          })}
        </ol>
      )}
      {review && <ReviewDialog {...review} verb={BUTTONS[review.action.kind]} onClose={() => setReview(undefined)} />}
    </section>
  );
}

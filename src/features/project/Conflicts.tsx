import type { ReactNode } from 'react';
import type { Conflict } from '../../core/sync/edits';
import { useActions } from '../../store/hooks';
import { Button } from '../../ui/Button';
import { ConflictDiff } from '../../widgets/changes/ConflictDiff';
import { fieldName } from './field-name';
import styles from './project.module.css';

export function Conflicts({ conflicts }: { conflicts: readonly Conflict[] }): ReactNode {
  const { change } = useActions();
  return (
    <ul className={styles.list}>
      {conflicts.map(({ key, label, path, ours, theirs, settle }) => {
        const field = fieldName(label, path);
        const choose = (side: 'ours' | 'theirs'): void =>
          change(`Choose ${field}`, (workspace) => settle(workspace, side));
        return (
          <li key={key} className={styles.item}>
            <div className={styles.line}>
              <code>{field}</code>
              <span className="muted">− yours, + theirs</span>
              <Button small className="at-end" onClick={() => choose('ours')}>
                Keep mine
              </Button>
              <Button small onClick={() => choose('theirs')}>
                Take theirs
              </Button>
            </div>
            <ConflictDiff field={field} ours={ours} theirs={theirs} />
          </li>
        );
      })}
    </ul>
  );
}

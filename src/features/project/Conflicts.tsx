import type { ReactNode } from 'react';
import type { Json } from '../../core/document/json';
import { printJson } from '../../core/document/print';
import type { Conflict } from '../../core/sync/edits';
import { useActions } from '../../store/hooks';
import { Button } from '../../ui/Button';
import { DiffView } from '../../ui/DiffView';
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
            <DiffView label={`${field}: yours, then theirs`} before={shown(ours)} after={shown(theirs)} />
          </li>
        );
      })}
    </ul>
  );
}

function shown(value: Json | undefined): string {
  if (value === undefined) return '(absent)';
  return typeof value === 'string' ? value : printJson(value);
}

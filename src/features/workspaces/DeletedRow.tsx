import type { ReactNode } from 'react';
import { Button } from '../../ui/Button';
import styles from './DeletedDialog.module.css';

interface DeletedRowProps {
  name: ReactNode;
  note: string;
  onRestore: () => void;
  /** Buttons to show before Restore. */
  children: ReactNode;
}

export function DeletedRow({ name, note, onRestore, children }: DeletedRowProps): ReactNode {
  return (
    <li className={styles.row}>
      <div className={styles.about}>
        <div className={styles.name}>{name}</div>
        <div className={styles.note} aria-live="polite">
          {note}
        </div>
      </div>
      {children}
      <Button small onClick={onRestore}>
        Restore
      </Button>
    </li>
  );
}

export function deletedOn(time: number): string {
  return `deleted ${new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}`;
}

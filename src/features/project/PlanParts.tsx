import type { ReactNode } from 'react';
import type { ChangedFile } from '../../core/source/plan';
import { plural } from '../../core/words';
import { useActions } from '../../store/hooks';
import { Badge } from '../../ui/Badge';
import { Button } from '../../ui/Button';
import { DiffView } from '../../ui/DiffView';
import { Disclosure } from '../../ui/Disclosure';
import styles from './project.module.css';
import { countOf, useUnsaved } from './use-unsaved';

export function Diffs({ files }: { files: readonly ChangedFile[] }): ReactNode {
  return files.map(({ path, before, after, isNew }) => (
    <section key={path} className={styles.section}>
      <h3 className={styles.line}>
        <span className={styles.place}>{path}</span>
        {isNew && <Badge>New file</Badge>}
      </h3>
      <DiffView label={`Changes to ${path}`} before={before} after={after} isFile />
    </section>
  ));
}

const DISCARDING = { edited: 'Discard', added: 'Delete', deleted: 'Bring back' };

/** Every tool and case that differs from the files, each with a way back. */
export function Edits(): ReactNode {
  const unsaved = useUnsaved();
  const { change } = useActions();
  if (!unsaved?.length) return null;
  return (
    <Disclosure summary={`${plural(countOf(unsaved), 'unsaved edit')}, to keep or discard`}>
      <ul className={styles.list}>
        {unsaved.map(({ key, label, kind, status, discard }) => (
          <li key={key} className={styles.line}>
            {kind === 'tool' ? <code>{label}</code> : label}
            <span className="muted">{`${kind} ${status}`}</span>
            <Button
              small
              className="at-end"
              aria-label={`${DISCARDING[status]}: ${label}`}
              onClick={() => change(`Discard the edit to ${label}`, discard)}
            >
              {DISCARDING[status]}
            </Button>
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}

import type { ReactNode } from 'react';
import { useActions } from '../../store/hooks';
import { useReached } from '../../store/project/hooks';
import { Dialog } from '../../ui/Dialog';
import { withCode } from '../../ui/with-code';
import { PlaceText } from './PlaceLink';
import styles from './project.module.css';

export function GapsDialog(): ReactNode {
  const gaps = useReached()?.snapshot?.gaps ?? [];
  return (
    <Dialog title="Places that were not read" size="medium" onClose={useActions().closeDialog}>
      {gaps.length === 0 ? (
        <p>All of the project has been read now.</p>
      ) : (
        <p className="muted">
          Tools or cases may be missing from the list. Reading runs nothing, so for an MCP server’s exact tools, start
          it too: <code>toolwright serve PATH -- COMMAND</code>.
        </p>
      )}
      <ul className={styles.list} tabIndex={0}>
        {gaps.map(({ place, reason }, index) => (
          <li key={index} className={styles.item}>
            <PlaceText place={place} />
            <p>{withCode(reason)}</p>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

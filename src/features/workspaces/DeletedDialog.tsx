import { type ReactNode, useState } from 'react';
import { plural } from '../../core/words';
import { DAYS_KEPT_AFTER_DELETION } from '../../core/workspace/deleted';
import type { WorkspaceSummary } from '../../core/workspace/storage';
import { useActions, useAppState } from '../../store/hooks';
import { usePersistence, useSavingState } from '../../store/persistence';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import styles from './DeletedDialog.module.css';
import { DeletedItems } from './DeletedItems';
import { DeletedRow, deletedOn } from './DeletedRow';

export function DeletedDialog(): ReactNode {
  const { closeDialog } = useActions();
  const items = useAppState(({ workspace }) => workspace.deleted);
  const workspaces = useSavingState((state) => state.workspaces).filter(({ deletedAt }) => deletedAt !== undefined);
  return (
    <Dialog title="Recently deleted" onClose={closeDialog}>
      <p className={styles.note}>
        {items.length + workspaces.length === 0 && 'There is nothing here. '}Deleted tools, eval cases and workspaces
        can be restored for {DAYS_KEPT_AFTER_DELETION} days.
      </p>
      {items.length > 0 && (
        <section>
          <h3 className={styles.heading}>From this workspace</h3>
          <DeletedItems items={items} />
        </section>
      )}
      {workspaces.length > 0 && (
        <section>
          <h3 className={styles.heading}>Workspaces</h3>
          <ul className={styles.list}>
            {workspaces.map((summary) => (
              <WorkspaceRow key={summary.id} summary={summary} />
            ))}
          </ul>
        </section>
      )}
    </Dialog>
  );
}

function WorkspaceRow({ summary: { id, name, toolCount, deletedAt = 0 } }: { summary: WorkspaceSummary }): ReactNode {
  const { restore, erase } = usePersistence();
  const [isConfirming, setIsConfirming] = useState(false);
  const note = isConfirming ? 'Erasing cannot be undone.' : `${plural(toolCount, 'tool')} · ${deletedOn(deletedAt)}`;
  return (
    <DeletedRow name={name} note={note} onRestore={() => void restore(id)}>
      <Button
        small
        variant={isConfirming ? 'default' : 'quiet'}
        onClick={() => (isConfirming ? erase(id) : setIsConfirming(true))}
        onBlur={() => setIsConfirming(false)}
      >
        {isConfirming ? 'Erase for good' : 'Erase…'}
      </Button>
    </DeletedRow>
  );
}

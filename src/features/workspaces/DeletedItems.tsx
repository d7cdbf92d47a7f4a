import { type ReactNode, useState } from 'react';
import { groupBy } from '../../core/group-by';
import { formatCount } from '../../core/words';
import { latestFirst } from '../../core/workspace/deleted';
import { labelOf } from '../../core/workspace/tools';
import type { Deleted } from '../../core/workspace/workspace';
import { eraseDeleted, nameOfDeleted, restoreDeleted } from '../../store/deleted';
import { useApp } from '../../store/hooks';
import { mapWithProgress } from '../../store/long-work';
import { Button } from '../../ui/Button';
import styles from './DeletedDialog.module.css';
import { DeletedRow, deletedOn } from './DeletedRow';

const ROWS_PER_CLICK = 100;

/** One row for each deletion, however much it took. */
export function DeletedItems({ items }: { items: readonly Deleted[] }): ReactNode {
  const deletions = groupBy(items.toSorted(latestFirst), ({ deletedAt }) => deletedAt);
  return (
    <ul className={styles.list}>
      {[...deletions].map(([deletedAt, together]) => (
        <Deletion key={deletedAt} items={together} note={deletedOn(deletedAt)} />
      ))}
    </ul>
  );
}

function Deletion({ items, note }: { items: readonly Deleted[]; note: string }): ReactNode {
  const app = useApp();
  const [shown, setShown] = useState(0);
  const isOpen = shown > 0;
  const isMany = items.length > 1;
  const name = nameOfDeleted(items);
  const isTool = !isMany && items[0]?.tool !== undefined;
  const kind = isMany ? undefined : isTool ? 'Tool' : 'Eval case';

  async function restore(): Promise<void> {
    // Restoring compares names, and a tool must be parsed for its name.
    if (await mapWithProgress(app, 'Restore', items, ({ tool }) => tool && labelOf(tool))) restoreDeleted(app, items);
  }

  return (
    <>
      <DeletedRow
        name={isTool ? <code>{name}</code> : name}
        note={[kind, note].filter(Boolean).join(' · ')}
        onRestore={() => void restore()}
      >
        {isMany && (
          <Button small variant="quiet" aria-expanded={isOpen} onClick={() => setShown(isOpen ? 0 : ROWS_PER_CLICK)}>
            {isOpen ? 'Hide' : 'Show'}
          </Button>
        )}
        <Button small variant="quiet" onClick={() => eraseDeleted(app, items)}>
          Erase
        </Button>
      </DeletedRow>
      {isMany && isOpen && (
        <li>
          <ul className={styles.within}>
            {items.slice(0, shown).map((item) => (
              <Deletion key={item.id} items={[item]} note="" />
            ))}
          </ul>
          {shown < items.length && (
            <Button small variant="quiet" onClick={() => setShown(shown + ROWS_PER_CLICK)}>
              Show more ({formatCount(items.length - shown)} left)
            </Button>
          )}
        </li>
      )}
    </>
  );
}

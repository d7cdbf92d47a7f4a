import { type ReactNode, useState } from 'react';
import { groupBy } from '../../core/group-by';
import { latestFirst } from '../../core/workspace/deleted';
import type { Deleted } from '../../core/workspace/workspace';
import { eraseDeleted, nameOfDeleted, restoreDeleted } from '../../store/deleted';
import { useApp } from '../../store/hooks';
import { Button } from '../../ui/Button';
import styles from './DeletedDialog.module.css';
import { DeletedRow, deletedOn } from './DeletedRow';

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
  const [isOpen, setIsOpen] = useState(false);
  const isMany = items.length > 1;
  const name = nameOfDeleted(items);
  const isTool = !isMany && items[0]?.tool !== undefined;
  const kind = isMany ? undefined : isTool ? 'Tool' : 'Eval case';
  return (
    <>
      <DeletedRow
        name={isTool ? <code>{name}</code> : name}
        note={[kind, note].filter(Boolean).join(' · ')}
        onRestore={() => restoreDeleted(app, items)}
      >
        {isMany && (
          <Button small variant="quiet" aria-expanded={isOpen} onClick={() => setIsOpen(!isOpen)}>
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
            {items.map((item) => (
              <Deletion key={item.id} items={[item]} note="" />
            ))}
          </ul>
        </li>
      )}
    </>
  );
}

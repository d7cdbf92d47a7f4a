import { type ReactNode, useMemo } from 'react';
import { groupBy } from '../../core/group-by';
import type { LeftChange } from '../../core/source/plan';
import { withoutEdits } from '../../core/sync/discard';
import { plural } from '../../core/words';
import { useActions, useAppState } from '../../store/hooks';
import { Button } from '../../ui/Button';
import { CodeBlock } from '../../ui/CodeBlock';
import { CopyButton } from '../../ui/CopyButton';
import { LazyDisclosure } from '../../ui/Disclosure';
import { withCode } from '../../ui/with-code';
import { fieldName } from './field-name';
import { PlaceText } from './PlaceLink';
import styles from './project.module.css';

const MOST_LISTED = 5;

interface LeftProps {
  title: string;
  changes: readonly LeftChange[];
  children?: ReactNode;
}

/** Edits that the diff does not hold, by the reason for that. */
export function Left({ title, changes, children }: LeftProps): ReactNode {
  return (
    <section className={styles.section}>
      <h3>{title}</h3>
      {[...groupBy(changes, ({ reason }) => reason)].map(([reason, alike]) => (
        <Reason key={reason} reason={reason} changes={alike} />
      ))}
      {children}
    </section>
  );
}

function Reason({ reason, changes }: { reason: string; changes: readonly LeftChange[] }): ReactNode {
  const { change } = useActions();
  const workspace = useAppState((state) => state.workspace);
  const canDiscard = useMemo(() => withoutEdits(workspace, changes) !== undefined, [workspace, changes]);
  const count = plural(changes.length, 'edit');
  const list = (
    <ul className={styles.list}>
      {changes.map((each, index) => (
        <Place key={index} {...each} />
      ))}
    </ul>
  );
  return (
    <div role="group" aria-label={reason} className={styles.reason}>
      <div className={styles.line}>
        <p>{withCode(reason)}</p>
        {canDiscard && (
          <Button small onClick={() => change(`Discard ${count}`, (now) => withoutEdits(now, changes) ?? now)}>
            Discard {count}
          </Button>
        )}
      </div>
      {changes.length > MOST_LISTED ? <LazyDisclosure summary={count}>{list}</LazyDisclosure> : list}
    </div>
  );
}

function Place({ tool, path, places, code, sharedWith }: LeftChange): ReactNode {
  const field = fieldName(tool, path);
  return (
    <li className={styles.item}>
      <div className={styles.line}>
        <code>{field}</code>
        {places.map((place) => (
          <span key={`${place.file}:${place.start}`} className="muted">
            <PlaceText place={place} />
          </span>
        ))}
      </div>
      {code && !sharedWith && (
        <div className={styles.command}>
          <CodeBlock label={`The code for ${field}`} className={styles.code} text={code} />
          <CopyButton small text={code} />
        </div>
      )}
    </li>
  );
}

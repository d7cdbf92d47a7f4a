import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { claimOf } from '../../core/live/listed';
import type { RealCall } from '../../store/live/live';
import { JsonView } from '../transcript/parts';
import styles from './live.module.css';

/** What to know before running a call: what the server claims of the tool, and what it gets if that differs. */
export function RealCallNotes({ call, calledAs }: { call: RealCall; calledAs: string }): ReactNode {
  const { name, renames, input, listed } = call;
  const { text, isRisky } = claimOf(listed);
  const mapped = [...(name === calledAs ? [] : [`${calledAs} → ${name}`]), ...renames];
  return (
    <>
      {mapped.length > 0 && (
        <p className={styles.note}>
          Sent under the server’s own names: <code>{mapped.join(', ')}</code>
        </p>
      )}
      {renames.length > 0 && <JsonView label="What the server gets" value={input} />}
      <p className={styles.note} data-tone={isRisky ? 'warning' : undefined}>
        {isRisky && <TriangleAlert aria-hidden />} {text}
      </p>
    </>
  );
}

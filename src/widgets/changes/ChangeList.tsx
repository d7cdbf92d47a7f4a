import type { ReactNode } from 'react';
import type { Change } from '../../core/diff/change';
import { CHANGE_LABELS } from '../../core/diff/summary';
import { wordDiff } from '../../core/diff/words';
import { Badge, type Tone } from '../../ui/Badge';
import { withCode } from '../../ui/with-code';
import styles from './ChangeList.module.css';

const TONES: Partial<Record<Change['kind'], Tone>> = { breaking: 'error', unsure: 'error', 'less-safe': 'warning' };

/** What changed in one tool, a line for each change. */
export function ChangeList({ changes }: { changes: readonly Change[] }): ReactNode {
  if (changes.length === 0) return null;
  return (
    <Lines>
      {changes.map(({ kind, message, text }, index) => (
        <Line key={index} tone={TONES[kind]} label={CHANGE_LABELS[kind]}>
          {withCode(message)}
          {text && <Words {...text} />}
        </Line>
      ))}
    </Lines>
  );
}

export function Lines({ children }: { children: ReactNode }): ReactNode {
  return <ul className={styles.list}>{children}</ul>;
}

export function Line({ tone, label, children }: { tone?: Tone; label: string; children: ReactNode }): ReactNode {
  return (
    <li className={styles.line}>
      <Badge tone={tone}>{label}</Badge>
      <div>{children}</div>
    </li>
  );
}

function Words({ before, after }: { before: string; after: string }): ReactNode {
  return (
    <p className={styles.words}>
      {wordDiff(before, after).map(({ text, side }, index) => {
        if (!side) return text;
        return side === 'added' ? <ins key={index}>{text}</ins> : <del key={index}>{text}</del>;
      })}
    </p>
  );
}

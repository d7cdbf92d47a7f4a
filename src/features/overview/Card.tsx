import type { ReactNode } from 'react';
import { Badge, type Tone } from '../../ui/Badge';
import styles from './Card.module.css';

interface CardProps {
  title: string;
  status: string;
  tone?: Tone;
  children: ReactNode;
}

export function Card({ title, status, tone, children }: CardProps): ReactNode {
  return (
    <section aria-label={title} className={styles.card}>
      <div className={styles.heading}>
        <h2>{title}</h2>
        <Badge tone={tone}>{status}</Badge>
      </div>
      {children}
    </section>
  );
}

interface MeterProps {
  label: string;
  value: number;
  max: number;
  /** The value in words, shown beside the label. */
  reading: string;
  tone: Tone;
}

export function Meter({ label, value, max, reading, tone }: MeterProps): ReactNode {
  const filled = Math.min(value, max);
  return (
    <div data-tone={tone}>
      <div className={styles.heading}>
        <span>{label}</span>
        <span className={styles.reading}>{reading}</span>
      </div>
      <div
        role="meter"
        aria-label={label}
        aria-valuenow={filled}
        aria-valuemin={0}
        aria-valuemax={max}
        aria-valuetext={reading}
        className={styles.track}
      >
        <span style={{ width: `${(filled / max) * 100}%` }} />
      </div>
    </div>
  );
}

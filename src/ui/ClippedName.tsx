import type { ReactNode } from 'react';
import { classes } from './classes';

/** Longer than a verb, which would tell two names apart as well as their ends do. */
const SHARED_START = 8;

/** Whether a list should clip a name at its start, since only its end tells it from the names next to it. */
export function startsAlike(name: string, neighbours: readonly (string | undefined)[]): boolean {
  return neighbours.some((other) => other?.startsWith(name.slice(0, SHARED_START)));
}

interface ClippedNameProps {
  name: string;
  keepsEnd: boolean;
  className?: string;
  title?: string;
}

export function ClippedName({ name, keepsEnd, className, title }: ClippedNameProps): ReactNode {
  return (
    <span className={classes('clipped', keepsEnd && 'at-start', className)} title={title}>
      <bdi>{name}</bdi>
    </span>
  );
}

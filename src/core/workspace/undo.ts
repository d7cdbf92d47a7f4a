import type { Workspace } from './workspace';

export interface Step {
  /** What was done, for "Undo …": "Delete find_parcel". */
  readonly label: string;
  /** Both share everything that the step did not change, so a step is cheap to keep. */
  readonly before: Workspace;
  readonly after: Workspace;
  readonly selectedBefore?: string;
  readonly selectedAfter?: string;
  /** Steps with the same key that follow each other closely, such as keystrokes in one field, become one. */
  readonly coalesce?: string;
  readonly at: number;
}

export interface UndoHistory {
  readonly past: readonly Step[];
  readonly future: readonly Step[];
}

export const NO_HISTORY: UndoHistory = { past: [], future: [] };

const MAX_STEPS = 200;
const PAUSE_MS = 1000;

export function record({ past, future }: UndoHistory, step: Step): UndoHistory {
  const last = past.at(-1);
  const continues =
    last &&
    step.coalesce &&
    last.coalesce === step.coalesce &&
    last.after === step.before &&
    step.at - last.at < PAUSE_MS;
  if (continues && future.length === 0) {
    return { past: past.with(-1, { ...step, before: last.before, selectedBefore: last.selectedBefore }), future };
  }
  return { past: [...past.slice(1 - MAX_STEPS), step], future: [] };
}

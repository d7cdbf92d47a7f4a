import type { EvalRun } from './run';

const TIME = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit' });

export function runName({ number, dryRun }: EvalRun): string {
  return `${dryRun ? 'Dry run' : 'Run'} ${number}`;
}

/** Enough to tell a run from the others in a list. */
export function runTitle(run: EvalRun): string {
  return [runName(run), run.note, TIME.format(run.startedAt)].filter(Boolean).join(' · ');
}

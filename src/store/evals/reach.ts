import type { EvalCase } from '../../core/workspace/cases';
import type { App } from '../app';
import { workspacePart } from '../parts';

export type Reach = 'reply' | 'task';

type Checks = Pick<EvalCase, 'expect' | 'eventually' | 'never' | 'reply'>;

/** By case, what it checked before its reach was last changed and after, so that going straight back loses nothing. */
const CHANGES = workspacePart(() => new Map<string, { readonly before: Checks; readonly after: Checks }>());

const FIELDS = ['expect', 'eventually', 'never', 'reply'] as const;

/** Turns a case into a task or back, keeping as much of what it expects as the other kind can hold. */
export function changeReach(app: App, id: string, reach: Reach): void {
  const evalCase = app.store.getState().workspace.cases.find((each) => each.id === id);
  if (!evalCase) return;
  const { expect, eventually, never, reply, ...rest } = evalCase;
  const before = { expect, eventually, never, reply };
  const last = app.part(CHANGES).get(id);
  const isGoingBack = last && FIELDS.every((field) => last.after[field] === before[field]);
  const after = isGoingBack ? last.before : converted(before, reach);
  app.part(CHANGES).set(id, { before, after });
  app.actions.change(
    'Change what a case grades',
    (now) => ({ ...now, cases: now.cases.map((each) => (each === evalCase ? { ...rest, ...after } : each)) }),
    { announce: reach === 'reply' ? 'It now checks only the first reply.' : undefined },
  );
}

function converted({ expect, eventually = [] }: Checks, reach: Reach): Checks {
  return reach === 'task' ? { eventually: expect ?? [] } : { expect: expect ?? eventually.slice(0, 1) };
}

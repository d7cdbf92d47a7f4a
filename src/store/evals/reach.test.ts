import { expect, test } from 'vitest';
import { newWorkspace } from '../../core/workspace/workspace';
import { createApp } from '../app';
import { caseActions } from './cases';
import { changeReach } from './reach';

const calls = [{ tool: 'search' }, { tool: 'update' }];
const TASK = { id: 'c', prompt: 'Close it', eventually: calls, never: ['delete'], reply: { $contains: 'closed' } };

function start(evalCase) {
  const app = createApp({ ...newWorkspace('Tickets'), cases: [evalCase] }, {});
  return { app, now: () => app.store.getState().workspace.cases[0] };
}

test.each([
  ['task', 'reply', TASK],
  ['reply', 'task', { id: 'c', prompt: 'Close it', expect: calls }],
])('a case that grades a %s is the same after a look at the other kind', (own, other, evalCase) => {
  const { app, now } = start(evalCase);
  changeReach(app, 'c', other);
  expect(now()).not.toEqual(evalCase);
  changeReach(app, 'c', own);
  expect(now()).toEqual(evalCase);
});

test('going back keeps an edit that was made in between', () => {
  const { app, now } = start(TASK);
  const { editCase } = caseActions(app.actions);
  changeReach(app, 'c', 'reply');
  editCase('c', { prompt: 'Close T-7' });
  changeReach(app, 'c', 'task');
  expect(now()).toEqual({ ...TASK, prompt: 'Close T-7' });

  changeReach(app, 'c', 'reply');
  editCase('c', { expect: [{ tool: 'get' }] });
  changeReach(app, 'c', 'task');
  expect(now().eventually).toEqual([{ tool: 'get' }]);
});

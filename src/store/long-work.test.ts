import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { set } from '../core/document/operations';
import { printJson } from '../core/document/print';
import { toolTaking } from '../core/lint/rules/examples';
import { newTool, newWorkspace } from '../core/workspace/workspace';
import { createApp } from './app';
import { CHECKING } from './checking';
import { mapWithProgress } from './long-work';
import { applyProblemFix, fixAllIn } from './problems/fixing';

// Every item seems to take long, whatever the machine.
beforeEach(() => {
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => (now += 20));
});
afterEach(() => vi.restoreAllMocks());

function start(count, properties = { a: { type: 'int' } }, rest = {}) {
  const tools = Array.from({ length: count }, (_, index) =>
    newTool(printJson({ ...toolTaking(properties, rest), name: `tool_${index}` })),
  );
  const app = createApp({ ...newWorkspace('Test'), tools }, {});
  app.part(CHECKING);
  const problems = () => [...app.store.getState().report.byTool.values()].flat();
  return { app, ...app, tools, problems };
}

test('long work shows its progress, and can be cancelled', async () => {
  const { app, store } = start(0);
  const shares = [];
  store.subscribe(({ work }) => work?.share && shares.push(work.share) === 2 && work.cancel());
  const work = vi.fn();
  expect(await mapWithProgress(app, 'Count', Array(100).fill(0), work)).toBeUndefined();
  expect(work).toHaveBeenCalledTimes(Math.round(shares[1] * 100));
  expect(store.getState().work).toBeUndefined();
});

test('Fix all keeps an edit that is made while it runs, and fixes that tool too', async () => {
  const { app, store, actions, tools, problems } = start(5);
  const fixing = fixAllIn(app, problems());
  actions.editTool(tools[0].id, [set(['description'], 'Typed meanwhile.')]);
  await fixing;
  const texts = store.getState().workspace.tools.map(({ text }) => text);
  expect(texts[0]).toContain('Typed meanwhile.');
  expect(texts.filter((text) => text.includes('"integer"'))).toHaveLength(5);
});

test('Fix all stops when another workspace opens', async () => {
  const { app, store, actions, problems } = start(5);
  const fixing = fixAllIn(app, problems());
  actions.openWorkspace(newWorkspace('Other'));
  await fixing;
  expect(store.getState().toast).toBeUndefined();
});

test('many new tools have no report until all are checked', async () => {
  const { store } = start(40);
  expect(store.getState().report).toBeUndefined();
  await expect.poll(() => store.getState().report?.byTool.size).toBe(40);
});

test('a row that has outlasted its problem fixes nothing', () => {
  const { app, store, problems } = start(1, { a: {} }, { required: ['gone', 'a'] });
  const problem = problems().find(({ path }) => path.includes('required'));
  const fix = problem.fixes.find(({ operations }) => operations[0].op === 'remove');
  applyProblemFix(app, problem, fix);
  applyProblemFix(app, problem, fix);
  expect(JSON.parse(store.getState().workspace.tools[0].text).input_schema.required).toEqual(['a']);
});

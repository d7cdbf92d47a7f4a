import { expect, onTestFinished, test, vi } from 'vitest';
import { newWorkspace } from '../../core/workspace/workspace';
import { caseOf, engineFor, planOf } from '../../testing/evals';
import { startFakeApi, text } from '../../testing/fake-api';
import { createApp } from '../app';
import { RUNS } from './runs';

const PLAN = planOf([caseOf('Hello')]);
const CONNECTED = { kind: 'api-key', apiKey: 'dummy-key-for-tests' };

async function setUp() {
  const api = await startFakeApi();
  onTestFinished(() => api.close());
  const saved = { 'eval-run': new Map(), 'eval-result': new Map() };
  const history = {
    list: async (_workspaceId, kind) => [...saved[kind].values()],
    put: async (_workspaceId, kind, id, record) => saved[kind].set(id, record),
    remove: async (_workspaceId, kind, ids) => ids.map((id) => saved[kind].delete(id)),
  };
  const { transport, checkInput } = engineFor(api);
  const workspace = newWorkspace('Parcels');
  const unlessInAnotherTab = (_name, task) => task().then(() => true);
  function openTab() {
    const app = createApp(workspace, { history, checkInput, connect: async () => transport, unlessInAnotherTab });
    app.actions.setConnection(CONNECTED);
    return { app, runs: app.part(RUNS) };
  }
  return { api, saved, openTab, ...openTab() };
}

test('two tabs never give two runs one number', async () => {
  const { runs, openTab } = await setUp();
  const other = openTab().runs;
  await runs.start(PLAN);
  await other.start(PLAN);
  expect(other.store.getState().records.map(({ run }) => run.number)).toEqual([2, 1]);
});

test('old Dry runs make way for new ones, and never push out a real run', async () => {
  const { app, saved, runs } = await setUp();
  const realId = await runs.start(PLAN);
  app.actions.setConnection({ kind: 'dry-run' });
  for (let count = 0; count < 22; count++) await runs.start(PLAN);
  expect([saved['eval-run'].size, saved['eval-result'].size]).toEqual([21, 21]);
  expect(saved['eval-run'].has(realId)).toBe(true);
});

test('deleting a run can be undone', async () => {
  const { app, saved, runs } = await setUp();
  runs.remove(await runs.start(PLAN));
  expect([saved['eval-run'].size, saved['eval-result'].size]).toEqual([0, 0]);
  app.store.getState().toast.action.run();
  expect([saved['eval-run'].size, saved['eval-result'].size]).toEqual([1, 1]);
  expect(runs.store.getState().records[0].results).toMatchObject([{ outcome: 'pass' }]);
});

test('leaving the workspace stops its run, which only a real connection can resume', async () => {
  const { api, app, runs } = await setUp();
  const { workspace } = app.store.getState();
  api.enqueue({ content: [text('Hel')], fault: 'stall' });
  const running = runs.start(PLAN);
  await vi.waitUntil(() => api.sent().length === 1, { timeout: 60_000 });
  app.actions.openWorkspace(newWorkspace('Another'));
  expect(await running).toBeUndefined();

  app.actions.openWorkspace(workspace);
  const [{ run }] = runs.store.getState().records;
  app.actions.setConnection({ kind: 'dry-run' });
  await runs.resume(run.id);
  expect(runs.store.getState()).toMatchObject({ records: [{ results: [] }], stopped: { runId: run.id } });

  app.actions.setConnection(CONNECTED);
  await runs.resume(run.id);
  expect(runs.store.getState().records[0].results).toMatchObject([{ outcome: 'pass' }]);
});

test('giving up the key stops a run', async () => {
  const { api, app, runs } = await setUp();
  api.enqueue({ content: [text('Hel')], fault: 'stall' });
  const running = runs.start(PLAN);
  await vi.waitUntil(() => api.sent().length === 1, { timeout: 60_000 });
  app.actions.setConnection({ kind: 'dry-run' });
  expect(await running).toBeUndefined();
  expect(api.sent()).toHaveLength(1);
});

import { expect, onTestFinished, test } from 'vitest';
import { readCases } from '../../core/evals/case-file';
import { tokensOf } from '../../core/evals/effort';
import { newWorkspace } from '../../core/workspace/workspace';
import { caseOf, engineFor, entryOf, planOf, TICKET_CASES, TICKET_TOOLS } from '../../testing/evals';
import { apiError, startFakeApi, text, toolUse } from '../../testing/fake-api';
import { until } from '../../testing/lifetime';
import { createApp } from '../app';
import { RUNS } from './runs';

const PLAN = planOf([caseOf('Hello')]);
const CONNECTED = { kind: 'api-key', apiKey: 'dummy-key-for-tests' };

async function setUp(respond) {
  const api = await startFakeApi({ respond });
  onTestFinished(() => api.close());
  const saved = { 'eval-run': new Map(), 'eval-result': new Map() };
  const history = {
    list: async (_workspaceId, kind) => [...saved[kind].values()],
    put: async (_workspaceId, kind, id, record) => saved[kind].set(id, record),
    remove: async (_workspaceId, kind, ids) => ids.map((id) => saved[kind].delete(id)),
  };
  const { transport, checkInput } = engineFor(api);
  const workspace = newWorkspace('Parcels');
  const locks = new Set();
  async function unlessInAnotherTab(name, task) {
    if (locks.has(name)) return false;
    locks.add(name);
    await task().finally(() => locks.delete(name));
    return true;
  }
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
  await until(() => api.sent().length === 1);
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
  await until(() => api.sent().length === 1);
  app.actions.setConnection({ kind: 'dry-run' });
  expect(await running).toBeUndefined();
  expect(api.sent()).toHaveLength(1);
});

test('Retry sends the raised max_tokens, and the reply that it replaces is still paid for', async () => {
  const usage = { input_tokens: 100, output_tokens: 10 };
  const { api, app, runs, openTab } = await setUp(({ max_tokens }) => ({
    content: [text('Hello')],
    stop_reason: max_tokens > 4096 ? 'end_turn' : 'max_tokens',
    usage,
  }));
  const runId = await runs.start(PLAN);
  app.actions.change('Raise', (workspace) => ({ ...workspace, settings: { ...workspace.settings, maxTokens: 8000 } }));
  await runs.resume(runId);
  expect(api.sent().map(({ max_tokens }) => max_tokens)).toEqual([4096, 8000]);

  const { store } = openTab().runs;
  const [{ run, results }] = await until(() => store.getState().records);
  expect([run.settings.maxTokens, results[0].outcome, tokensOf(results[0]).input_tokens]).toEqual([8000, 'pass', 200]);
});

test('a second tab knows that a run is going on, and sees it end', async () => {
  const { api, runs, openTab } = await setUp();
  let finish;
  api.enqueue({ content: [text('Hello')], until: new Promise((resolve) => (finish = resolve)) });
  const running = runs.start(PLAN);
  await until(() => api.sent().length === 1);
  const { store } = openTab().runs;
  await until(() => store.getState().records);
  expect(store.getState().elsewhere).toEqual([runs.store.getState().active.runId]);

  finish();
  await running;
  await until(() => store.getState().elsewhere.length === 0);
  expect(store.getState().records[0].results).toMatchObject([{ outcome: 'pass' }]);
});

test('500 four-turn tasks among 429s, cut streams and a reload count once, and no finished turn is paid for twice', async () => {
  const [task] = await readCases(TICKET_CASES);
  const mocks = [...task.mocks, { tool: 'get_ticket', content: 'Open', isError: false }];
  const cases = Array.from({ length: 500 }, (_, index) => ({ ...task, mocks, id: `${index}`, prompt: `${index}` }));
  const replies = [
    [toolUse('search_tickets', { query: 'printer' })],
    [toolUse('get_ticket', { id: 'T-7' })],
    [toolUse('update_ticket', { id: 'T-7', status: 'resolved' })],
    [text('Closed.')],
  ];
  const tried = new Set();
  const finished = [];
  let isClosing = false;
  let stalled = 0;
  const { runs, openTab } = await setUp(({ messages }) => {
    const [number, turn] = [Number(messages[0].content), (messages.length - 1) / 2];
    const content = replies[turn];
    // The page goes while each of its four requests is half-way.
    if (isClosing && ++stalled) return { content, fault: 'stall' };
    const isFirstTry = !tried.has(`${number} ${turn}`);
    tried.add(`${number} ${turn}`);
    if (isFirstTry && number % 25 === 0 && number % 4 === turn) return apiError(429, 'Wait', { 'retry-after-ms': '1' });
    if (isFirstTry && number % 51 === 1 && number % 4 === turn) return { content, fault: 'cut' };
    // Half-way between two rate limits, each of which allows fewer requests for a while.
    isClosing = finished.push(`${number} ${turn}`) === 858;
    return content;
  });

  const running = runs.start(planOf(cases, { tools: TICKET_TOOLS.map((tool) => entryOf(tool)) }));
  await until(() => stalled === 4);
  runs.cancel();
  await running;
  isClosing = false;

  const reloaded = openTab().runs;
  const [{ run, unfinished }] = await until(() => reloaded.store.getState().records);
  expect(unfinished.some(({ turns }) => turns.length > 1)).toBe(true);
  await reloaded.resume(run.id);
  const [{ results }] = reloaded.store.getState().records;
  expect(results.map(({ outcome, turns }) => `${outcome} ${turns.length}`)).toEqual(Array(500).fill('pass 4'));
  expect([finished.length, new Set(finished).size]).toEqual([2000, 2000]);
}, 180_000);

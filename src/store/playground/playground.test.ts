import { afterEach, expect, test } from 'vitest';
import { connect } from '../../api/connect';
import { validateInput } from '../../core/schema/validate-input';
import { newTool, newWorkspace } from '../../core/workspace/workspace';
import { apiError, startFakeApi, text, toolUse } from '../../testing/fake-api';
import { createApp } from '../app';
import { HISTORY_LIMIT } from './history';
import { PLAYGROUND } from './playground';
import { currentOf } from './state';

const PATIENT = { timeout: 30_000 };
let api;
afterEach(() => api.close());

async function start(options) {
  api = await startFakeApi(options);
  const records = new Map();
  const history = {
    list: async (workspaceId) => [...records].filter(([key]) => key.startsWith(workspaceId)).map(([, saved]) => saved),
    put: async (workspaceId, _kind, id, record) => void records.set(workspaceId + id, structuredClone(record)),
    remove: async (workspaceId, _kind, ids) => ids.forEach((id) => records.delete(workspaceId + id)),
  };
  const tool = {
    ...newTool('{"name":"a","input_schema":{"type":"object"}}'),
    mocks: [{ content: 'Ok', isError: false }],
  };
  const workspace = {
    ...newWorkspace('Test'),
    tools: [tool, newTool('{"name":"b","input_schema":{"type":"object"}}')],
  };
  const app = createApp(workspace, {
    history,
    connect: async (connection) => connect(connection),
    checkInput: async (schema, input) => validateInput(schema, input),
  });
  app.actions.setConnection({ kind: 'api-key', apiKey: 'sk-test-not-a-real-key', baseUrl: api.url });
  const { store, actions } = app.part(PLAYGROUND);
  return {
    app,
    workspace,
    records,
    store,
    actions,
    turns: () => currentOf(app.part(PLAYGROUND).store.getState()).turns,
  };
}

test('a run on mock results stops at the turn limit, or at a call that has no mock', async () => {
  const { app, actions, turns } = await start({ respond: () => [toolUse('a')] });
  app.actions.setAutoRun({ answersWithMocks: true, maxTurns: 3 });
  await actions.send('Go');
  expect(turns()).toHaveLength(3);
  expect(api.sent()[2].messages.at(-1).content).toMatchObject([{ type: 'tool_result', content: 'Ok' }]);

  api.enqueue([toolUse('a'), toolUse('b')]);
  await actions.send('Again');
  expect(turns()).toHaveLength(1);
});

test('a paused turn is resumed, but not for ever', async () => {
  const { app, actions } = await start({ respond: () => ({ content: [text('More')], stop_reason: 'pause_turn' }) });
  app.actions.setAutoRun({ maxTurns: 2 });
  await actions.send('Go');
  expect(api.sent().map(({ messages }) => messages.at(-1).role)).toEqual(['user', 'assistant']);
});

test('later turns keep the tools and the system prompt, and running again does not', async () => {
  const { app, workspace, actions } = await start();
  await actions.send('One');
  app.actions.setEnabled([workspace.tools[1].id], false);
  app.actions.updateSettings({ system: 'Be kind.' });
  await actions.send('Two');
  await actions.runAgain();
  expect(api.sent().map(({ tools, system, messages }) => [tools.length, system, messages.length])).toEqual([
    [2, undefined, 1],
    [2, undefined, 3],
    [1, 'Be kind.', 1],
  ]);
});

test('trying again sends the same results, without the reply that failed', async () => {
  const { actions, turns } = await start();
  api.enqueue([toolUse('a')], { content: [toolUse('b')], stop_reason: 'schema_enforcement_failed' }, apiError(400));
  await actions.send('Go');
  await actions.proceed();
  await actions.retry();
  await actions.retry();
  expect(api.sent().slice(2)).toEqual([api.sent()[1], api.sent()[1]]);
  expect(turns().map(({ result }) => result.outcome)).toEqual(['complete', 'complete']);
});

test('a double send makes one request', async () => {
  const { actions } = await start();
  await Promise.all([actions.send('Go'), actions.send('Go')]);
  expect(api.sent()).toHaveLength(1);
});

test('a reply lands in its own conversation when another is opened meanwhile', async () => {
  const { store, actions, turns } = await start();
  await actions.send('First');
  const { currentId: first } = store.getState();
  actions.open();

  let release;
  api.enqueue({ content: [text('Late')], until: new Promise((resolve) => (release = resolve)) });
  const sending = actions.send('Second');
  await expect.poll(() => api.sent().length, PATIENT).toBe(2);
  actions.open(first);
  release();
  await sending;

  expect(JSON.stringify(turns())).not.toContain('Late');
  expect(JSON.stringify(store.getState().conversations.find(({ id }) => id !== first))).toContain('Late');
});

test('opening another workspace stops the run, which stays with its own', async () => {
  const { app, workspace, store, actions, turns } = await start();
  api.enqueue({ content: [text('Half')], fault: 'stall' });
  const sending = actions.send('Go');
  await expect.poll(() => JSON.stringify([...store.getState().running]), PATIENT).toContain('Half');
  app.actions.openWorkspace(newWorkspace('Other'));
  await sending;
  expect(app.part(PLAYGROUND).store.getState()).toMatchObject({ conversations: [], running: new Map() });

  app.actions.openWorkspace(workspace);
  await expect.poll(() => app.part(PLAYGROUND).store.getState().currentId, PATIENT).toBeDefined();
  expect(turns()[0].result).toMatchObject({ outcome: 'cancelled', reply: { blocks: [{ content: text('Half') }] } });
});

test('two tabs that carry on one conversation both keep their turns', async () => {
  const { app, workspace, records, actions } = await start();
  await actions.send('One');
  const otherApp = createApp(workspace, app.services);
  otherApp.actions.setConnection(app.store.getState().connection);
  const other = otherApp.part(PLAYGROUND);
  await expect.poll(() => other.store.getState().currentId, PATIENT).toBeDefined();

  await actions.send('Left');
  await other.actions.send('Right');
  await actions.send('Left again');
  await other.actions.send('Right again');
  expect([...records.values()].map((conversation) => conversation.turns.map(({ prompt }) => prompt))).toEqual([
    ['One', 'Left', 'Left again'],
    ['One', 'Right', 'Right again'],
  ]);
  expect(other.store.getState().running.size).toBe(0);
});

test('the history is bounded, and holds no key', async () => {
  const { records, store, actions } = await start();
  for (let count = 0; count < HISTORY_LIMIT + 2; count++) {
    actions.open();
    await actions.send(`Prompt ${count}`);
  }
  expect(records.size).toBe(HISTORY_LIMIT);
  expect(store.getState().conversations.at(-1).turns[0].prompt).toBe('Prompt 2');
  expect(JSON.stringify([...records])).not.toContain('sk-test');
});

test('trying a comparison again keeps its model', async () => {
  const { workspace, store, actions } = await start({ respond: () => [text('Hi')] });
  await actions.send('Go');
  api.enqueue(apiError(400));
  await actions.compareWith({ ...workspace.settings, model: 'claude-haiku-4-5' });
  actions.open(store.getState().comparison[1]);
  await actions.retry();
  expect(api.sent().map(({ model }) => model)).toEqual([
    workspace.settings.model,
    'claude-haiku-4-5',
    'claude-haiku-4-5',
  ]);
});

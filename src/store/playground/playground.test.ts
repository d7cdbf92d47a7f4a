import { expect, test } from 'vitest';
import { newWorkspace } from '../../core/workspace/workspace';
import { apiError, text, toolUse } from '../../testing/fake-api';
import { startPlayground as start } from '../../testing/playground';
import { HISTORY_LIMIT } from './history';
import { PLAYGROUND } from './playground';

test('a run on mock results stops at the turn limit, or at a call that has no mock', async () => {
  const { api, app, actions, turns } = await start({ respond: () => [toolUse('a')] });
  app.actions.setAutoRun({ answersWithMocks: true, maxTurns: 3 });
  await actions.send('Go');
  expect(turns()).toHaveLength(3);
  expect(api.sent()[2].messages.at(-1).content).toMatchObject([{ type: 'tool_result', content: 'Ok' }]);

  api.enqueue([toolUse('a'), toolUse('b')]);
  await actions.send('Again');
  expect(turns()).toHaveLength(1);
});

test('a paused turn is resumed, but not for ever', async () => {
  const { api, app, actions } = await start({
    respond: () => ({ content: [text('More')], stop_reason: 'pause_turn' }),
  });
  app.actions.setAutoRun({ maxTurns: 2 });
  await actions.send('Go');
  expect(api.sent().map(({ messages }) => messages.at(-1).role)).toEqual(['user', 'assistant']);
});

test('later turns keep the tools and the system prompt, and running again does not', async () => {
  const { api, app, workspace, actions } = await start();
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
  const { api, actions, turns } = await start();
  api.enqueue([toolUse('a')], { content: [toolUse('b')], stop_reason: 'schema_enforcement_failed' }, apiError(400));
  await actions.send('Go');
  await actions.proceed();
  await actions.retry();
  await actions.retry();
  expect(api.sent().slice(2)).toEqual([api.sent()[1], api.sent()[1]]);
  expect(turns().map(({ result }) => result.outcome)).toEqual(['complete', 'complete']);
});

test('a double send makes one request', async () => {
  const { api, actions } = await start();
  await Promise.all([actions.send('Go'), actions.send('Go')]);
  expect(api.sent()).toHaveLength(1);
});

test('a reply lands in its own conversation when another is opened meanwhile', async () => {
  const { api, store, actions, turns } = await start();
  await actions.send('First');
  const { currentId: first } = store.getState();
  actions.open();

  let release;
  api.enqueue({ content: [text('Late')], until: new Promise((resolve) => (release = resolve)) });
  const sending = actions.send('Second');
  await expect.poll(() => api.sent().length).toBe(2);
  actions.open(first);
  release();
  await sending;

  expect(JSON.stringify(turns())).not.toContain('Late');
  expect(JSON.stringify(store.getState().conversations.find(({ id }) => id !== first))).toContain('Late');
});

test('opening another workspace stops the run, which stays with its own', async () => {
  const { api, app, workspace, store, actions, turns } = await start();
  api.enqueue({ content: [text('Half')], fault: 'stall' });
  const sending = actions.send('Go');
  await expect.poll(() => JSON.stringify([...store.getState().running])).toContain('Half');
  app.actions.openWorkspace(newWorkspace('Other'));
  await sending;
  expect(app.part(PLAYGROUND).store.getState()).toMatchObject({ conversations: [], running: new Map() });

  app.actions.openWorkspace(workspace);
  await expect.poll(() => app.part(PLAYGROUND).store.getState().currentId).toBeDefined();
  expect(turns()[0].result).toMatchObject({ outcome: 'cancelled', reply: { blocks: [{ content: text('Half') }] } });
});

test('two tabs that carry on one conversation both keep their turns', async () => {
  const { records, actions, openTab } = await start();
  await actions.send('One');
  const other = await openTab();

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

test('a second tab waits for a reply that is under way, and then shows it', async () => {
  const { api, actions, shows, openTab } = await start();
  let release;
  api.enqueue({ content: [text('Slowly')], until: new Promise((resolve) => (release = resolve)) });
  const sending = actions.send('Go');
  await shows('Slowly');
  const other = await openTab();
  expect(other.store.getState().elsewhere).toEqual([other.current().id]);

  release();
  await sending;
  await expect.poll(() => other.store.getState().elsewhere).toEqual([]);
  expect(other.turns()[0].result.outcome).toBe('complete');
});

test('a new key stops the request and says so, and the same key does not', async () => {
  const { api, app, store, actions, turns, shows } = await start();
  api.enqueue({ content: [text('Half')], fault: 'stall' });
  const sending = actions.send('Go');
  await shows('Half');
  const { connection } = app.store.getState();
  app.actions.setConnection({ ...connection });
  await actions.send('Ignored, as the first is still running');
  expect(store.getState().running.size).toBe(1);

  app.actions.setConnection({ ...connection, apiKey: 'sk-test-another' });
  await sending;
  expect(turns()[0].result.stoppedBecause).toContain('connection was changed');
});

test('a suggestion leaves a half-written prompt in the box', async () => {
  const { app, store, actions } = await start();
  actions.typePrompt('Half a thou');
  await actions.send('A suggestion');
  expect([app.store.getState().workspace.prompt, store.getState().sentPrompt]).toEqual(['Half a thou', undefined]);
});

test('mocks are chosen by a pattern, and in turn', async () => {
  const { api, app, workspace, actions } = await start();
  const mocks = [
    { when: { id: { $matches: '^T-' } }, content: 'Busy', isError: true },
    { when: { id: { $matches: '^T-' } }, content: 'Ticket', isError: false },
    { content: 'Other', isError: false },
  ];
  app.actions.updateTool(workspace.tools[0].id, { mocks }, { label: 'Mock' });
  app.actions.setAutoRun({ answersWithMocks: true });
  api.enqueue([toolUse('a', { id: 'T-1' }), toolUse('a', { id: '2' })], [toolUse('a', { id: 'T-1' })]);
  await actions.send('Go');
  const results = api
    .sent()
    .slice(1)
    .flatMap(({ messages }) => messages.at(-1).content);
  expect(results.map(({ content }) => content)).toEqual(['Busy', 'Other', 'Ticket']);
});

import { expect, onTestFinished, test, vi } from 'vitest';
import { httpSession } from '../../api/mcp-session';
import { renameParameter } from '../../core/authoring/parameters';
import { set } from '../../core/document/operations';
import { ServerFailure } from '../../core/live/server';
import { openCalls } from '../../core/run/conversation';
import { labelOf } from '../../core/workspace/tools';
import { newTool } from '../../core/workspace/workspace';
import { text, toolUse } from '../../testing/fake-api';
import { mcpTool, startMcpServer } from '../../testing/mcp-server';
import { startPlayground } from '../../testing/playground';
import { realCallFor } from '../playground/live-calls';
import { attachHttpServer } from './http';
import { LIVE } from './live';

const asTool = ({ name, description, inputSchema }) => {
  const json = JSON.stringify({ name, description, input_schema: inputSchema });
  return { ...newTool(json), origin: { kind: 'server', catalogue: 'depot', name, text: json } };
};

/** A playground whose tools `read` and `write` belong to a server. */
async function start(answer = async () => ({ content: [text('Real')] })) {
  const listed = [{ ...mcpTool('read'), annotations: { readOnlyHint: true } }, mcpTool('write')];
  const call = vi.fn(answer);
  function connected(tab) {
    const live = tab.app.part(LIVE);
    live.attach({ kind: 'local', call, catalogueIn: () => 'depot' });
    live.store.setState({ listing: { text: JSON.stringify({ tools: listed }) } });
    const real = (index = 0) => realCallFor(tab.app, tab.current(), openCalls(tab.turns().at(-1).result.reply)[index]);
    return { ...tab, live, call, real, run: (index = 0) => tab.actions.decide(index, real(index)) };
  }
  const tab = await startPlayground();
  tab.app.actions.change('Import', (workspace) => ({ ...workspace, tools: listed.map(asTool) }));
  const results = () => tab.api.sent().at(-1).messages.at(-1).content;
  return { ...connected(tab), results, reload: async () => connected(await tab.openTab()) };
}

test('the model sees the edits, and one run reaches the real names however often it is clicked', async () => {
  const { app, api, actions, call, run, results, turns } = await start();
  const [{ id }] = app.store.getState().workspace.tools;
  app.actions.editTool(id, (tool) => [set(['name'], 'fetch'), ...renameParameter(tool, ['input_schema'], 'id', 'key')]);
  api.enqueue([toolUse('fetch', { key: '7' })]);
  await actions.send('Go');
  await actions.proceed();
  expect(api.sent()).toMatchObject([{ tools: [{ name: 'fetch' }, {}] }]);
  expect(call).not.toHaveBeenCalled();

  await Promise.all([run(), run()]);
  expect(call.mock.calls).toEqual([['read', { id: '7' }, expect.anything()]]);
  expect(results()).toEqual([{ type: 'tool_result', tool_use_id: expect.any(String), content: 'Real' }]);
  expect(turns()).toHaveLength(2);
});

test('parallel calls go on once each is run or refused', async () => {
  const { api, actions, call, run, results } = await start();
  api.enqueue([toolUse('read'), toolUse('write')]);
  await actions.send('Go');
  await run(0);
  expect(api.sent()).toHaveLength(1);
  await actions.decide(1, undefined);
  expect(results()).toMatchObject([
    { content: 'Real' },
    { is_error: true, content: expect.stringContaining('refused') },
  ]);
  expect(call).toHaveBeenCalledOnce();
});

test('an allowed tool runs by itself, but not in a rerun, in Dry run, under a new rename or after a reload', async () => {
  const { app, api, actions, live, call, real, run, reload, turns } = await start();
  api.enqueue([toolUse('read')], [toolUse('read')], [toolUse('write')]);
  await actions.send('Go');
  live.allow(real());
  await run();
  expect(call.mock.calls.map(([name]) => name)).toEqual(['read', 'read']);
  expect(Object.values(app.store.getState().unsent).flatMap(Object.keys)).toEqual([]);

  async function waits(ask) {
    api.enqueue([toolUse('read', { key: '1' })]);
    await ask();
    expect(call).toHaveBeenCalledTimes(2);
  }
  const afresh = (playground) => {
    playground.open();
    return playground.send('Read 7');
  };
  await waits(actions.runAgain);
  await waits(async () => afresh((await reload()).actions));
  const [{ id }] = app.store.getState().workspace.tools;
  app.actions.editTool(id, (tool) => renameParameter(tool, ['input_schema'], 'id', 'key'));
  await waits(() => afresh(actions));
  app.actions.undo();

  app.actions.setConnection({ kind: 'dry-run' });
  const { connect } = await import('../../api/connect');
  app.services.connect = async (connection) => connect(connection, app.services.checkInput);
  await waits(() => afresh(actions));
  expect(openCalls(turns()[0].result.reply)).toMatchObject([{ name: 'read' }]);
});

test.each([
  ['a failure', () => Promise.reject(new ServerFailure('It stopped.', 'Secret log')), 'It stopped.'],
  ['a large result', async () => ({ content: [text('word '.repeat(20_000))] }), 'word word'],
])('%s waits to be looked at, and the log is never sent', async (_, answer, sent) => {
  const { api, actions, run, results } = await start(answer);
  api.enqueue([toolUse('read')]);
  await actions.send('Go');
  await run();
  expect(api.sent()).toHaveLength(1);
  await actions.proceed();
  expect(results()[0].content).toContain(sent);
  expect(JSON.stringify(api.sent())).not.toContain('Secret log');
});

test('a reload during a call says so, and does not offer to run it again', async () => {
  const { api, actions, call, run, reload, results } = await start(() => new Promise(() => {}));
  api.enqueue([toolUse('write')]);
  await actions.send('Go');
  void run();
  await expect.poll(() => call.mock.calls).toHaveLength(1);
  const tab = await reload();
  await tab.run();
  await tab.actions.proceed();
  expect(call).toHaveBeenCalledOnce();
  expect(results()).toMatchObject([{ is_error: true, content: expect.stringContaining('may have taken effect') }]);
});

test('an HTTP server is called, and followed without losing an edit', async () => {
  let tools = [mcpTool('read'), mcpTool('write')];
  const server = await startMcpServer(() => ({ tools }));
  onTestFinished(() => server.close());
  const { app } = await start();
  app.services.openMcpSession = async (...given) => httpSession(...given);
  await attachHttpServer(app, { url: server.url, headers: {} }, new AbortController().signal);
  const { store, attach } = app.part(LIVE);
  onTestFinished(() => void attach(undefined));
  const { link } = store.getState();
  expect(await link.call('read', { id: '7' }, new AbortController().signal)).toMatchObject({
    content: [text('{"id":"7"}')],
  });

  app.actions.editTool(app.store.getState().workspace.tools[0].id, [set(['description'], 'Mine.')]);
  tools = [mcpTool('other')];
  await link.restart();
  expect(app.store.getState().workspace.tools.map(labelOf)).toEqual(['read', 'other']);
  await server.close();
  await link.restart();
  expect(store.getState().trouble.message).toContain('could not be reached');
});

test('a call that another tab has answered is not run again', async () => {
  const first = await start();
  first.api.enqueue([toolUse('write', { id: '7' })]);
  await first.actions.send('Go');
  const second = await first.reload();
  await first.run();
  await second.run();
  expect(first.call).toHaveBeenCalledOnce();
  expect(second.turns()).toHaveLength(2);
});

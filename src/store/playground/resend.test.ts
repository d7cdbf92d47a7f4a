import { expect, test } from 'vitest';
import { set } from '../../core/document/operations';
import { textOf } from '../../core/run/reply';
import { withOperations } from '../../core/workspace/tools';
import { apiError, text, toolUse } from '../../testing/fake-api';
import { startPlayground as start } from '../../testing/playground';
import { typePromptAt, typeResult } from './typed';

const HAIKU = 'claude-haiku-4-5';
const said = ({ messages }) => messages.filter(({ role }) => role === 'user').map(({ content }) => content);

test.each(['stall', 'cut'])('a later turn that ends in a %s stays when another prompt follows', async (fault) => {
  const { api, actions, shows, openTab } = await start();
  await actions.send('One');
  api.enqueue({ content: [text('Half')], fault });
  const sending = actions.send('Two');
  if (fault === 'stall') await shows('Half').then(actions.stop);
  await sending;
  await actions.send('Three');
  await actions.send('Four');

  const { turns } = await openTab();
  expect(turns().map(({ prompt }) => prompt)).toEqual(['One', 'Two', 'Three', 'Four']);
  expect(textOf(turns()[1].result.reply)).toBe('Half');
  expect(said(api.sent().at(-1))).toEqual(['One', 'Three', 'Four']);
});

test.each([0, 1])('trying turn %i again keeps what had arrived, and takes the max_tokens of now', async (index) => {
  const { api, app, actions, turns } = await start();
  if (index > 0) await actions.send('One');
  api.enqueue({ content: [text('Half')], fault: 'cut' }, apiError(400));
  await actions.send('Go');
  app.actions.updateSettings({ maxTokens: 9000 });
  await actions.retry();
  expect(turns()[index].replaced.map(({ reply }) => textOf(reply))).toEqual(['Half']);
  expect(api.sent().at(-1).max_tokens).toBe(9000);
});

test('a results turn takes the model that is chosen now, and no forced choice', async () => {
  const { api, app, actions } = await start();
  app.actions.updateSettings({ model: 'claude-sonnet-4-6', toolChoice: 'any' });
  api.enqueue([toolUse('a')], apiError(403));
  await actions.send('Go');
  await actions.proceed();
  app.actions.updateSettings({ model: HAIKU });
  await actions.retry();
  expect(api.sent()[2]).toEqual({ ...api.sent()[1], model: HAIKU, tool_choice: { type: 'auto' } });
});

test('a comparison keeps its model over a reload, until another is chosen', async () => {
  const { api, workspace, actions, openTab } = await start();
  await actions.send('Go');
  api.enqueue(apiError(400), apiError(400));
  await actions.compareWith({ ...workspace.settings, model: HAIKU });
  const reloaded = await openTab();
  reloaded.actions.open(reloaded.store.getState().conversations.find(({ baseline }) => baseline).id);
  await reloaded.actions.retry();
  reloaded.app.actions.updateSettings({ model: 'claude-opus-5-5' });
  await reloaded.actions.retry();
  expect(api.sent().map(({ model }) => model)).toEqual([workspace.settings.model, HAIKU, HAIKU, 'claude-opus-5-5']);
});

test('a typed result outlives a reload, and an error with no text is one that the API takes', async () => {
  const { api, app, actions, current, openTab } = await start();
  api.enqueue([toolUse('b'), toolUse('b')]);
  await actions.send('Go');
  typeResult(app, current(), 1, 0, { content: 'Typed', isError: false });
  typeResult(app, current(), 1, 1, { content: ' ', isError: true });
  const reloaded = await openTab();
  await reloaded.actions.proceed();
  expect(said(api.sent()[1])[1]).toMatchObject([{ content: 'Typed' }, { content: 'The tool failed.', is_error: true }]);
  expect(Object.values(reloaded.app.store.getState().unsent)).toEqual([{}]);
});

test('a prompt or a result is edited and sent from there, and the old version is kept', async () => {
  const { api, app, store, actions, current } = await start();
  api.enqueue([toolUse('a')]);
  await actions.send('One');
  await actions.proceed();
  await actions.send('Two');

  typePromptAt(app, current(), 2, 'Two, reworded');
  await actions.sendEdited(2);
  expect(said(api.sent().at(-1))).toMatchObject(['One', [{ content: 'Ok' }], 'Two, reworded']);
  typeResult(app, current(), 1, 0, { content: 'Gone', isError: true });
  await actions.sendEdited(1);
  expect(said(api.sent().at(-1))).toMatchObject(['One', [{ content: 'Gone', is_error: true }]]);
  expect(store.getState().conversations).toHaveLength(3);
});

test('a turn is run again with the tools of now: thinking goes, and a rename is followed', async () => {
  const { api, app, actions } = await start();
  const thinking = { type: 'thinking', thinking: 'Hm', signature: 'bound' };
  api.enqueue([thinking, toolUse('a', {}, 'one')]);
  await actions.send('Go');
  await actions.proceed();
  await actions.runAgain(1);
  expect(api.sent()[2]).toEqual(api.sent()[1]);

  const [first, second] = app.store.getState().workspace.tools;
  const tools = [withOperations(first, [set(['name'], 'renamed')]), second];
  app.actions.change('Rename', (workspace) => ({ ...workspace, tools }));
  await actions.runAgain(1);
  expect(api.sent()[3].tools[0].name).toBe('renamed');
  expect(api.sent()[3].messages[1].content).toEqual([toolUse('renamed', {}, 'one')]);
});

test('an instruction in place of a forced choice goes with each prompt, and ends with the choice', async () => {
  const { api, app, actions } = await start();
  await actions.send('One');
  app.actions.updateSettings({ toolChoice: 'tool', forcedTool: 'a', asksInstead: true });
  await actions.send('Two');
  app.actions.updateSettings({ toolChoice: 'auto' });
  await actions.send('Three');
  expect(api.sent()[1].tool_choice).toEqual({ type: 'auto' });
  expect(said(api.sent()[2])).toEqual(['One', 'Two\n\nRespond by calling the a tool.', 'Three']);
  expect(api.sent()[2].system).toBeUndefined();
});

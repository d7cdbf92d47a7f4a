import { expect, test } from 'vitest';
import { renameParameter } from '../core/authoring/parameters';
import { set } from '../core/document/operations';
import { printJson } from '../core/document/print';
import { definitionOf } from '../core/workspace/tools';
import { newTool, newWorkspace } from '../core/workspace/workspace';
import { createApp } from './app';

const input = { key: 'k', id: 7 };
const definition = { name: 'pay', input_schema: { type: 'object', properties: { key: {} } }, input_examples: [input] };

function start() {
  const tool = newTool(printJson(definition));
  const cases = [{ id: 'c', prompt: 'Pay', expect: [{ tool: 'pay', input }] }];
  const { store, actions } = createApp({ ...newWorkspace('Test'), tools: [tool], cases }, {});
  const entry = actions.beginEntry(tool.id);
  const rename = (to) => entry.attempt((now) => renameParameter(now, ['input_schema'], 'key', to));
  return { store, actions, entry, rename, id: tool.id, workspace: () => store.getState().workspace };
}

test('a rename acts from the old name to the final one, whatever it passes through', () => {
  const { rename, workspace, actions } = start();
  for (const name of ['i', 'id', 'ide', 'idempotency_key']) rename(name);
  const renamed = { idempotency_key: 'k', id: 7 };
  expect(definitionOf(workspace().tools[0]).input_examples).toEqual([renamed]);
  expect(workspace().cases[0].expect[0].input).toEqual(renamed);
  actions.undo();
  expect(definitionOf(workspace().tools[0])).toEqual(definition);
});

test('a cancelled entry leaves the workspace and its history as they were, and can go on', () => {
  const { store, entry, rename, workspace } = start();
  const before = store.getState();
  rename('sk');
  entry.cancel();
  expect(workspace()).toEqual(before.workspace);
  expect(store.getState().undo).toBe(before.undo);
  rename('skus');
  expect(workspace().tools[0].text).toContain('skus');
});

test('an entry never takes back a change from elsewhere', () => {
  const { actions, entry, rename, id, workspace } = start();
  rename('sk');
  actions.editTool(id, [set(['description'], 'Pays.')]);
  expect(entry.isCurrent()).toBe(false);
  entry.cancel();
  expect(definitionOf(workspace().tools[0]).description).toBe('Pays.');
});

test("another tab's edit of something else neither ends an entry nor is taken back by it", () => {
  const { actions, entry, rename, workspace } = start();
  const other = newTool('{"name": "refund"}');
  rename('s');
  actions.refreshWorkspace({ ...workspace(), tools: [...workspace().tools, other] });
  rename('sk');
  entry.cancel();
  expect(workspace().tools.map(definitionOf)).toEqual([definition, { name: 'refund' }]);
  expect(workspace().cases[0].expect[0].input).toEqual(input);
});

test("another tab's edit of the same tool ends an entry", () => {
  const { actions, entry, workspace } = start();
  actions.refreshWorkspace({ ...workspace(), tools: [{ ...workspace().tools[0], text: '{}' }] });
  expect(entry.isCurrent()).toBe(false);
});

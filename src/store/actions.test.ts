import { afterEach, expect, test, vi } from 'vitest';
import { renameParameter } from '../core/authoring/parameters';
import { rename, set } from '../core/document/operations';
import { expectedCalls } from '../core/workspace/cases';
import { exampleWorkspace } from '../core/workspace/example';
import { definitionOf, labelOf } from '../core/workspace/tools';
import { createApp } from './app';
import { applyProblemFix } from './problems/fixing';

function start() {
  const { store, actions } = createApp(exampleWorkspace(), {});
  const workspace = () => store.getState().workspace;
  return {
    store,
    actions,
    workspace,
    ids: workspace().tools.map(({ id }) => id),
    names: () => workspace().tools.map(labelOf),
  };
}

afterEach(() => vi.useRealTimers());

test('typing in one field is one step until a pause', () => {
  vi.useFakeTimers();
  const { actions, ids, names } = start();
  const type = (name) => actions.editTool(ids[0], [set(['name'], name)], { coalesce: 'name' });
  type('a');
  type('ab');
  vi.advanceTimersByTime(2000);
  type('abc');
  actions.undo();
  expect(names()[0]).toBe('ab');
  actions.undo();
  expect(names()[0]).toBe('track_parcel');
  actions.redo();
  expect(names()[0]).toBe('ab');
});

test('undo restores a deleted tool and its selection, and leaves the model and the prompt alone', () => {
  const { store, actions, workspace, ids, names } = start();
  const before = names();
  actions.select(ids[1]);
  actions.deleteTools([ids[1]]);
  actions.updateSettings({ model: 'claude-haiku-5-5' });
  actions.update({ prompt: 'Hello' });
  actions.undo();
  expect(names()).toEqual(before);
  expect(store.getState().selectedId).toBe(ids[1]);
  expect(workspace()).toMatchObject({ prompt: 'Hello', settings: { model: 'claude-haiku-5-5' } });
});

test('undo shows the tool that it changed', () => {
  const { store, actions, ids } = start();
  actions.editTool(ids[2], [set(['strict'], true)]);
  actions.undo();
  expect(store.getState().selectedId).toBe(ids[2]);
});

test('a batch that cannot be applied changes nothing and says so', () => {
  const { store, actions, workspace, ids } = start();
  const before = workspace();
  actions.editTool(ids[0], [set(['name'], 'changed'), rename(['name'], 'description')]);
  expect(workspace()).toBe(before);
  expect(store.getState().toast.message).toMatch(/Nothing was changed/);
});

test("cases and the forced tool follow a rename through an empty name, broken JSON and a neighbour's name", () => {
  const { actions, workspace, ids } = start();
  actions.updateSettings({ forcedTool: 'track_parcel' });
  for (const text of ['{"name": ""}', '{"name": "book', '{"name": "book_pickup"}', '{"name": "book_pickup_status"}']) {
    actions.setToolText(ids[0], text);
  }
  expect(workspace().cases.map((each) => expectedCalls(each).at(-1)?.tool)).toEqual([
    'book_pickup_status',
    'quote_shipping',
    'book_pickup',
    undefined,
  ]);
  expect(workspace().settings.forcedTool).toBe('book_pickup_status');
});

test('cases follow a renamed parameter', () => {
  const { actions, workspace, ids } = start();
  actions.editTool(ids[0], renameParameter(definitionOf(workspace().tools[0]), ['input_schema'], 'parcel_id', 'id'));
  expect(workspace().cases[0].expect[0].input).toEqual({ id: 'PX-8841' });
});

test("cases and mocks follow a parameter that is retyped in the JSON, through broken text and others' names", () => {
  const { actions, workspace, ids } = start();
  const { text } = workspace().tools[2];
  const stale = { id: 'stale', prompt: 'Hi', expect: [{ tool: 'quote_shipping', input: { s: 1 } }] };
  actions.change('Add', (now) => ({ ...now, cases: [...now.cases, stale] }));
  actions.updateTool(ids[2], { mocks: [{ when: { weight_kg: 4 }, content: '', isError: false }] });
  for (const name of ['"weight_k"', '""', '"', '"s"', '"service"', '"service_kg"']) {
    actions.setToolText(ids[2], text.replace('"weight_kg"', name));
  }
  expect(workspace().cases[1].expect[0].input).toEqual({ service_kg: 4, service: 'express' });
  expect(workspace().cases.at(-1)).toBe(stale);
  expect(workspace().tools[2].mocks[0].when).toEqual({ service_kg: 4 });
  actions.setToolText(ids[2], text);
  expect(workspace().cases[1].expect[0].input).toEqual({ weight_kg: 4, service: 'express' });
});

test('a fix to the settings keeps a choice that is asked for in the prompt', () => {
  const app = createApp(exampleWorkspace(), {});
  const asked = { toolChoice: 'tool', forcedTool: 'book_pickup', asksInstead: true, disableParallel: true };
  app.actions.updateSettings({ ...asked, maxTokens: 9_000_000 });
  const fix = { label: 'Lower it', operations: [set(['max_tokens'], 1000)] };
  const problem = { message: 'Too many.', path: ['max_tokens'], fixes: [fix] };
  app.store.setState({ report: { byTool: new Map(), request: [problem] } });
  applyProblemFix(app, problem, fix);
  expect(app.store.getState().workspace.settings).toMatchObject({ ...asked, maxTokens: 1000 });
});

test('a duplicate and a blank tool get names of their own', () => {
  const { actions, ids, names } = start();
  actions.duplicateTool(ids[0]);
  actions.duplicateTool(ids[0]);
  actions.addTool();
  actions.addTool();
  expect(new Set(names()).size).toBe(9);
});

test('undoing an import keeps a system prompt that was rewritten since', () => {
  const { actions, workspace } = start();
  const { model } = workspace().settings;
  actions.change('Import', (now) => ({ ...now, settings: { ...now.settings, system: 'Theirs', model: 'other' } }));
  actions.updateSettings({ system: 'Mine' });
  actions.undo();
  expect(workspace().settings).toMatchObject({ system: 'Mine', model });
});

test('a name that is typed on the way to another takes no cases along', () => {
  const { actions, workspace, ids } = start();
  actions.deleteTools([ids[0]]);
  for (const name of ['track', 'track_parcel', 'track_parcels']) actions.editTool(ids[1], [set(['name'], name)]);
  const expected = workspace().cases.map((each) => expectedCalls(each).at(-1)?.tool);
  expect(expected).toEqual(['track_parcel', 'quote_shipping', 'track_parcels', undefined]);
});

test('a draft that is off does not rename the arguments of its namesake', () => {
  const { actions, workspace } = start();
  const [live] = workspace().tools;
  actions.change('Add', (now) => ({ ...now, tools: [...now.tools, { ...live, id: 'draft', enabled: false }] }));
  actions.editTool('draft', renameParameter(definitionOf(live), ['input_schema'], 'parcel_id', 'id'));
  expect(workspace().cases[0].expect[0].input).toEqual({ parcel_id: 'PX-8841' });
});

test('a name that is passed through, and then broken JSON, takes neither its cases nor the forced choice along', () => {
  const { actions, workspace, ids } = start();
  actions.deleteTools([ids[0]]);
  actions.updateSettings({ forcedTool: 'track_parcel' });
  for (const text of ['{"name": "track_parcel"}', '{"name": "tr', '{"name": "track_parcels"}']) {
    actions.setToolText(ids[1], text);
  }
  expect(workspace().cases[0].expect[0].tool).toBe('track_parcel');
  expect(workspace().settings.forcedTool).toBe('track_parcel');
});

test('sorting some tools leaves the others where they are', () => {
  const { actions, ids, names } = start();
  const before = names();
  actions.sortTools([ids[0], ids[2]]);
  expect(names()).toEqual(before.with(0, before[2]).with(2, before[0]));
});

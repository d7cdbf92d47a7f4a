import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { printJson } from '../core/document/print';
import { toolTaking, toolWith } from '../core/lint/rules/examples';
import { validateInput } from '../core/schema/validate-input';
import { newTool, newWorkspace } from '../core/workspace/workspace';
import { createApp } from './app';
import { CHECKING } from './checking';
import { applyProblemFix, fixAllIn, setRuleLevel } from './problems/fixing';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function start(...definitions) {
  const tools = definitions.map((definition) => newTool(printJson(definition)));
  const checkInput = vi.fn(async (schema, input) => validateInput(schema, input));
  const app = createApp({ ...newWorkspace('Test'), tools }, { checkInput });
  app.part(CHECKING);
  const report = () => app.store.getState().report;
  const rulesOf = (id) =>
    report()
      .byTool.get(id)
      .filter(({ severity }) => severity !== 'hint')
      .map(({ rule }) => rule);
  return { app, ids: tools.map(({ id }) => id), report, rulesOf, checkInput, ...app.actions };
}

it("reports an edit at once, and keeps other tools' lists as they were", () => {
  const { ids, report, rulesOf, setToolText } = start(toolWith({ name: 'a' }), toolWith(), toolWith());
  const untouched = report().byTool.get(ids[2]);
  setToolText(ids[0], '{"name": ');
  expect(report().byTool.get(ids[0])).toMatchObject([{ rule: 'json-syntax', range: { offset: 9 } }]);
  expect(rulesOf(ids[2])).toEqual(['duplicate-name']);
  expect(report().byTool.get(ids[2])).toBe(untouched);
});

it('checks a tool that is off, but not against the others', () => {
  const { ids, rulesOf, setEnabled } = start(toolWith(), toolWith({ title: 'Track' }));
  setEnabled([ids[1]], false);
  expect(rulesOf(ids[1])).toEqual(['unknown-field']);
});

it('checks examples after a pause, and again only when they or the schema change', async () => {
  const tool = { ...toolTaking({ kg: { type: 'number' } }), input_examples: [{ kg: 'two' }] };
  const { ids, rulesOf, setToolText, checkInput } = start(tool);
  await vi.runAllTimersAsync();
  setToolText(ids[0], printJson({ ...tool, description: 'Books.' }));
  await vi.runAllTimersAsync();
  expect([rulesOf(ids[0]), checkInput.mock.calls.length]).toEqual([['input-examples'], 1]);

  setToolText(ids[0], printJson({ ...tool, input_examples: [{ kg: 2 }] }));
  await vi.runAllTimersAsync();
  expect(rulesOf(ids[0])).toEqual([]);
});

it('switches off warnings for a tool or the workspace, but never errors', () => {
  const dangling = toolTaking({ a: { $ref: '#/a' } }, { additionalProperties: false });
  const { app, ids, rulesOf } = start(dangling, { ...dangling, name: 'b' }, { ...dangling, name: 'c', strict: true });
  setRuleLevel(app, 'dangling-ref', 'off', ids[0]);
  expect(ids.map(rulesOf)).toEqual([[], ['dangling-ref'], ['dangling-ref']]);
  setRuleLevel(app, 'dangling-ref', 'off');
  expect(ids.map(rulesOf)).toEqual([[], [], ['dangling-ref']]);
});

it('fixes many tools in one undo step', async () => {
  const { app, ids, report, rulesOf, undo } = start(toolTaking({ a: { type: 'int' } }), toolWith({ input_schema: {} }));
  await fixAllIn(app, [...report().byTool.values()].flat());
  expect(ids.flatMap(rulesOf)).toEqual([]);
  undo();
  expect(ids.flatMap(rulesOf)).toEqual(['schema-type', 'schema-root']);
});

it("applies a request's fixes to the settings and to the list of tools", () => {
  const { app, report, updateSettings, undo } = start(toolWith({ defer_loading: true }));
  updateSettings({ thinking: 'disabled', system: 'Be brief.' });
  for (const problem of report().request) applyProblemFix(app, problem, problem.fixes[0]);
  expect(report().request).toEqual([]);
  expect(app.store.getState().workspace.settings).toMatchObject({ thinking: undefined, system: 'Be brief.' });
  undo();
  expect(report().request.map(({ rule }) => rule)).toEqual(['thinking']);
});

it('drops what the new model refuses when a fix changes the model', () => {
  const { app, report, updateSettings } = start(toolTaking({}));
  updateSettings({ model: 'claude-haiku-4.5', effort: 'max' });
  vi.runAllTimers();
  const unknown = report().request.find(({ rule }) => rule === 'model-id');
  applyProblemFix(app, unknown, unknown.fixes[0]);
  expect(app.store.getState().workspace.settings).toMatchObject({ model: 'claude-haiku-4-5', effort: undefined });
});

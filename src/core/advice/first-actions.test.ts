import { expect, test } from 'vitest';
import { actionsIn, taking, workspaceOf } from '../../testing/advice';
import { GOOD_DESCRIPTION } from '../lint/rules/wording/examples';
import { exampleWorkspace } from '../workspace/example';
import { definitionOf } from '../workspace/tools';
import { firstOf } from './first-actions';
import { savingsIn } from './savings';

const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';
const tool = (schema, extra = {}) => ({
  name: 'track_parcel',
  description: GOOD_DESCRIPTION,
  input_schema: { type: 'object', ...schema },
  ...extra,
});
const several = (count, each) => Array.from({ length: count }, (_, at) => ({ ...each, name: `track_parcel_${at}` }));
const actionOf = (workspace, id) => actionsIn(workspace).find((action) => action.id === id);
const pageSize = (extra) => ({
  properties: { page_size: { type: 'integer', description: 'Scans to list.', ...extra } },
});

test.each([
  ['unused-definition', tool({ $defs: { spare: { type: 'string' } } }), tool({})],
  ['generated-titles', tool({ title: 'applyArguments', ...pageSize({ title: 'Page Size' }) }), tool(pageSize({}))],
  ['empty-keywords', tool({ $schema: DRAFT_7, required: [], propertyNames: { type: 'string' } }), tool({})],
  ['generated-bounds', tool(pageSize({ default: null, maximum: 2 ** 53 - 1 })), tool(pageSize({}))],
  [
    'description-indented',
    tool({}, { description: 'Tracks.\n    One.\n    Two.\n      Three.' }),
    tool({}, { description: 'Tracks.\nOne.\nTwo.\n  Three.' }),
  ],
])('%s saves what it says, with a deferred tool among the rest', (id, before, after) => {
  const workspace = workspaceOf([...several(8, before), { ...before, defer_loading: true }]);
  const action = actionOf(workspace, id);
  const { tools, size } = taking(action, workspace);
  expect(action.size).toBe(size);
  expect(definitionOf(tools.at(-1))).toEqual({ ...after, defer_loading: true });
  expect(actionOf({ ...workspace, tools }, id)).toBeUndefined();
});

test.each([
  ['a title that says more', pageSize({ title: 'Scans on a page' })],
  ['a parameter named title', { properties: { title: { type: 'string' } }, default: { title: 'title' } }],
  ['a label that decides how a tuple is read', { $schema: DRAFT_7, properties: { at: { items: [{}] } } }],
  ['a required default of null', { ...pageSize({ default: null }), required: ['page_size'] }],
  ['a bound that someone chose', pageSize({ maximum: 100 })],
])('%s stays', (_, schema) => expect(savingsIn(tool(schema))).toEqual([]));

test('deferring counts the search that it adds, and leaves a forced tool loaded', () => {
  const plain = workspaceOf(several(32, tool({})));
  const workspace = { ...plain, settings: { ...plain.settings, toolChoice: 'tool', forcedTool: 'track_parcel_0' } };
  const action = actionOf(workspace, 'defer');
  expect([action.items.length, action.size]).toEqual([31, taking(action, workspace).size]);
});

test('a deprecated tool is switched off, and not described', () => {
  const workspace = workspaceOf([tool({}), tool(pageSize({}), { name: 'scan', description: 'Deprecated. Gets it.' })]);
  const [action, ...others] = actionsIn(workspace);
  const { tools, size } = taking(action, workspace);
  expect([action.size, tools.map(({ enabled }) => enabled), others]).toEqual([size, [true, false], []]);
});

test('errors come first, then what saves most, and never more than five', () => {
  const $defs = { spare: { description: GOOD_DESCRIPTION.repeat(5) } };
  const tools = several(40, tool({ $defs, $schema: DRAFT_7 }, { description: 'Finds a shipment.' }));
  const ids = firstOf(actionsIn(workspaceOf([...tools, tool({}, { name: 'a b' })]))).map(({ id }) => id);
  expect([ids.length, ...ids.slice(0, 2)]).toEqual([5, 'errors', 'unused-definition']);
});

test('a saving says when it cannot be written back, and leaves what is unread or switched off', () => {
  const tools = several(8, tool({ $schema: DRAFT_7, $defs: { spare: { type: 'string' } } }));
  const find = (id, entry) => actionOf(workspaceOf(tools, entry), id);
  expect(find('empty-keywords', {}).caveat).toBeUndefined();
  expect(find('empty-keywords', { origin: { kind: 'source' } }).caveat).toContain('cannot be written back');
  expect(find('empty-keywords', { unread: [{ pointer: '', reason: 'Wrapped.' }] })).toBeUndefined();
  expect(find('unused-definition', { levels: { 'unused-definition': 'off' } })).toBeUndefined();
});

test('a large mock is an action', () => {
  const mocks = ['ok', 'word '.repeat(10_000)].map((content) => ({ content, isError: false }));
  expect(actionOf(workspaceOf([tool({})], { mocks }), 'large-results').size).toBe('15,360 tokens a result');
});

test('caching is offered until there is a breakpoint', () => {
  const workspace = exampleWorkspace();
  const { tools } = taking(actionOf(workspace, 'cache'), workspace);
  expect(actionOf({ ...workspace, tools }, 'cache')).toBeUndefined();
});

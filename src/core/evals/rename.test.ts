import { expect, test } from 'vitest';
import { renameArgumentInCases, renameToolInCases } from './rename';
import { renameBetween, withRename } from './rename-parameter';

const objectWith = (properties) => ({ type: 'object', properties });
const renaming = (from, to, schemaWith = (name) => objectWith({ [name]: {} })) =>
  renameBetween({ input_schema: schemaWith(from) }, { input_schema: schemaWith(to) });

const cases = [
  { id: 'a', prompt: 'Where is it?', expect: [{ tool: 'track', input: { id: 'PX-1', verbose: true } }] },
  { id: 'b', prompt: 'Book it', expect: [{ tool: 'book', input: { id: 'ADR-1' } }] },
];

test('cases follow a renamed tool, and the others keep their identity', () => {
  const renamed = renameToolInCases(cases, 'track', 'track_parcel');
  expect(renamed[0].expect).toEqual([{ tool: 'track_parcel', input: { id: 'PX-1', verbose: true } }]);
  expect(renamed[1]).toBe(cases[1]);
  expect(renameToolInCases(cases, 'other', 'another')).toBe(cases);
});

test('an argument is renamed in place, for its own tool only', () => {
  const renamed = renameArgumentInCases(cases, 'track', renaming('id', '__proto__'));
  expect(Object.keys(renamed[0].expect[0].input)).toEqual(['__proto__', 'verbose']);
  expect(renamed[1]).toBe(cases[1]);
});

test('a rename never overwrites another expected argument', () => {
  expect(renameArgumentInCases(cases, 'track', renaming('id', 'verbose'))).toBe(cases);
});

test('renames reach every place in a task', () => {
  const taskWith = (tool, key) => ({
    id: 'a',
    prompt: '',
    history: [
      {
        role: 'assistant',
        content: [
          {
            type: 'tool_search_tool_result',
            content: { tool_references: [{ type: 'tool_reference', tool_name: tool }] },
          },
          { type: 'tool_use', id: 't', name: tool, input: { [key]: 1 } },
        ],
      },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: 't', content: 'track id' }] },
    ],
    mocks: [{ tool, when: { [key]: 1 }, content: 'track', isError: false }],
    eventually: [{ tool, input: { [key]: 2 } }],
    never: [tool],
  });
  const renamed = renameToolInCases([taskWith('track', 'id')], 'track', 'locate');
  expect(renameArgumentInCases(renamed, 'locate', renaming('id', 'parcel'))).toEqual([taskWith('locate', 'parcel')]);
});

test('a nested parameter is renamed through references, lists and matchers, and its namesakes are not', () => {
  const rename = renaming('id', 'sku', (name) => ({
    ...objectWith({ id: {}, to: objectWith({ id: {} }), lines: { items: { $ref: '#/$defs/line' } } }),
    $defs: { line: objectWith({ [name]: {}, count: {} }) },
  }));
  const expectationsWith = (key) =>
    [
      [{ [key]: 1, count: 2 }],
      { $contains: { [key]: { $min: 1 } } },
      { $anyOrder: [{ $exactly: { [key]: 1 } }] },
      { $oneOf: [{ $absent: true }, [{ [key]: 1 }]] },
    ].map((lines) => ({ id: 1, to: { id: 2 }, lines }));
  expect(expectationsWith('id').map((input) => withRename(input, rename))).toEqual(expectationsWith('sku'));
});

test.each([
  [{ a: { type: 'string' } }, { b: { type: 'integer' } }],
  [
    { a: {}, b: {} },
    { b: {}, a: {} },
  ],
  [{ a: {} }, { b: {}, c: {} }],
])('%j to %j is no rename', (before, after) => {
  expect(renaming(before, after, objectWith)).toBeUndefined();
});

import { describe, expect, it } from 'vitest';
import { numbered } from '../lint/target';
import { countBreaking, diffTools } from './diff';
import { findingChanges } from './findings';
import { impactOf } from './impact';
import { toolsToCompare } from './inputs';

const [text, whole, number, nothing] = ['string', 'integer', 'number', 'null'].map((type) => ({ type }));
const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const tagged = (kind, more) => object({ kind: { const: kind }, ...more }, { required: ['kind'] });
const tool = (input_schema, more = {}) => ({ name: 'book', description: 'Books a pickup.', input_schema, ...more });
const taking = ({ $defs, ...schema }) => tool(object({ a: schema }, $defs && { $defs }));
const changes = (before, after) =>
  diffTools(numbered([before]), numbered([after]))[0].changes.map(({ kind, message }) => `${kind}: ${message}`);
const ref = (name) => ({ $ref: `#/$defs/${name}` });
const tree = (name, value) => ({
  ...ref(name),
  $defs: { [name]: object({ value, children: { type: 'array', items: ref(name) } }) },
});

describe('a respelling is no change', () => {
  it.each([
    ['const and enum', { const: 'x' }, { type: 'string', enum: ['x'] }],
    ['enum and a union', { enum: ['x', 'y'] }, { oneOf: [{ const: 'y' }, { const: 'x' }] }],
    [
      'null in a list and a union',
      { type: ['string', 'null'], minLength: 1 },
      { anyOf: [nothing, { ...text, minLength: 1 }] },
    ],
    ['nullable', { ...text, nullable: true }, { type: ['null', 'string'] }],
    [
      'a definition',
      { ...text, description: 'An id.' },
      { ...ref('id'), $defs: { id: { ...text, description: 'An id.' } } },
    ],
    [
      'allOf',
      object({ x: text, y: whole }, { required: ['x', 'y'] }),
      { allOf: [object({ y: whole }, { required: ['y'] }), object({ x: text }, { required: ['x'] })] },
    ],
    ['a renamed recursive definition', tree('node', text), tree('tree', text)],
    ['bounds of whole numbers', { ...whole, exclusiveMinimum: 0 }, { ...whole, minimum: 1 }],
    ['a tuple', { type: 'array', items: [text, whole] }, { type: 'array', prefixItems: [text, whole] }],
    ['a tagged oneOf as anyOf', { oneOf: [tagged('a'), tagged('b')] }, { anyOf: [tagged('b'), tagged('a')] }],
    [
      'a tag split over a union',
      object({ kind: { enum: ['a', 'b'] } }, { required: ['kind'] }),
      { anyOf: [tagged('a'), tagged('b')] },
    ],
    ["Zod 3's optional", text, { anyOf: [{ not: {} }, text] }],
    ['a type that is ruled out', text, { type: ['string', 'null'], not: nothing }],
    ['inside not', { ...text, not: { const: 'x' } }, { ...text, not: { enum: ['x'] } }],
  ])('%s', (_name, first, second) => {
    expect(changes(taking(first), taking(second))).toEqual([]);
    expect(changes(taking(second), taking(first))).toEqual([]);
  });
});

describe('narrowing is breaking, and the way back is not', () => {
  it.each([
    [{ enum: ['x', 'y', 'z'] }, { enum: ['x'] }, '`a` no longer takes "y" or "z".', '`a` now takes "y" and "z".'],
    [
      text,
      { ...text, enum: ['x'] },
      '`a` no longer takes text other than the listed values.',
      '`a` now takes text other than the listed values.',
    ],
    [number, whole, '`a` no longer takes a fraction.', '`a` now takes a fraction.'],
    [{ type: ['string', 'null'] }, text, '`a` no longer takes null.', '`a` now takes null.'],
    [
      { ...number, maximum: 9 },
      { ...number, maximum: 5 },
      '`a` must now be at most 5 (before: at most 9).',
      '`a` must now be at most 9 (before: at most 5).',
    ],
    [text, { ...text, pattern: '^x' }, '`a` must now match "^x".', '`a` need no longer match "^x".'],
    [
      { ...text, pattern: '^[a-z]+$' },
      { enum: ['x'] },
      '`a` no longer takes text other than the listed values.',
      '`a` now takes text other than the listed values.',
    ],
    [{ ...whole, minimum: 1, maximum: 3 }, { enum: [1, 2] }, '`a` no longer takes 3.', '`a` now takes 3.'],
    [
      object({ x: text }),
      object({ x: text }, { required: ['x'] }),
      '`a.x` is now required.',
      '`a.x` is no longer required.',
    ],
    [object({ x: text, y: text }), object({ x: text }), '`a.y` is gone.', '`a.y` is new.'],
    [
      tree('node', number),
      tree('node', whole),
      '`a.value` no longer takes a fraction.',
      '`a.value` now takes a fraction.',
    ],
    [
      { type: 'array', items: text },
      { type: 'array', items: text, uniqueItems: true },
      '`a` no longer takes repeated items.',
      '`a` now takes repeated items.',
    ],
    [
      { type: 'object', additionalProperties: number },
      { type: 'object', additionalProperties: whole },
      '`a.*` no longer takes a fraction.',
      '`a.*` now takes a fraction.',
    ],
    [
      { type: 'object' },
      { type: 'object', additionalProperties: false },
      '`a` no longer takes keys of any name.',
      '`a` now takes keys of any name.',
    ],
    [
      { oneOf: [tagged('a', { x: number }), tagged('b')] },
      { oneOf: [tagged('b'), tagged('a', { x: whole })] },
      '`a.x` no longer takes a fraction.',
      '`a.x` now takes a fraction.',
    ],
    [{ anyOf: [tagged('a'), tagged('b')] }, tagged('a'), '`a.kind` no longer takes "b".', '`a.kind` now takes "b".'],
    [
      { ...whole, maximum: 2n ** 63n },
      { ...whole, maximum: 2n ** 63n - 1n },
      expect.stringContaining('775807'),
      expect.stringContaining('775808'),
    ],
  ])('case %#', (wide, narrow, lost, gained) => {
    const said = (before, after) =>
      diffTools(numbered([taking(before)]), numbered([taking(after)]))[0].changes.map(({ kind, message }) => [
        kind,
        message,
      ]);
    expect(said(wide, narrow)).toEqual([['breaking', lost]]);
    expect(said(narrow, wide)).toEqual([['meaning', gained]]);
  });
});

it.each([
  ['another pattern', { ...text, pattern: '^a' }, { ...text, pattern: '^b' }],
  ['a member of oneOf that overlaps', { oneOf: [whole] }, { oneOf: [whole, number] }],
  ['a new condition', object({ x: text, y: text }), object({ x: text, y: text }, { dependentRequired: { x: ['y'] } })],
  ['another document', { $ref: 'a.json' }, { $ref: 'b.json' }],
  ['a reference that has no end', text, { ...ref('x'), $defs: { x: ref('x') } }],
])('counts what it cannot tell as breaking: %s', (_name, before, after) => {
  expect(changes(taking(before), taking(after))[0]).toMatch(/^unsure: .* cannot be worked out/);
});

it('lets a tool gain an optional parameter, and close', () => {
  expect(
    changes(tool({ type: 'object' }), tool(object({ a: { ...text, default: 'x' } }, { additionalProperties: false }))),
  ).toEqual(['meaning: `a` is new.', 'meaning: The input now refuses keys that are not declared.']);
});

it('reports wording, defaults and options', () => {
  const [before, after] = [
    taking({ ...whole, default: 1, description: 'Old.' }),
    taking({ ...whole, default: 2, description: 'New.' }),
  ];
  expect(changes(before, { ...after, strict: true, defer_loading: false })).toEqual([
    'meaning: `a` now has default 2 (before: 1).',
    'meaning: It now has strict true.',
    'wording: The description of `a` changed.',
  ]);
});

it('marks annotations that promise less, but not ones that a format has no place for', () => {
  const withExtras = (extras) => [{ id: '0', definition: taking(text), extras }];
  const reads = withExtras({ annotations: { readOnlyHint: true } });
  expect(diffTools(reads, withExtras({}))[0].changes.map(({ kind }) => kind)).toEqual(['less-safe', 'less-safe']);
  expect(diffTools(withExtras({}), reads)[0].changes.map(({ kind }) => kind)).toEqual(['meaning']);
  expect(diffTools(reads, withExtras(undefined))[0].status).toBe('unchanged');
});

it('tells a rename from a removal and an addition', () => {
  const refund = tool(object({ order: text }), { name: 'refund_order', description: 'Pays an order back.' });
  const weather = tool(object({ city: text }), { name: 'get_weather', description: 'The forecast for a city.' });
  const diffs = diffTools(numbered([taking(text), refund]), numbered([weather, { ...taking(text), name: 'schedule' }]));
  expect(diffs.map(({ status, name }) => `${status} ${name}`)).toEqual([
    'added get_weather',
    'renamed schedule',
    'removed refund_order',
  ]);
  expect(countBreaking(diffs)).toBe(2);
});

it('loses the cache with any byte of a loaded tool, and only then', () => {
  const [first, second] = [taking(text), { ...taking(text), name: 'other' }];
  const lostAt = (...after) => impactOf(numbered([first, second]), numbered(after), 'claude-opus-5').cacheLostAt;
  expect(lostAt(second, first)).toBe('other');
  expect(lostAt(first)).toBe('other');
  expect(
    lostAt(first, { ...second, cache_control: { type: 'ephemeral' } }, { ...first, name: 'x', defer_loading: true }),
  ).toBeUndefined();
});

it('loses the whole cache with the model', () => {
  const tools = numbered([{ ...taking(text), name: 'first' }]);
  expect(impactOf(tools, tools, 'claude-opus-5', 'claude-sonnet-5').cacheLostAt).toBe('first');
});

it.each([
  ['#size', { $anchor: 'size' }],
  ['size.json', { $id: 'size.json' }],
])('follows the reference %s to the schema of that name', ($ref, name) => {
  const sized = (schema) => taking({ $ref, $defs: { size: { ...name, ...schema } } });
  expect(changes(sized(number), sized(whole))).toEqual(['breaking: `a` no longer takes a fraction.']);
  expect(changes(sized(whole), taking(whole))).toEqual([]);
});

it('does not take an old excess for a new finding when other tools are the largest', () => {
  const over = (rule, name) => [{ rule, severity: 'error', message: `Over by 9. Largest: ${name}.` }];
  const added = (rule) => findingChanges(over(rule, 'book'), over(rule, 'track'), () => '').added;
  expect([added('token-ceiling'), added('tool-choice')].map(({ length }) => length)).toEqual([0, 1]);
});

it('counts a tool once however many requests repeat it, so dropping a copy breaks nothing', () => {
  const sending = (...schemas) => schemas.map((schema) => ({ subjects: numbered([taking(schema)]) }));
  expect(toolsToCompare(sending(text, text, whole))).toHaveLength(2);
  expect(countBreaking(diffTools(toolsToCompare(sending(text, text)), toolsToCompare(sending(text))))).toBe(0);
});

it.each([
  ['a large step', (type) => (type === number ? whole : { ...whole, multipleOf: 1e10 })],
  [
    'a reference under an inner $id',
    (type) => ({ allOf: [object({ b: ref('b') }, { $id: 'inner', $defs: { b: type } })], $defs: { b: text } }),
  ],
  [
    'a reference under unevaluatedProperties',
    (type) => object({}, { unevaluatedProperties: ref('b'), $defs: { b: type } }),
  ],
])('does not miss a narrowing by %s', (_name, schemaOf) =>
  expect(changes(taking(schemaOf(number)), taking(schemaOf(whole))).join()).toMatch(/^(breaking|unsure)/),
);

import { expect, test } from 'vitest';
import { applyOperations } from '../document/edit';
import { parseDocument } from '../document/parse';
import { changeKind } from './change-kind';
import { setNullable } from './nullable';
import { shapeOf } from './parameter-shape';

const reshaped = (text, operationsFor) => {
  const document = parseDocument(text);
  return applyOperations(document, operationsFor(shapeOf(document.value, []), document)).text;
};

test.each([
  [{ type: 'integer', minimum: 1, default: 2 }, 'number', { type: 'number', minimum: 1, default: 2 }],
  [{ type: 'integer', minimum: 1, default: 2, 'x-a': 1 }, 'string', { type: 'string', default: '2', 'x-a': 1 }],
  [
    { type: 'string', description: 'd', enum: ['a'] },
    'array',
    { type: 'array', description: 'd', items: { type: 'string', enum: ['a'] } },
  ],
  [{ type: ['string', 'null'] }, 'array', { type: ['array', 'null'], items: { type: 'string' } }],
  [{ type: 'integer' }, 'map', { type: 'object', additionalProperties: { type: 'integer' } }],
  [{ type: 'object', additionalProperties: {} }, 'object', { type: 'object', properties: {} }],
  [{ type: 'string' }, 'anyOf', { anyOf: [{ type: 'string' }, { type: 'number' }] }],
  [{ type: 'integer', default: 1 }, 'anyOf', { anyOf: [{ type: 'integer' }, { type: 'string' }], default: 1 }],
  [{ oneOf: [{ type: 'string' }, { type: 'null' }], title: 't' }, 'null', { type: 'null', title: 't' }],
  [
    { type: 'dict', properties: { a: {} }, required: ['a'] },
    'object',
    { type: 'object', properties: { a: {} }, required: ['a'] },
  ],
  [{ items: { type: 'integer' } }, 'array', { type: 'array', items: { type: 'integer' } }],
  [{ type: ['array', 'string', 'null'], items: {} }, 'array', { type: ['array', 'null'], items: {} }],
  [{ type: 'list' }, 'array', { type: 'array', items: { type: 'string' } }],
  [{ anyOf: [{}, {}] }, 'oneOf', { oneOf: [{}, {}] }],
  [{ type: 'string', title: 't' }, { $ref: '#/$defs/a' }, { $ref: '#/$defs/a', title: 't' }],
  [
    { anyOf: [{ type: 'string' }, { type: 'null' }], default: null },
    'boolean',
    { anyOf: [{ type: 'boolean' }, { type: 'null' }], default: null },
  ],
])('%j as %j', (before, kind, after) => {
  expect(JSON.parse(reshaped(JSON.stringify(before), (shape) => changeKind(shape, kind).operations))).toEqual(after);
});

test.each([
  ['{"type":"string"}', '{"type":["string","null"]}'],
  [
    '{"type":"integer","description":"d","const":9007199254740993}',
    '{"description":"d","anyOf":[{"type":"integer","const":9007199254740993},{"type":"null"}]}',
  ],
  ['{"$ref":"#/$defs/a"}', '{"anyOf":[{"$ref":"#/$defs/a"},{"type":"null"}]}'],
  ['{"oneOf":[{"const":1},{"const":2}]}', '{"oneOf":[{"const":1},{"const":2},{"type":"null"}]}'],
])('%s becomes nullable and comes back', (plain, nullable) => {
  expect(reshaped(plain, (shape, document) => setNullable(document, shape, true))).toBe(nullable);
  expect(reshaped(nullable, (shape, document) => setNullable(document, shape, false))).toBe(plain);
});

const FIELDS = { type: 'object', properties: { sku: {}, size: {} }, required: ['sku'], additionalProperties: false };

test.each([
  [{ type: 'array', description: 'd', items: FIELDS }, 'object', { ...FIELDS, description: 'd' }, []],
  [{ type: 'array', minItems: 1, items: { ...FIELDS, title: 't' } }, 'object', { ...FIELDS, title: 't' }, ['minItems']],
  [FIELDS, 'map', { type: 'object', additionalProperties: FIELDS }, []],
  [{ type: 'object', additionalProperties: FIELDS }, 'object', FIELDS, []],
  [{ anyOf: [{ type: 'string' }, FIELDS] }, 'object', FIELDS, ['the other options']],
  [FIELDS, 'string', { type: 'string' }, ['the fields sku and size', 'additionalProperties']],
  [{ type: 'array', items: FIELDS }, 'string', { type: 'string' }, ['items']],
  [{ type: 'string', enum: ['1', '2'], default: '2' }, 'integer', { type: 'integer', enum: [1, 2], default: 2 }, []],
  [{ type: 'integer', enum: [1], examples: [1] }, 'string', { type: 'string', enum: ['1'], examples: ['1'] }, []],
  [{ type: 'string', enum: ['1', 'all'] }, 'integer', { type: 'integer', enum: [1] }, ['the value "all"']],
  [{ type: 'string', const: 'true' }, 'boolean', { type: 'boolean', const: true }, []],
  [{ type: 'string', pattern: 'a', default: 'a' }, 'number', { type: 'number' }, ['pattern', 'the default "a"']],
  [{ type: 'array', items: { type: 'string', enum: ['1'] } }, 'integer', { type: 'integer', enum: [1] }, []],
  [{ enum: ['a'], default: 'a' }, 'array', { type: 'array', items: { enum: ['a'] }, default: ['a'] }, []],
])('%j as %j keeps what it can, and names the rest', (before, kind, after, lost) => {
  const change = changeKind(shapeOf(before, []), kind);
  expect(JSON.parse(reshaped(JSON.stringify(before), () => change.operations))).toEqual(after);
  expect(change.lost).toEqual(lost);
});

test('a long id stays exact as an integer', () => {
  const text = reshaped('{"type":"string","enum":["9007199254740993"]}', (s) => changeKind(s, 'integer').operations);
  expect(text).toBe('{"type":"integer","enum":[9007199254740993]}');
});

test.each([
  '{"type": "string", "enum": ["a","b"], "description": "d"}',
  '{"enum": [ 1.0,2 ], "type": "number", "title": "t"}',
  '{"type": ["string","integer"]}',
  '{ "$ref": "#/$defs/a", "description": "d" }',
  JSON.stringify({ type: 'string', description: 'd', enum: ['a', 'b'], default: 'a' }, null, '\t'),
  JSON.stringify({ title: 't', enum: ['a', 'b'], maxLength: 3, type: 'string' }, null, 4),
])('Nullable on and off leaves %s as it was written', (plain) => {
  const nullable = reshaped(plain, (shape, document) => setNullable(document, shape, true));
  expect(shapeOf(JSON.parse(nullable), []).nullable).toBe(true);
  expect(reshaped(nullable, (shape, document) => setNullable(document, shape, false))).toBe(plain);
});

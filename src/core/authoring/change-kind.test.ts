import { expect, test } from 'vitest';
import { applyOperations } from '../document/edit';
import { parseDocument } from '../document/parse';
import { changeKind, setNullable } from './change-kind';
import { shapeOf } from './parameter-shape';

const reshaped = (text, operationsFor) => {
  const document = parseDocument(text);
  return applyOperations(document, operationsFor(shapeOf(document.value, []))).text;
};

test.each([
  [{ type: 'integer', minimum: 1, default: 2 }, 'number', { type: 'number', minimum: 1, default: 2 }],
  [{ type: 'integer', minimum: 1, default: 2, 'x-a': 1 }, 'string', { type: 'string', 'x-a': 1 }],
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
  expect(JSON.parse(reshaped(JSON.stringify(before), (shape) => changeKind(shape, kind)))).toEqual(after);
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
  expect(reshaped(plain, (shape) => setNullable(shape, true))).toBe(nullable);
  expect(reshaped(nullable, (shape) => setNullable(shape, false))).toBe(plain);
});

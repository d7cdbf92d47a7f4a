import { expect, it } from 'vitest';
import { validateInput } from './validate-input';

const taking = (properties, more) => ({ type: 'object', properties, ...more });
const GIFT = { if: { properties: { gift: { const: true } }, required: ['gift'] }, unevaluatedProperties: false };
const violations = (schema, input) => validateInput(schema, input).violations;

it('names the argument at fault', () => {
  const schema = taking(
    { boxes: { items: taking({ kg: { maximum: 30 } }) } },
    { required: ['constructor'], additionalProperties: false },
  );
  expect(violations(schema, { boxes: [{ kg: 31 }], extra: 1 })).toEqual([
    { path: ['constructor'], message: 'constructor is required but missing.' },
    { path: ['extra'], message: 'extra is not a declared parameter.' },
    { path: ['boxes', 0, 'kg'], message: 'boxes[0].kg must be at most 30.' },
  ]);
});

it.each([
  [1, 'a must be an object or null.'],
  [{ b: 1 }, 'a.b must be text.'],
])('reports a failed union once, for %j', (a, message) => {
  const branch = taking({ b: { type: 'string' } });
  for (const first of [branch, { $ref: '#/$defs/branch' }]) {
    const schema = taking({ z: { type: 'string' }, a: { anyOf: [first, { type: 'null' }] } }, { $defs: { branch } });
    expect(violations(schema, { z: 1, a }).map((violation) => violation.message)).toEqual(['z must be text.', message]);
  }
});

it('keeps a missed format apart from the verdict', () => {
  expect(validateInput(taking({ day: { format: 'date' } }), { day: 'soon' })).toEqual({
    status: 'valid',
    formatMisses: [{ path: ['day'], message: 'day does not have the format date.' }],
  });
});

it('reads labels and patterns as other validators do', () => {
  const schema = taking(
    { a: { pattern: '^\\d\\-\\d$', nullable: true } },
    { $schema: 'http://json-schema.org/draft-07/schema#', $id: 'a' },
  );
  expect(validateInput(schema, { a: '1-2' })).toEqual({ status: 'valid' });
  expect(validateInput({ ...schema, required: ['b'] }, { a: '1-2' }).status).toBe('invalid');
});

it.each([{ $ref: '#/$defs/missing' }, { $ref: '#' }, { pattern: '(' }])('cannot check %j', (schema) => {
  expect(validateInput(schema, 'a').status).toBe('could-not-check');
});

it.each([
  ['valid', { multipleOf: 0.01 }, 1234567.89],
  ['invalid', { multipleOf: 0.01 }, 0.015],
  ['invalid', { multipleOf: 1 }, 1.000001],
  ['invalid', { multipleOf: 0.123456789 }, 1e308],
  ['valid', GIFT, { gift: true }],
  ['invalid', GIFT, { gift: false }],
  ['invalid', { items: GIFT }, [{ gift: true }, { gift: false }]],
  ['valid', { contains: { type: 'string' }, unevaluatedItems: { type: 'number' } }, ['a', 1]],
  ['invalid', { contains: { type: 'string' }, unevaluatedItems: false }, ['a', 1]],
  ['could-not-check', { $schema: 'https://example.com/no-validation', minimum: 10 }, 1],
  ['valid', { dependencies: { a: ['b'] } }, { a: 1 }],
  ['could-not-check', { pattern: String.raw`\A[a-z]+\Z` }, 'abc'],
  ['could-not-check', { pattern: String.raw`^\p{L}+\-\d$` }, 'abc-1'],
  ['valid', { pattern: String.raw`^\{\-\\A$` }, String.raw`{-\A`],
])('is %s for %j', (status, schema, input) => {
  expect(validateInput(schema, input).status).toBe(status);
});

it('names an unevaluated argument, and what is wrong with it', () => {
  expect(violations(taking({ box: GIFT }), { box: { wrap: 1 } })[0].message).toBe(
    'box.wrap is not a declared parameter.',
  );
  const schema = taking({ box: { unevaluatedProperties: { type: 'string' } } }, { $id: 'https://example.com/ship' });
  expect(violations(schema, { box: { wrap: 1 } })).toEqual([
    { path: ['box', 'wrap'], message: 'box.wrap must be text.' },
  ]);
});

it('an empty list contains nothing, whatever the list before it did', () => {
  expect(validateInput({ items: { contains: { const: 1 } } }, [[1], []]).status).toBe('invalid');
});

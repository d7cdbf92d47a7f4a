import { Ajv2020 } from 'ajv/dist/2020';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { gapsBetween } from './gaps';

// Few names and values, so that random schemas often overlap and random values often fit.
const NAMES = ['a', 'b'];
const SCALARS = [null, true, 0, 1, 2, 3, 1.5, '', 'x', 'xy', 'y'];
const some = (record, requiredKeys = []) => fc.record(record, { requiredKeys, noNullPrototype: true });
const small = fc.integer({ min: 0, max: 3 });
const names = fc.subarray(NAMES);

const { schema } = fc.letrec((tie) => {
  const inner = tie('schema');
  const members = fc.array(inner, { minLength: 1, maxLength: 3 });
  return {
    schema: fc.oneof(
      { maxDepth: 2 },
      fc.oneof(
        some(
          {
            type: fc.constantFrom('integer', 'number', ['number', 'null']),
            minimum: small,
            exclusiveMaximum: small,
            multipleOf: fc.constantFrom(0.5, 2),
          },
          ['type'],
        ),
        some({ type: fc.constant('string'), minLength: small, maxLength: small, pattern: fc.constantFrom('^x', 'y') }, [
          'type',
        ]),
        some({ enum: fc.subarray(SCALARS, { minLength: 1 }) }, ['enum']),
        fc.constantFrom(true, false, {}, { $ref: '#' }),
      ),
      some(
        {
          type: fc.constant('array'),
          items: inner,
          prefixItems: members,
          maxItems: small,
          uniqueItems: fc.boolean(),
        },
        ['type'],
      ),
      some({ type: fc.constant('array'), contains: inner, minContains: small }, ['type']),
      // Every name is declared or refused, so that every valid value counts as keeping to the declared parameters.
      some(
        {
          type: fc.constant('object'),
          properties: fc.record({ a: inner, b: inner }, { noNullPrototype: true }),
          required: names,
          maxProperties: small,
          dependentRequired: some({ a: names }),
        },
        ['type', 'properties'],
      ),
      some({ type: fc.constant('object'), additionalProperties: inner, patternProperties: some({ '^a': inner }) }, [
        'type',
      ]),
      fc.constantFrom('anyOf', 'oneOf', 'allOf').chain((keyword) => members.map((list) => ({ [keyword]: list }))),
      // oxlint-disable-next-line unicorn/no-thenable
      some({ not: inner, if: inner, then: inner }),
    ),
  };
});

const nested = (values) => [
  ...values.map((value) => [value]),
  ...values.flatMap((value) => [
    [value, value],
    [value, 1],
    ['x', value],
    { a: value },
    { b: value },
    { a: value, b: 1 },
    { a: 'x', b: value },
  ]),
];
const FIRST = [...SCALARS, [], {}];
const VALUES = [...FIRST, ...nested(FIRST), ...nested([[1], ['x'], { a: 1 }, { a: 'x', b: 'x' }])];

/** A schema with one part swapped for another, as an edit would leave it. */
function edited(before, replacement, [step, ...steps]) {
  if (step === undefined || typeof before !== 'object' || before === null) return replacement;
  const keys = Object.keys(before);
  const key = keys[step % keys.length];
  if (key === undefined) return replacement;
  if (Array.isArray(before)) return before.with(Number(key), edited(before[key], replacement, steps));
  const { [key]: part, ...rest } = before;
  if (['items', 'not', 'additionalProperties', 'if', 'then', 'contains', 'a', 'b', '^a'].includes(key)) {
    return { ...before, [key]: edited(part, replacement, steps) };
  }
  if (/Of$|^prefixItems|roperties$/.test(key) && typeof part === 'object' && Object.keys(part).length > 0) {
    return { ...before, [key]: edited(part, replacement, [step, ...steps]) };
  }
  return rest;
}

it('never calls a change safe that turns a valid input invalid', () => {
  const ajv = new Ajv2020({ strict: false, allErrors: true, validateSchema: false, code: { optimize: false } });
  const inTool = (value) => ({ type: 'object', properties: { a: value, b: true } });
  let safeEdits = 0;
  fc.assert(
    fc.property(schema, schema, fc.array(fc.nat(), { maxLength: 3 }), fc.boolean(), (first, part, steps, isUndone) => {
      const pair = [inTool(first), inTool(edited(first, part, steps))];
      const [before, after] = isUndone ? pair.reverse() : pair;
      if (gapsBetween(before, after).length > 0) return;
      safeEdits++;
      const [wasValid, isValid] = [ajv.compile(before), ajv.compile(after)];
      expect(VALUES.filter((a) => wasValid({ a }) && !isValid({ a }))).toEqual([]);
    }),
    { seed: 16, numRuns: 1000 },
  );
  expect(safeEdits).toBeGreaterThan(250);
});

it('finds no gap between a schema and its copy', () => {
  const inTool = (value) => structuredClone({ type: 'object', properties: { a: value } });
  // The wrapper keeps the copy from being seen as the same text.
  const wrapped = (value) => inTool({ allOf: [value] });
  fc.assert(
    fc.property(schema, (value) => {
      expect(gapsBetween(inTool(value), wrapped(value))).toEqual([]);
    }),
    { seed: 16, numRuns: 1000 },
  );
});

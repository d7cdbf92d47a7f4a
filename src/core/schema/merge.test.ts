import { expect, test } from 'vitest';
import { mergeSchemas } from './merge';

test.each([
  [{ properties: { a: true } }, { unevaluatedProperties: false }, 'as-meant'],
  [{ if: { minimum: 0 } }, { else: { multipleOf: 2 } }, 'loose'],
  [{ prefixItems: [{ minimum: 3 }] }, { items: { minimum: 5 } }, 'loose'],
  [{ contains: { const: 1 } }, { minContains: 2 }, 'loose'],
  [{ patternProperties: { x: true } }, { additionalProperties: false }, 'loose'],
  [{ if: { minimum: 0 }, else: { multipleOf: 2 } }, { type: 'integer' }, 'exact'],
])('a keyword that reads its neighbours: %j with %j is %s', (first, second, fit) => {
  expect([mergeSchemas([first, second]).fit, mergeSchemas([second, first]).fit]).toEqual([fit, fit]);
});

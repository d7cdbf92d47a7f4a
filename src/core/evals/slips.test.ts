import { expect, test } from 'vitest';
import { validateInput } from '../schema/validate-input';
import { caseSlip } from './slips';

const properties = {
  zip: { anyOf: [{ $ref: '#/$defs/zip' }, { type: 'null' }] },
  status: { enum: ['open', 'resolved'] },
  day: { type: 'string', format: 'date' },
  count: { type: 'integer', maximum: 5 },
  tags: { type: 'array', items: { type: 'string' } },
  owner: { type: 'object', properties: { id: { type: 'integer' } }, required: ['id', 'team'], minProperties: 2 },
};
const tools = [
  { name: 'find', input_schema: { properties, required: ['status'], $defs: { zip: { type: 'string' } } } },
];
const slipIn = (fields) => caseSlip({ prompt: 'Hi', ...fields }, tools, async (...given) => validateInput(...given));

test.each([
  [{ zip: 94103 }, /expects 94103.*zip must be/],
  [{ zip: ['a', 'b'] }, /\$oneOf/],
  [{ status: 'closed' }, /status must be/],
  [{ status: { $oneOf: ['open', 'closed'] } }, /expects "closed"/],
  [{ status: { $absent: true } }, /requires status/],
  [{ day: 'next Tuesday' }, /format date/],
  [{ count: 6 }, /at most 5/],
  [{ tags: { $anyOrder: ['a', 1] } }, /tags/],
  [{ owner: { id: 'me' } }, /owner.id must be/],
  [{ count: {} }, /count must be/],
  [{ parcel: 1 }, /find has no parameter parcel/],
])('%j is flagged', async (input, slip) => {
  expect(await slipIn({ expect: [{ tool: 'find', input }] })).toMatch(slip);
  expect(await slipIn({ eventually: [{ tool: 'find', input }] })).toMatch(slip);
});

test.each([
  { zip: null },
  { zip: { $oneOf: [94103, '94103'] } },
  { owner: { id: 1 } },
  { day: { $contains: '2027' } },
  { count: { $min: 1 } },
  { tags: [{ $matches: 'a' }] },
])('%j is not', async (input) => {
  expect(await slipIn({ expect: [{ tool: 'find', input }] })).toBeUndefined();
});

test('a forbidden tool that is misspelt would never be caught', async () => {
  expect(await slipIn({ never: ['fnid'] })).toMatch(/fnid/);
});

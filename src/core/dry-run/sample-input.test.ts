import { describe, expect, test } from 'vitest';
import { validateInput } from '../schema/validate-input';
import { sampleInput } from './sample-input';

const checkInput = async (schema, input) => validateInput(schema, input);
const FRIDAY = new Date(2027, 0, 15);
const string = { type: 'string' };
const object = (properties, required = Object.keys(properties)) => ({ type: 'object', properties, required });
const sample = (schema, prompt) => sampleInput(schema, { checkInput, prompt, today: FRIDAY });

describe('values from the prompt', () => {
  test.each([
    ['Where is parcel PX-8841?', object({ parcel_id: string }), { parcel_id: 'PX-8841' }],
    ['What is the weather in San Francisco?', object({ city: string }), { city: 'San Francisco' }],
    ['Fly to Oslo from Rome', object({ origin: string, destination: string }), { origin: 'Rome', destination: 'Oslo' }],
    [
      'Send 2.5 kg in three boxes',
      object({ boxes: { type: 'integer' }, weight_kg: { type: 'number' } }),
      { boxes: 3, weight_kg: 2.5 },
    ],
    [
      'Collect PX-1 at ADR-204 tomorrow afternoon',
      object(
        {
          address_id: { type: 'string', description: 'A saved address, such as ADR-1.' },
          day: { type: 'string', format: 'date' },
          slot: { enum: ['morning', 'afternoon'] },
          note: string,
        },
        ['address_id'],
      ),
      { address_id: 'ADR-204', day: '2027-01-16', slot: 'afternoon' },
    ],
    ['Meet on 3rd of March at 2pm', object({ date: string, time: string }), { date: '2027-03-03', time: '14:00' }],
    ['By Monday', object({ due: { type: 'string', format: 'date-time' } }), { due: '2027-01-18T09:00:00Z' }],
    [
      'Mail "Lunch at 12?" to ana@example.org',
      object({ to: string, subject: string }),
      { to: 'ana@example.org', subject: 'Lunch at 12?' },
    ],
    ['Close A-1, B-2 and C-3', object({ ids: { type: 'array', items: string } }), { ids: ['A-1', 'B-2', 'C-3'] }],
    ['Order 77 holds AB-12', object({ sku: { type: 'string', pattern: '^[A-Z]+-\\d+$' } }), { sku: 'AB-12' }],
    [
      'is ab-12 in oslo?',
      object({ sku: { type: 'string', pattern: '^[A-Z]+-\\d+$' }, city: string }),
      { sku: 'AB-12', city: 'oslo' },
    ],
    ['Ship it without insurance', object({ insurance: { type: 'boolean' } }, []), { insurance: false }],
    [
      'how do tides work',
      object({ query: string, limit: { type: 'integer' } }, ['query']),
      { query: 'how do tides work' },
    ],
    ['Show the top 500', object({ limit: { type: 'integer', maximum: 50 } }, []), {}],
  ])('%s', async (prompt, schema, input) => {
    expect(await sample(schema, prompt)).toEqual({ input, madeUp: expect.any(Array) });
  });

  test('are told from those that are made up', async () => {
    const stop = object({ city: { type: 'string' }, floor: { type: 'integer' } }, ['city', 'floor']);
    const schema = object({ stop, slot: { enum: ['morning', 'evening'] } }, ['stop', 'slot']);
    expect((await sample(schema, 'Deliver in Paris')).madeUp).toEqual([['stop', 'floor'], ['slot']]);
    expect((await sample(schema, 'Deliver in Paris, floor 3, in the evening')).madeUp).toEqual([]);
  });
});

describe('valid input', () => {
  test.each([
    ['a pattern with a length', { type: 'string', pattern: '^[a-f0-9]+$', minLength: 40, maxLength: 64 }],
    ['a pattern with a lookahead', { type: 'string', pattern: '^(?=.*\\d)(?!0)[A-Z\\d]{6}$' }],
    ['Unicode classes', { type: 'string', pattern: '^\\p{Lu}\\p{L}+$' }],
    ['a narrow range', { type: 'number', exclusiveMinimum: 0, exclusiveMaximum: 0.1 }],
    ['a multiple', { type: 'integer', minimum: 11, multipleOf: 5 }],
    ['unique items', { type: 'array', items: string, minItems: 3, uniqueItems: true }],
    ['a tuple', { type: 'array', prefixItems: [string, { type: 'number' }], items: false, minItems: 2 }],
    ['a map that cannot be empty', { type: 'object', additionalProperties: { type: 'integer' }, minProperties: 2 }],
    ['a condition', { ...object({ a: { const: 1 }, b: string }, ['a']), dependentRequired: { a: ['b'] } }],
    ['an exclusion', { enum: ['a', 'b'], not: { const: 'a' } }],
    ['merged parts', { allOf: [object({ a: string }), object({ a: { minLength: 30 }, b: string })] }],
    ['a default that breaks its own schema', { type: 'integer', minimum: 5, default: 0 }],
    ['recursion with a way out', { anyOf: [{ $ref: '#' }, { type: 'null' }] }],
    [
      'a key named __proto__',
      JSON.parse('{"properties": {"__proto__": {"type": "string"}}, "required": ["__proto__"]}'),
    ],
  ])('%s', async (_, value) => {
    const schema = object({ value });
    const { input, doubt } = await sample(schema);
    expect(doubt).toBeUndefined();
    expect(validateInput(schema, input)).toEqual({ status: 'valid' });
    expect((await sample(schema)).input).toEqual(input);
  });
});

describe('says so when it cannot', () => {
  const doubling = (combine) => {
    const $defs = { d40: string };
    for (let level = 0; level < 40; level++) $defs[`d${level}`] = combine(() => ({ $ref: `#/$defs/d${level + 1}` }));
    return { ...object({ value: { $ref: '#/$defs/d0' } }), $defs };
  };

  test.each([
    ['bounds that nothing meets', object({ value: { type: 'integer', minimum: 5, maximum: 1 } })],
    ['endless recursion', object({ value: { $ref: '#' } })],
    ['objects that double', doubling((next) => object({ a: next(), b: next() }))],
    ['unions that double', doubling((next) => ({ anyOf: [next(), next()] }))],
    ['a billion items', object({ value: { type: 'array', minItems: 1e9 } })],
    ['a billion characters', object({ value: { type: 'string', pattern: '^((a{1000}){1000}){1000}$' } })],
  ])('%s', async (_, schema) => {
    expect((await sample(schema)).doubt).toBeTruthy();
  });

  test('a catastrophic pattern is run by the checker alone', async () => {
    const schema = object({ text: { type: 'string', pattern: '^(a+)+$' } });
    const timesOut = async () => ({ status: 'could-not-check', reason: 'It took too long.' });
    const { doubt } = await sampleInput(schema, { checkInput: timesOut, prompt: `"${'a'.repeat(200)}!"` });
    expect(doubt).toBe('It took too long.');
  });
});

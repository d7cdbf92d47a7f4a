import { expect, test } from 'vitest';
import { validateInput } from '../schema/validate-input';
import { searchByPattern, searchByWords } from './tool-search';

const tool = (name, description, properties = {}) => ({ name, description, input_schema: { properties } });
const TOOLS = [
  tool('list_parcels', 'Lists the parcels of a customer.'),
  tool('getWeather', 'Reads the forecast for a Straße.', { city: { description: 'Such as Lisbon.' } }),
  tool('book_pickup', 'Books a courier for the parcels.', {
    address: { properties: { postcode: { enum: ['zebra'] } } },
  }),
];
const checkInput = async (schema, input) => validateInput(schema, input);
const names = (hits) => hits.map((hit) => hit.tool.name);

test.each([
  ['parcels', ['list_parcels', 'book_pickup']],
  ['courier for parcels', ['book_pickup', 'list_parcels', 'getWeather']],
  ['WEATHER', ['getWeather']],
  ['lisbon straße', ['getWeather']],
  ['postcode', ['book_pickup']],
  ['zebra constructor', []],
  ['', []],
])('the words %j bring up %j', async (query, expected) => {
  expect(names(await searchByWords(TOOLS, query))).toEqual(expected);
});

test.each([
  ['PARCEL', ['list_parcels', 'book_pickup']],
  ['(?i)^get[A-Z]+$', ['getWeather']],
  ['\\A(?P<Verb>book)_\\w{,9}\\Z', ['book_pickup']],
  ['^\\S+code$', ['book_pickup']],
  ['lisbon|courier', ['getWeather', 'book_pickup']],
  ['parcels.*lists', []],
])('the pattern %s brings up %j', async (pattern, expected) => {
  expect(names(await searchByPattern(TOOLS, pattern, checkInput))).toEqual(expected);
});

test('a pattern finds every tool of many, and says where', async () => {
  const many = Array.from({ length: 120 }, (_, index) => tool(`tool_${index}`, index % 2 ? 'A tool.' : 'Other.'));
  const hits = await searchByPattern(many, 'tool', checkInput);
  expect(hits.map(({ matched }) => matched)).toEqual(
    many.map((_, index) => (index % 2 ? ['name', 'description'] : ['name'])),
  );
});

test('a pattern that cannot be run is an error, not an empty result', async () => {
  await expect(searchByPattern(TOOLS, '(get', checkInput)).rejects.toThrow(/The pattern cannot be run/);
  const late = async () => ({ status: 'could-not-check', reason: 'The check took too long.' });
  await expect(searchByPattern(TOOLS, 'a', late)).rejects.toThrow(/too long/);
});

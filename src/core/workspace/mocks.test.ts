import { expect, test } from 'vitest';
import { validateInput } from '../schema/validate-input';
import { expectationFor, matcherFault, matches, withPatterns } from './match';
import { mockFor, withMock } from './mocks';

const checkInput = async (schema, input) => validateInput(schema, input);

test.each([
  [true, { $contains: 'printer' }, 'The Printer jams'],
  [false, { $contains: 'printer' }, 'scanner'],
  [false, { $contains: 'printer' }, undefined],
  [true, { $contains: { id: 2 } }, [{ id: 1 }, { id: 2, more: true }]],
  [false, { $contains: 'a' }, ['ab']],
  [true, { $matches: '^T-\\d+$' }, 'T-7'],
  [false, { $matches: '^T-\\d+$' }, 't-7'],
  [false, { $matches: '7' }, 7],
  [true, { $oneOf: [{ $matches: '^a' }, { $matches: '^b' }] }, 'b'],
  [true, { $min: 1, $max: 5 }, 5],
  [false, { $min: 1, $max: 5 }, 5.5],
  [false, { $min: 1 }, '3'],
  [false, { $max: 9007199254740992n }, 9007199254740993n],
  [false, 9007199254740992n, 9007199254740993n],
  [true, { $anyOrder: [{ $contains: 'a' }, 'ab'] }, ['ab', 'ac']],
  [false, { $anyOrder: ['a', 'a'] }, ['a', 'b']],
  [false, { $anyOrder: ['a'] }, ['a', 'b']],
])('%s: %o against %o', async (fits, expected, actual) => {
  expect(await withPatterns(checkInput, (test) => matches(expected, actual, test))).toBe(fits);
});

test('a pattern that misses its deadline gives no verdict', async () => {
  const late = async () => ({ status: 'could-not-check', reason: 'Too slow.' });
  await expect(withPatterns(late, (test) => matches({ $matches: 'a' }, 'a', test))).rejects.toThrow('Too slow');
});

test.each([
  { $contain: 'a' },
  { $matches: '(' },
  { $min: '1' },
  { $contains: 'a', id: 1 },
  { $anyOrder: [{ $gt: 1 }] },
])('%j is refused, unless it is real data', (value) => {
  expect(matcherFault({ a: value })).toBeTruthy();
  const expected = expectationFor({ a: [value] });
  expect([matcherFault(expected), matches(expected, { a: [value] })]).toEqual([undefined, true]);
});

test('a mock is chosen by input, and equal ones answer in turn', () => {
  const seven = { id: 7 };
  const mocks = [{ content: 'any' }, { when: seven, content: 'busy' }, { when: seven, content: 'done' }];
  const answer = (input, earlier) => mockFor(mocks, input, undefined, earlier).content;
  expect(answer({ id: 8 })).toBe('any');
  expect([[], [{ id: 8 }], [seven], [seven, seven]].map((earlier) => answer(seven, earlier))).toEqual([
    'busy',
    'busy',
    'done',
    'done',
  ]);
  expect(mockFor(mocks.slice(1), { id: 8 })).toBeUndefined();
  expect(withMock(mocks, { when: seven, content: 'new' }).map(({ content }) => content)).toEqual(['new', 'any']);
});

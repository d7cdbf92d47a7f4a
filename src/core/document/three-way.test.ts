import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyOperations } from './edit';
import { parseDocument } from './parse';
import { compareThreeWay, toTake } from './three-way';

const key = fc.constantFrom('a', 'b', 'enum', 'constructor');
const { object } = fc.letrec((tie) => ({
  object: fc.dictionary(key, tie('value'), { maxKeys: 3, noNullPrototype: true }),
  value: fc.oneof({ maxDepth: 3 }, fc.nat(2), fc.constant(null), fc.uniqueArray(fc.nat(3)), tie('object')),
}));

function merged(base, ours, theirs) {
  const taken = compareThreeWay(base, ours, theirs).filter(({ changedBy }) => changedBy === 'theirs');
  const operations = taken.map((difference) => toTake('theirs', difference));
  return JSON.parse(applyOperations(parseDocument(JSON.stringify(ours)), operations).text);
}

test('a change on one side is kept whole, and nothing is offered twice', () => {
  fc.assert(
    fc.property(object, object, object, (base, ours, theirs) => {
      expect(JSON.stringify(merged(base, ours, base))).toBe(JSON.stringify(ours));
      expect(compareThreeWay(base, merged(base, base, theirs), theirs)).toEqual([]);
      const again = compareThreeWay(theirs, merged(base, ours, theirs), theirs);
      expect(again.filter(({ changedBy }) => changedBy !== 'ours')).toEqual([]);
    }),
    { seed: 12, numRuns: 300 },
  );
});

test('only a field that both changed differently is a conflict', () => {
  const base = { a: 1, b: 1, c: 1, d: { e: 1 }, required: ['x', 'y'] };
  const ours = { a: 2, b: 2, c: 1, required: ['y', 'mine'] };
  const theirs = { a: 3, b: 2, d: { e: 2 }, required: ['x', 'y', 'new'] };
  const conflicts = compareThreeWay(base, ours, theirs).filter(({ changedBy }) => changedBy === 'both');
  expect(conflicts.map(({ path }) => path)).toEqual([['a'], ['d']]);
  expect(merged(base, ours, theirs)).toEqual({ a: 2, b: 2, required: ['y', 'mine', 'new'] });
});

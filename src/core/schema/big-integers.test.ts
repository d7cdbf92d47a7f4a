import fc from 'fast-check';
import { expect, test } from 'vitest';
import { validateInput } from './validate-input';

test('neighbouring big integers get the verdict that exact arithmetic gives', () => {
  const near = fc.bigInt(-3n, 3n);
  const base = fc.constantFrom(2n ** 53n + 3n, 2n ** 63n, -(2n ** 63n), 10n ** 30n);
  fc.assert(
    fc.property(base, near, near, (start, first, second) => {
      const [stated, given] = [start + first, start + second];
      const passes = (schema) => validateInput({ type: 'integer', ...schema }, given).status === 'valid';
      expect(passes({ enum: [stated] })).toBe(given === stated);
      expect(passes({ maximum: stated })).toBe(given <= stated);
      expect(passes({ exclusiveMinimum: stated })).toBe(given > stated);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('a message has the digits that were written', () => {
  const { violations } = validateInput({ enum: [1234567890123456789n] }, 1234567890123456788n);
  expect(violations[0].message).toContain('1234567890123456789');
});

test('multipleOf is not guessed at', () => {
  expect(validateInput({ multipleOf: 2 }, 2n ** 60n + 1n).status).toBe('could-not-check');
});

import { expect, test } from 'vitest';
import { nameOfDeleted } from './deleted';

test.each([
  ['“Closes it”', { name: 'Closes it', prompt: 'Close T-7' }],
  ['“Close T-7”', { prompt: '', history: [{ role: 'user', content: 'Close T-7' }] }],
  ['1 eval case', { prompt: '' }],
])('a deleted case is called %s', (name, evalCase) => {
  expect(nameOfDeleted([{ evalCase }])).toBe(name);
});

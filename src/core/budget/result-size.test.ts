import { expect, test } from 'vitest';
import { resultSize } from './result-size';

const sizeOf = (content) => resultSize(content, 'claude-sonnet-5-6');

test('a large result is flagged with what happens to it', () => {
  expect(sizeOf('row '.repeat(100)).advice).toBeUndefined();
  expect(sizeOf('row '.repeat(12_000)).advice).toMatch(/warns above 10,000.*paging/);
  expect(sizeOf([{ type: 'text', text: 'row '.repeat(40_000) }]).advice).toMatch(/stops at 25,000/);
});

test('the bytes of an image are not counted as text', () => {
  expect(sizeOf([{ type: 'image', source: { data: 'A'.repeat(1e5) } }])).toEqual({ tokens: 0, hasMedia: true });
});

import type { Range } from './parse';

/** The one replacement that turns `before` into `after`, leaving their common start and end alone. */
export function differenceOf(before: string, after: string): Range & { readonly text: string } {
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  while (start < shortest && before.charCodeAt(start) === after.charCodeAt(start)) start++;
  if (splitsPair(before, start) || splitsPair(after, start)) start--;
  let end = 0;
  const codeFromEnd = (text: string): number => text.charCodeAt(text.length - 1 - end);
  while (end < shortest - start && codeFromEnd(before) === codeFromEnd(after)) end++;
  if (splitsPair(before, before.length - end) || splitsPair(after, after.length - end)) end--;
  return { offset: start, length: before.length - start - end, text: after.slice(start, after.length - end) };
}

/** An editor treats a surrogate pair, and CR with LF, as one character. */
function splitsPair(text: string, offset: number): boolean {
  return offset > 0 && /^(\r\n|[\ud800-\udbff][\udc00-\udfff])/.test(text.slice(offset - 1, offset + 1));
}

import { diffWordsWithSpace } from 'diff';
import { differenceOf } from '../document/difference';
import type { Splice } from '../document/splice';

/** Past this many changed words, a text counts as rewritten, and is not compared word by word. */
const MOST_CHANGES = 400;

/** What turns one text into another, in order, as whole words. */
export function hunksBetween(before: string, after: string): Splice[] {
  const parts = diffWordsWithSpace(before, after, { maxEditLength: MOST_CHANGES });
  if (!parts) {
    const { offset, length, text } = differenceOf(before, after);
    return [{ start: offset, end: offset + length, content: text }];
  }
  const hunks: Splice[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    const end = added ? at : at + value.length;
    if (added || removed) {
      const open = hunks.at(-1)?.end === at ? hunks.pop() : undefined;
      hunks.push({ start: open?.start ?? at, end, content: (open?.content ?? '') + (added ? value : '') });
    }
    at = end;
  }
  return hunks;
}

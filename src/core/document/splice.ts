import type { Range } from './parse';

/** New text in place of a stretch of the old. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly content: string;
}

export function endOf({ offset, length }: Range): number {
  return offset + length;
}

export function replace(range: Range, content: string): Splice {
  return { start: range.offset, end: endOf(range), content };
}

/** Replaces what is between a container's brackets. */
export function fill(container: Range, content: string): Splice {
  return { start: container.offset + 1, end: endOf(container) - 1, content };
}

/** The splices may come in any order, but must not overlap. */
export function spliced(text: string, splices: readonly Splice[]): string {
  let result = '';
  let copied = 0;
  for (const { start, end, content } of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(copied, start) + content;
    copied = end;
  }
  return result + text.slice(copied);
}

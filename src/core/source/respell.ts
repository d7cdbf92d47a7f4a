import { differenceOf } from '../document/difference';
import type { Splice } from '../document/splice';
import { hunksBetween } from './hunks';

/** A stretch of a literal's source and what it stands for: a character, an escape, or a seam, which stands for nothing. */
export interface Token {
  readonly source: string;
  readonly value: string;
}

/** How one literal is written. */
export interface Spelling {
  /** The whole file, and the offset in it of the first token, which is just after the opening quote. */
  readonly text: string;
  readonly start: number;
  /** Everything up to the closing quote. What lies between two joined strings, quotes included, is one seam. */
  readonly tokens: readonly Token[];
  /** The source for one code point, given the code units on either side, for the sake of `${` and `"""`. */
  readonly escape: (character: string, before: string, after: string) => string;
}

/** What stands between two seams. */
interface Segment {
  readonly seam: string;
  readonly tokens: Token[];
  isChanged: boolean;
}

/** Short lines are no evidence of a narrow margin. */
const LEAST_WIDTH = 72;

/** The edits that give a literal another value. What stays keeps its spelling, and a wrapped string stays wrapped. */
export function respell(spelling: Spelling, value: string): Splice[] {
  const { start, tokens } = spelling;
  const written = wrapped(editedSegments(spelling, value), spelling);
  const { offset, length, text } = differenceOf(sourceOf(tokens), written);
  return length + text.length === 0 ? [] : [{ start: start + offset, end: start + offset + length, content: text }];
}

function editedSegments({ tokens, escape }: Spelling, value: string): Segment[] {
  const old = tokens.map((token) => token.value).join('');
  const hunks = hunksBetween(old, value).toReversed();
  let segment: Segment = { seam: '', tokens: [], isChanged: false };
  const segments = [segment];
  let [read, written] = [0, 0];

  function write(text: string): void {
    for (const character of text) {
      const source = escape(character, value[written - 1] ?? '', value[written + character.length] ?? '');
      segment.tokens.push({ source, value: character });
      written += character.length;
    }
  }

  /** Writes the new text of a hunk that starts here, and says whether this character is among those it replaces. */
  function meetHunk(): boolean {
    const hunk = hunks.at(-1);
    if (!hunk || hunk.start > read) return false;
    if (hunk.start === read) write(hunk.content);
    segment.isChanged = true;
    if (hunk.end <= read + 1) hunks.pop();
    return hunk.end > read;
  }

  for (const token of tokens) {
    if (token.value === '') {
      segment = { seam: token.source, tokens: [], isChanged: false };
      segments.push(segment);
      continue;
    }
    let kept = '';
    for (const unit of token.value.split('')) {
      if (!meetHunk()) kept += unit;
      read++;
    }
    // A plain character may need an escape beside a new neighbour.
    const from = read - token.value.length;
    const hasNewNeighbour = old[from - 1] !== value[written - 1] || old[read] !== value[written + kept.length];
    if (kept !== token.value || (hasNewNeighbour && token.source === token.value)) write(kept);
    else {
      segment.tokens.push(token);
      written += kept.length;
    }
  }
  meetHunk();
  return segments;
}

/** Joins the segments. Changed lines that grew too long, or that were changed together, are filled again. */
function wrapped(segments: readonly Segment[], { text, start, tokens }: Spelling): string {
  const lineBreak = segments.find(({ seam }) => isLineBreak(seam))?.seam;
  const column = start - text.lastIndexOf('\n', start - 1) - 1;
  const lines = (' '.repeat(column) + sourceOf(tokens)).split(/\r?\n/);
  const width = lines.reduce((widest, line) => Math.max(widest, line.length), LEAST_WIDTH);
  const seamed = tokens.flatMap((token, at) => (token.value === '' ? [tokens[at + 1]?.value] : []));
  const spaceLeads = seamed.every((next) => next === ' ');

  const runs: Segment[] = [];
  for (const segment of segments) {
    const last = runs.at(-1);
    const continues = last?.isChanged && segment.isChanged && isLineBreak(segment.seam);
    if (continues) last.tokens.push(...segment.tokens);
    else runs.push(segment);
  }
  let result = '';
  for (const run of runs) {
    if (run.isChanged && run.tokens.length === 0 && !hasComment(run.seam)) continue;
    if (result !== '' || run === runs[0] || hasComment(run.seam) || !runs[0]?.isChanged) result += run.seam;
    if (!run.isChanged || !lineBreak) {
      result += sourceOf(run.tokens);
      continue;
    }
    for (const word of wordsOf(run.tokens, spaceLeads)) {
      const newline = result.lastIndexOf('\n');
      const used = newline < 0 ? column + result.length : result.length - newline - 1;
      const isFull = used + word.source.length + lineBreak.search(/\r?\n/) > width;
      if (word.index > 0 && (isFull || word.startsLine)) result += lineBreak;
      result += word.source;
    }
  }
  return result;
}

function wordsOf(
  tokens: readonly Token[],
  spaceLeads: boolean,
): { source: string; index: number; startsLine: boolean }[] {
  const words: { source: string; index: number; startsLine: boolean }[] = [];
  for (const [index, { source, value }] of tokens.entries()) {
    const previous = tokens[index - 1];
    const startsLine = previous?.value === '\n' && value !== '\n' && !previous.source.includes('\n');
    const startsWord = spaceLeads ? value === ' ' : previous?.value === ' ' && value !== ' ';
    const last = words.at(-1);
    if (!last || startsLine || startsWord) words.push({ source, index, startsLine });
    else last.source += source;
  }
  return words;
}

function isLineBreak(seam: string): boolean {
  return seam.includes('\n') && !hasComment(seam);
}

function hasComment(seam: string): boolean {
  return /#|\/[/*]/.test(seam);
}

function sourceOf(tokens: readonly Token[]): string {
  return tokens.map(({ source }) => source).join('');
}

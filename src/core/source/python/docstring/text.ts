import { sliceText, trimText } from '../../text';
import { type Doubt, type Piece, stringOf, type Text } from '../../traced';

/** One line of a text, without its line break. */
export interface Line {
  readonly value: string;
  readonly text: Text;
  /** The line break that follows it, as it is written. */
  readonly end: readonly Piece[];
}

export function linesOf(text: Text): Line[] {
  const lines: Line[] = [];
  let pieces: Piece[] = [];
  function close(end: readonly Piece[]): void {
    const line = { ...text, pieces };
    lines.push({ value: stringOf(line), text: line, end });
    pieces = [];
  }
  for (const piece of text.pieces) {
    const part = (start: number, end?: number): Piece => ({
      ...piece,
      value: piece.value.slice(start, end),
      from: piece.from && { literal: piece.from.literal, index: piece.from.index + start },
    });
    let start = 0;
    for (let at = piece.value.indexOf('\n'); at >= 0; at = piece.value.indexOf('\n', start)) {
      pieces.push(part(start, at));
      close([part(at, at + 1)]);
      start = at + 1;
    }
    pieces.push(part(start));
  }
  close([]);
  return lines;
}

/** With a separator, the line breaks give way to it. */
export function joinLines(whole: Text, lines: readonly Line[], separator?: string): Text {
  const pieces = lines.flatMap(({ text, end }, index) => {
    if (index === lines.length - 1) return text.pieces;
    return [...text.pieces, ...(separator === undefined && end.length > 0 ? end : [{ value: separator ?? '\n' }])];
  });
  return keepDoubt(whole, { ...whole, pieces });
}

/** A doubt that stands for no characters is lost in slicing, and holds for every part of its text. */
export function keepDoubt(whole: Text, part: Text): Text {
  const doubt = whole.pieces.find((piece) => piece.doubt && piece.value === '')?.doubt;
  return part.pieces.some((piece) => piece.doubt) ? part : doubted(part, doubt);
}

export function doubted(text: Text, doubt: Doubt | undefined): Text {
  return doubt ? { ...text, pieces: [...text.pieces, { value: '', doubt }] } : text;
}

export function trimmed(text: Text, side?: 'start' | 'end' | 'both'): Text {
  return keepDoubt(text, trimText(text, side));
}

export function cut(line: Line, start: number): Line {
  return { ...line, value: line.value.slice(start), text: sliceText(line.text, start) };
}

export function marginOf({ value }: Line): number {
  return value.length - value.trimStart().length;
}

export function isBlank(line: Line | undefined): boolean {
  return line !== undefined && line.value.trim() === '';
}

export function withoutEmptyEnds(lines: readonly Line[]): Line[] {
  const isFilled = ({ value }: Line): boolean => value !== '';
  return lines.slice(Math.max(0, lines.findIndex(isFilled)), Math.max(1, lines.findLastIndex(isFilled) + 1));
}

/** Makes new lines in a text start with more white space. */
export function indented(text: Text, indent: string): Text {
  return { ...text, pieces: text.pieces.map((piece) => ({ ...piece, indent: (piece.indent ?? '') + indent })) };
}

/** The white space that the lines with words on them share. */
export function sharedMargin(lines: readonly Line[]): string | undefined {
  const margins = lines.filter((line) => !isBlank(line)).map((line) => line.value.slice(0, marginOf(line)));
  return margins.length > 0 ? margins.reduce((one, other) => (other.length < one.length ? other : one)) : undefined;
}

/** As `inspect.cleandoc`. `indent` is for new lines of a text that has only one so far. */
export function cleanDoc(text: Text, indent = ''): Text {
  const [first, ...rest] = linesOf(expandTabs(text));
  if (!first) return text;
  const margin = sharedMargin(rest);
  const lines = [cut(first, marginOf(first)), ...rest.map((line) => cut(line, margin?.length ?? 0))];
  return indented(joinLines(text, withoutEmptyEnds(lines)), margin ?? indent);
}

function expandTabs(text: Text): Text {
  let [column, previous] = [0, 0];
  if (!stringOf(text).includes('\t')) return text;
  const expanded = rearranged(text, /[\t\n]/g, ({ 0: character, index }) => {
    column = character === '\n' ? 0 : column + index - previous;
    previous = index + 1;
    if (character === '\n') return sliceText(text, index, index + 1);
    const width = 8 - (column % 8);
    column += width;
    return { ...text, pieces: [{ value: ' '.repeat(width) }] };
  });
  return expanded ?? text;
}

/** As `textwrap.dedent`. */
export function dedent(text: Text): Text {
  const lines = linesOf(text);
  const margin = sharedMargin(lines) ?? '';
  const isEven = lines.every((line) => isBlank(line) || line.value.startsWith(margin));
  const cuts = lines.map((line) => cut(line, isBlank(line) ? line.value.length : isEven ? margin.length : 0));
  return indented(joinLines(text, cuts), isEven ? margin : '');
}

/** Replaces each match, and keeps the place of all that lies between. Undefined if a replacement is. */
export function rearranged(
  text: Text,
  pattern: RegExp,
  replace: (match: RegExpExecArray) => Text | undefined,
): Text | undefined {
  const parts: (readonly Piece[])[] = [];
  let at = 0;
  for (const match of stringOf(text).matchAll(pattern)) {
    const replacement = parts.length * text.pieces.length < 1_000_000 ? replace(match) : undefined;
    if (!replacement) return undefined;
    parts.push(sliceText(text, at, match.index).pieces, replacement.pieces);
    at = match.index + match[0].length;
  }
  return keepDoubt(text, { ...text, pieces: [...parts.flat(), ...sliceText(text, at).pieces] });
}

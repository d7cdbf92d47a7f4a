import type { Span } from './project';
import { type Literal, type Piece, stringOf, type Text } from './traced';

export function literalText(literal: Literal): Text {
  return { kind: 'text', span: literal.span, pieces: [{ value: literal.value, from: { literal, index: 0 } }] };
}

export function joinTexts(span: Span, texts: readonly Text[]): Text {
  return { kind: 'text', span, pieces: texts.flatMap(({ pieces }) => pieces) };
}

/** As `String.slice`, for offsets within the text. An empty result keeps its place in a literal. */
export function sliceText(text: Text, start: number, end = Number.POSITIVE_INFINITY): Text {
  const touched: Piece[] = [];
  let offset = 0;
  for (const piece of text.pieces) {
    const [first, last] = [Math.max(start - offset, 0), Math.min(end - offset, piece.value.length)];
    offset += piece.value.length;
    if (first > last) continue;
    const from = piece.from && { literal: piece.from.literal, index: piece.from.index + first };
    touched.push({ ...piece, value: piece.value.slice(first, last), from });
  }
  const filled = touched.filter(({ value }) => value !== '');
  return { ...text, pieces: filled.length > 0 ? filled : touched.slice(0, 1) };
}

export function trimText(text: Text, side: 'start' | 'end' | 'both' = 'both'): Text {
  const value = stringOf(text);
  const end = side === 'start' ? value.length : value.trimEnd().length;
  const start = side === 'end' ? 0 : value.length - value.trimStart().length;
  return sliceText(text, Math.min(start, end), end);
}

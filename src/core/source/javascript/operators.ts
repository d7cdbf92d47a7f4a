import type { Span } from '../project';
import type { Piece, Text } from '../traced';
import type { Heap } from './heap';
import { isCallable, keyOf, known, likely, opaque, optionsOf, primitive, type Value } from './values';

const ARITHMETIC = new Map<string, (a: number, b: number) => number | boolean>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
  ['%', (a, b) => a % b],
  ['**', (a, b) => a ** b],
  ['<', (a, b) => a < b],
  ['>', (a, b) => a > b],
  ['<=', (a, b) => a <= b],
  ['>=', (a, b) => a >= b],
]);
const CHARACTERS_PER_STEP = 64;

export function binary(operator: string, left: Value, right: Value, span: Span): Value {
  if (/^[=!]==?$/.test(operator)) {
    const isEqual = areEqual(left, right, operator.length === 2);
    return isEqual === undefined ? opaque(span) : primitive(isEqual === operator.startsWith('='), span);
  }
  const key = operator === 'in' ? keyOf(left) : undefined;
  if (key !== undefined && right.kind === 'dict' && !right.doubt && !right.unsure?.has(key) && !right.inherits) {
    return primitive(right.members.has(key), span);
  }
  const [a, b, operate] = [known(left)?.is, known(right)?.is, ARITHMETIC.get(operator)];
  if (typeof a === 'bigint' && operator === '*' && Math.abs(Number(b)) === 1) {
    return primitive(a * BigInt(Number(b)), span);
  }
  return typeof a === 'number' && typeof b === 'number' && operate ? primitive(operate(a, b), span) : opaque(span);
}

export function areEqual(left: Value, right: Value, isLoose = false): boolean | undefined {
  const answers = optionsOf(left).flatMap((a) =>
    optionsOf(right).map((b) => {
      const [x, y] = [known(a), known(b)];
      if (a.kind === 'opaque' || b.kind === 'opaque') return undefined;
      if (a.kind === 'text' && b.kind === 'text' && !(x && y)) return undefined;
      if (!x || !y) return a === b;
      if (!isLoose || typeof x.is === typeof y.is) return x.is === y.is;
      return x.is == null || y.is == null ? x.is == null && y.is == null : undefined;
    }),
  );
  return answers.every((answer) => answer === answers[0]) ? answers[0] : undefined;
}

export function typeOf(value: Value, span: Span): Value {
  if (value.kind === 'opaque') return opaque(span);
  if (value.kind === 'text') return primitive('string', span);
  if (isCallable(value) || (value.kind === 'dict' && value.construct)) return primitive('function', span);
  return primitive(known(value) ? typeof known(value)?.is : 'object', span);
}

/** Joins values as a template does. Each character still knows its literal. */
export function concatenate(heap: Heap, parts: readonly Value[], span: Span): Text {
  const pieces = parts.flatMap(piecesOf);
  heap.spend(pieces.reduce((steps, { value }) => steps + 1 + value.length / CHARACTERS_PER_STEP, 0));
  return { kind: 'text', span, pieces };
}

function piecesOf(value: Value): readonly Piece[] {
  if (value.kind === 'text') return value.pieces;
  if (known(value)) return [{ value: keyOf(value) ?? '' }];
  const doubt = value.kind === 'opaque' ? value : opaque(value.span);
  const guess = likely(value);
  return guess.kind === 'text' ? [...guess.pieces, { value: '', doubt }] : [{ value: '…', doubt }];
}

import type { Span } from '../../project';
import { joinTexts } from '../../text';
import { dictOf, listOf, type Machine } from './machine';
import { asText, charged, percentFormatted } from './strings';
import { isNone, knownString, plain, primitiveOf, scalar, type Value } from './values';

const ARITHMETIC: Readonly<Record<string, (left: number, right: number) => number>> = {
  Add: (left, right) => left + right,
  Sub: (left, right) => left - right,
  Mult: (left, right) => left * right,
  Div: (left, right) => left / right,
  FloorDiv: (left, right) => Math.floor(left / right),
  Mod: (left, right) => left - right * Math.floor(left / right),
  Pow: (left, right) => left ** right,
  LShift: (left, right) => left * 2 ** right,
};

export function operate(machine: Machine, operator: string, one: Value, other: Value, span: Span): Value | undefined {
  const [left, right] = [plain(one), plain(other)];
  const [a, b] = [primitiveOf(left), primitiveOf(right)];
  if (typeof a === 'number' && typeof b === 'number') {
    const result = ARITHMETIC[operator]?.(a, b) ?? Number.NaN;
    const isFloat = operator === 'Div' || [left, right].some((each) => each.kind === 'scalar' && each.isFloat);
    return Math.abs(result) <= Number.MAX_SAFE_INTEGER ? { ...scalar(result, span), isFloat } : undefined;
  }
  if (operator === 'Mod' && left.kind === 'text') return charged(machine, percentFormatted(left, right));
  if (operator === 'Add' && (left.kind === 'text' || right.kind === 'text')) {
    const texts = [asText(left), asText(right)];
    // Paid for first, so that what is too long is never built.
    for (const text of texts) charged(machine, text);
    return joinTexts(span, texts);
  }
  if (operator === 'Add' && left.kind === 'list' && right.kind === 'list') {
    return listOf(machine, span, left.items.concat(right.items), left.doubt ?? right.doubt);
  }
  if (operator !== 'BitOr') return undefined;
  if (left.kind === 'dict' && right.kind === 'dict') {
    return dictOf(machine, span, [...left.members, ...right.members], left.doubt ?? right.doubt);
  }
  if (left.kind === 'dict' || right.kind === 'dict') return undefined;
  return { kind: 'foreign', span, name: 'typing.Union', params: [left, right] };
}

export function compare(operator: string, left: Value, right: Value): boolean | undefined {
  const negated = (result: boolean | undefined): boolean | undefined => (result === undefined ? result : !result);
  const [a, b] = [primitiveOf(left), primitiveOf(right)];
  switch (operator) {
    case 'Eq':
    case 'Is':
      return equal(left, right);
    case 'NotEq':
    case 'IsNot':
      return negated(equal(left, right));
    case 'In':
      return contains(right, left);
    case 'NotIn':
      return negated(contains(right, left));
    default:
      if (typeof a !== 'number' || typeof b !== 'number') return undefined;
      return a === b ? operator.endsWith('E') : a < b === operator.startsWith('Lt');
  }
}

function equal(left: Value, right: Value): boolean | undefined {
  const [a, b] = [primitiveOf(left), primitiveOf(right)];
  if (a !== undefined && b !== undefined) return a === b;
  if (!isNone(left) && !isNone(right)) return undefined;
  const other = isNone(left) ? right : left;
  const isUnsure = other.kind === 'unknown' || other.kind === 'foreign' || other.kind === 'text' || 'doubt' in other;
  return isUnsure && !('born' in other && !other.doubt) ? undefined : false;
}

function contains(container: Value, item: Value): boolean | undefined {
  const key = knownString(item);
  if (container.kind === 'text') return key === undefined ? undefined : knownString(container)?.includes(key);
  if (container.kind === 'dict' && key !== undefined) {
    const member = container.members.get(key);
    return member?.kind === 'unknown' || (!member && container.doubt) ? undefined : member !== undefined;
  }
  if (container.kind !== 'list' || container.doubt || container.items.length > 1000) return undefined;
  const matches = container.items.map((each) => equal(each, item));
  return matches.includes(true) || (matches.includes(undefined) ? undefined : false);
}

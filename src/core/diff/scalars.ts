import { attempt } from '../attempt';
import { isInteger, isNumeric, type Json } from '../document/json';
import { quote } from '../schema/describe';
import { plural } from '../words';
import { type Branch, hasValue, said } from './branches';
import { doubt, type Gap, tighterGap } from './gap';

type Side = 'lower' | 'upper';

interface Bound {
  readonly value: number | bigint;
  readonly isExclusive: boolean;
}

const KEYWORDS = { lower: ['minimum', 'exclusiveMinimum'], upper: ['maximum', 'exclusiveMaximum'] } as const;
const WORDS = { lower: ['at least', 'above'], upper: ['at most', 'below'] } as const;
const SIDES: readonly Side[] = ['lower', 'upper'];
/** A range of whole numbers up to this size is compared value by value. */
const MOST_COUNTED = 256;

/** What a number or a text that fits `own` may break in `other`. */
export function scalarGaps(own: Branch, other: Branch): Gap[] {
  if (own.kind !== 'string') {
    return [...SIDES.flatMap((side) => boundGaps(own, other, side)), ...multipleGaps(own, other)];
  }
  const lacking = (keyword: string): Json[] =>
    said(other, keyword).filter((each) => !said(own, keyword).includes(each));
  const [pattern, format] = [said(own, 'pattern')[0], said(own, 'format')[0]];
  return [
    ...countGaps('Length', 'character', countsOf(own, 'Length'), countsOf(other, 'Length')),
    ...lacking('pattern').map((each) =>
      pattern ? doubt('pattern') : tighterGap('pattern', undefined, `match ${quote(each)}`),
    ),
    ...lacking('format').map((each) =>
      tighterGap('format', format ? quote(format) : undefined, `have the format ${quote(each)}`),
    ),
  ];
}

function boundGaps(own: Branch, other: Branch, side: Side): Gap[] {
  const [mine, theirs] = [boundOf(own, side), boundOf(other, side)];
  if (!theirs || (mine && !isTighter(exactly(theirs, own, side), exactly(mine, own, side), side))) return [];
  const words = ({ value, isExclusive }: Bound): string => `be ${WORDS[side][Number(isExclusive)]} ${value}`;
  return [tighterGap(KEYWORDS[side][0], mine && words(mine), words(theirs))];
}

function boundOf({ parts }: Branch, side: Side): Bound | undefined {
  const [inclusive, exclusive] = KEYWORDS[side];
  // Draft 4 marks a bound as exclusive with `true` beside it.
  const bounds = parts.flatMap(({ [inclusive]: first, [exclusive]: second }) => [
    ...(isNumeric(first) ? [{ value: first, isExclusive: second === true }] : []),
    ...(isNumeric(second) ? [{ value: second, isExclusive: true }] : []),
  ]);
  return bounds.reduce<Bound | undefined>(
    (best, each) => (!best || isTighter(each, best, side) ? each : best),
    undefined,
  );
}

function isTighter(first: Bound, second: Bound, side: Side): boolean {
  const [low, high] = side === 'lower' ? [second.value, first.value] : [first.value, second.value];
  return low < high || (low <= high && first.isExclusive && !second.isExclusive);
}

/** Among whole numbers, "above 0" is "at least 1". */
function exactly(bound: Bound, { kind }: Branch, side: Side): Bound {
  if (kind !== 'integer') return bound;
  const { value, isExclusive } = bound;
  const whole = typeof value === 'bigint' ? value : BigInt(side === 'lower' ? Math.ceil(value) : Math.floor(value));
  const isOnIt = isExclusive && isInteger(value);
  return { value: isOnIt ? whole + (side === 'lower' ? 1n : -1n) : whole, isExclusive: false };
}

function multipleGaps(own: Branch, other: Branch): Gap[] {
  const steps = [...said(own, 'multipleOf'), ...(own.kind === 'integer' ? [1] : [])];
  return said(other, 'multipleOf')
    .filter((step) => !steps.some((mine) => isMultiple(mine, step)))
    .map((step) => tighterGap('multipleOf', undefined, `be a multiple of ${quote(step)}`));
}

function isMultiple(value: Json, step: Json): boolean {
  const times = Number(value) / Number(step);
  // Only what rounding can lose is forgiven: 0.3 is a multiple of 0.1, and 1 is none of 1e10.
  return Math.abs(times - Math.round(times)) <= 4 * Number.EPSILON * Math.abs(times);
}

export interface Counts {
  readonly least: number;
  readonly most: number;
}

/** From `minLength` and `maxLength`, and their like. */
export function countsOf(branch: Branch, what: 'Length' | 'Items' | 'Properties' | 'Contains'): Counts {
  const numbers = (keyword: string): number[] => said(branch, keyword).filter(isNumeric).map(Number);
  return { least: Math.max(0, ...numbers(`min${what}`)), most: Math.min(...numbers(`max${what}`)) };
}

export function countGaps(what: string, noun: string, own: Counts, other: Counts): Gap[] {
  const atLeast = ({ least }: Counts): string => `have at least ${plural(least, noun)}`;
  const atMost = ({ most }: Counts): string => `have at most ${plural(most, noun)}`;
  return [
    ...(other.least > own.least
      ? [tighterGap(`min${what}`, own.least > 0 ? atLeast(own) : undefined, atLeast(other))]
      : []),
    ...(other.most < own.most
      ? [tighterGap(`max${what}`, own.most < Infinity ? atMost(own) : undefined, atMost(other))]
      : []),
  ];
}

/** Whether a branch takes a scalar of its kind. Undefined when that rests on a format, or a pattern that is unsafe to run. */
export function takes(branch: Branch, value: Json): boolean | undefined {
  if (branch.values && !hasValue(branch.values, value)) return false;
  if (typeof value === 'string') {
    const { least, most } = countsOf(branch, 'Length');
    const { length } = Array.from(value);
    const verdicts = said(branch, 'pattern').map((pattern) => matches(pattern, value));
    if (length < least || length > most || verdicts.includes(false)) return false;
    return verdicts.includes(undefined) || said(branch, 'format').length > 0 ? undefined : true;
  }
  if (!isNumeric(value)) return true;
  const isInside = SIDES.every((side) => {
    const bound = boundOf(branch, side);
    return !bound || !isTighter(bound, { value, isExclusive: false }, side);
  });
  return isInside && said(branch, 'multipleOf').every((step) => isMultiple(value, step));
}

/** A pattern can hang, so it is run only if it repeats no group and little else, on a short text. */
export function matches(pattern: Json, text: string): boolean | undefined {
  if (typeof pattern !== 'string' || text.length > 64 || /\)[*+{]/.test(pattern)) return undefined;
  if ((pattern.match(/[*+{]/g)?.length ?? 0) > 4 || (pattern.match(/[?|]/g)?.length ?? 0) > 12) return undefined;
  return attempt(() => new RegExp(pattern, 'u').test(text));
}

/** Every whole number of a short range. */
export function countedValues(branch: Branch): number[] | undefined {
  const [least, most] = SIDES.map((side) => {
    const bound = branch.kind === 'integer' ? boundOf(branch, side) : undefined;
    return bound && Number(exactly(bound, branch, side).value);
  });
  if (least === undefined || most === undefined || !Number.isSafeInteger(most) || most - least > MOST_COUNTED) {
    return undefined;
  }
  return Array.from({ length: most - least + 1 }, (_, index) => least + index);
}

/** Whether no number or text lies within the limits of both. */
export function rangesAreApart(first: Branch, second: Branch): boolean {
  const both = { ...first, parts: [...first.parts, ...second.parts] };
  if (first.kind === 'string') return countsOf(both, 'Length').least > countsOf(both, 'Length').most;
  const [lower, upper] = SIDES.map((side) => boundOf(both, side));
  if (!lower || !upper) return false;
  return lower.value > upper.value || (lower.value >= upper.value && (lower.isExclusive || upper.isExclusive));
}

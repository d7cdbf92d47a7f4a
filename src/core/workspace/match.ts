import { succeeds } from '../attempt';
import { entriesOf, equalJson, isArray, isNumeric, isObject, type Json, type Path, valueAt } from '../document/json';
import { printJson } from '../document/print';
import type { CheckInput } from '../schema/check-input';
import { compilePattern } from '../schema/pattern';
import { listOf } from '../words';
import { pairUp } from './pairing';

// How a case or a mock says which values it means. A plain value means itself, and an object may have more members.

export interface Mismatch {
  readonly path: Path;
  readonly expected: Json;
  /** Absent when the argument was left out. */
  readonly actual?: Json;
}

/** Whether a user's pattern is found in a text. A pattern can hang, so `withPatterns` supplies it. */
export type PatternTest = (pattern: string, text: string) => boolean;

interface Matcher<Operand extends Json = Json> {
  /** What it takes, and an example. */
  readonly usage: string;
  takes(operand: Json): operand is Operand;
  accepts(operand: Operand, actual: Json | undefined, test: PatternTest): boolean;
  describe(operand: Operand): string;
}

const isAnything = (_operand: Json): _operand is Json => true;
const printed = (value: Json): string => printJson(value, { indent: '' });
const matcher = <Operand extends Json>(typed: Matcher<Operand>): Matcher => typed;

const MATCHERS: ReadonlyMap<string, Matcher> = new Map(
  Object.entries({
    $oneOf: matcher({
      usage: 'a list of acceptable values, such as { $oneOf: [a, b] }',
      takes: (operand): operand is readonly Json[] => isArray(operand) && operand.length > 0,
      accepts: (options, actual, test) => options.some((option) => matches(option, actual, test)),
      describe: (options) => listOf(options.map(describeExpectation), 'or'),
    }),
    $absent: matcher({
      usage: 'true, as in { $absent: true }',
      takes: (operand) => operand === true,
      accepts: (_, actual) => actual === undefined,
      describe: () => 'left out',
    }),
    $exactly: matcher({
      usage: 'any value',
      takes: isAnything,
      accepts: (value, actual) => equalJson(value, actual),
      describe: (value) => `exactly ${printed(value)}`,
    }),
    $contains: matcher({
      usage: 'a piece of a text, or an item of a list',
      takes: isAnything,
      accepts: (part, actual, test) =>
        isArray(actual)
          ? actual.some((item) => matches(part, item, test))
          : typeof actual === 'string' &&
            (typeof part === 'string' || isNumeric(part)) &&
            actual.toLowerCase().includes(String(part).toLowerCase()),
      describe: (part) => `anything with ${describeExpectation(part)}`,
    }),
    $matches: matcher({
      usage: 'a regular expression that JavaScript can read, as text',
      takes: isPattern,
      accepts: (pattern, actual, test) => typeof actual === 'string' && test(pattern, actual),
      describe: (pattern) => `text that matches /${pattern}/`,
    }),
    $min: matcher({
      usage: 'a number, as in { $min: 1, $max: 5 }',
      takes: isNumeric,
      accepts: (least, actual) => isNumeric(actual) && actual >= least,
      describe: (least) => `at least ${least}`,
    }),
    $max: matcher({
      usage: 'a number, as in { $min: 1, $max: 5 }',
      takes: isNumeric,
      accepts: (most, actual) => isNumeric(actual) && actual <= most,
      describe: (most) => `at most ${most}`,
    }),
    $anyOrder: matcher({
      usage: 'a list, such as { $anyOrder: [a, b] }',
      takes: isArray,
      accepts(items, actual, test) {
        if (!isArray(actual) || actual.length !== items.length) return false;
        const costs = items.map((item) => actual.map((given) => (matches(item, given, test) ? 0 : 1)));
        return pairUp(costs).every((column, row) => costs[row]?.[column] === 0);
      },
      describe: (items) => `[${items.map(describeExpectation).join(', ')}] in any order`,
    }),
  }),
);

function isPattern(operand: Json): operand is string {
  return typeof operand === 'string' && succeeds(() => compilePattern(operand));
}

/** The matchers that an object consists of, all of which must accept. Nothing for a plain value. */
function matchersIn(expected: Json): [Matcher, Json][] | undefined {
  const entries = entriesOf(expected);
  const found = entries.flatMap(([key, operand]): [Matcher, Json][] => {
    const known = MATCHERS.get(key);
    return known?.takes(operand) ? [[known, operand]] : [];
  });
  return found.length > 0 && found.length === entries.length ? found : undefined;
}

export const isMatcher = (expected: Json): boolean => matchersIn(expected) !== undefined;

/** Where a value falls short of an expectation. Objects may have more members than expected; lists may not. */
export function mismatchesOf(expected: Json, actual: Json | undefined, test: PatternTest, path: Path = []): Mismatch[] {
  const matchers = matchersIn(expected);
  const within = (key: string | number, member: Json): Mismatch[] =>
    mismatchesOf(member, valueAt(actual, [key]), test, [...path, key]);
  if (!matchers && isObject(expected) && isObject(actual)) {
    return entriesOf(expected).flatMap(([key, member]) => within(key, member));
  }
  if (isArray(expected) && isArray(actual) && expected.length === actual.length) {
    return expected.flatMap((item, index) => within(index, item));
  }
  const fits = matchers?.every(([each, operand]) => each.accepts(operand, actual, test)) ?? equalJson(expected, actual);
  return fits ? [] : [{ path, expected, ...(actual !== undefined && { actual }) }];
}

export function matches(expected: Json, actual: Json | undefined, test: PatternTest): boolean {
  return mismatchesOf(expected, actual, test).length === 0;
}

export class UncheckedPattern extends Error {}

/**
 * Runs a pure `judge`, has the checker try the patterns that it asked about, and runs it again with the answers.
 * Throws an `UncheckedPattern` if one missed the checker's deadline.
 */
export async function withPatterns<Verdict>(
  checkInput: CheckInput,
  judge: (test: PatternTest) => Verdict,
): Promise<Verdict> {
  const answers = new Map<string, boolean>();
  for (;;) {
    const asked = new Map<string, [string, string]>();
    const verdict = judge((...question) => {
      const key = JSON.stringify(question);
      if (!answers.has(key)) asked.set(key, question);
      return answers.get(key) ?? false;
    });
    if (asked.size === 0) return verdict;
    for (const [key, [pattern, text]] of asked) {
      const check = await checkInput({ pattern }, text);
      if (check.status === 'could-not-check') throw new UncheckedPattern(`Could not try /${pattern}/. ${check.reason}`);
      answers.set(key, check.status === 'valid');
    }
  }
}

/** How to mend the first matcher that is unknown or miswritten, which would be taken for data and never match. */
export function matcherFault(expected: Json): string | undefined {
  if (isArray(expected)) return expected.map(matcherFault).find(Boolean);
  const entries = entriesOf(expected);
  const hasArguments = entries.some(([key]) => !key.startsWith('$'));
  function faultOf([key, operand]: [string, Json]): string | undefined {
    if (!key.startsWith('$')) return matcherFault(operand);
    const known = MATCHERS.get(key);
    if (!known) {
      return `${key} is not a matcher. There are ${listOf([...MATCHERS.keys()])}. Data with such a key goes inside $exactly.`;
    }
    if (hasArguments || !known.takes(operand)) return `${key} stands in place of a value, and takes ${known.usage}.`;
    return key === '$exactly' ? undefined : matcherFault(operand);
  }
  return entries.map(faultOf).find(Boolean);
}

/** The expectation that a real value meets. Only a key that would be read as a matcher needs anything done. */
export function expectationFor<Value extends Json>(value: Value): Value | { $exactly: Json } {
  const entries = entriesOf(value);
  if (entries.some(([key]) => key.startsWith('$'))) return { $exactly: value };
  if (isArray(value)) return value.map(expectationFor) as Json as Value;
  if (!isObject(value)) return value;
  return Object.fromEntries(entries.map(([key, member]) => [key, expectationFor(member)])) as Json as Value;
}

export const ABSENT: Json = { $absent: true };

/** The acceptable values of an argument, be they one or several. */
export function optionsOf(expected: Json): readonly Json[] {
  const options = entriesOf(expected).length === 1 && valueAt(expected, ['$oneOf']);
  return isArray(options) && options.length > 0 ? options : [expected];
}

/** The reverse of `optionsOf`. With no options there is nothing to expect. */
export function anyOf(options: readonly Json[]): Json | undefined {
  return options.length > 1 ? { $oneOf: options } : options[0];
}

/** An expectation in words: `"cm" or left out`. */
export function describeExpectation(expected: Json): string {
  const parts = matchersIn(expected)?.map(([each, operand]) => each.describe(operand));
  return parts?.join(' and ') ?? printed(expected);
}

export function describeMismatch({ expected, actual }: Mismatch): { expected: string; actual: string } {
  return { expected: describeExpectation(expected), actual: actual === undefined ? 'left out' : printed(actual) };
}

/** `id: "T-7", status: "open" or "new"`. */
export function describeArguments(input: Json = {}): string {
  if (isMatcher(input)) return describeExpectation(input);
  return entriesOf(input)
    .map(([name, value]) => `${name}: ${describeExpectation(value)}`)
    .join(', ');
}

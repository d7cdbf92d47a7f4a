import { isArray, type Json, type JsonObject, valueAt } from './json';
import type { Scalar } from './notation';
import { writtenEntries, writtenNumber } from './spelling';

export interface PrintStyle {
  /** One level of indentation. Empty prints everything on one line. */
  readonly indent?: string;
  /** What starts each later line: the line break, and the indentation of the place being written to. */
  readonly newline?: string;
  /** On one line, whether a space follows commas and colons. */
  readonly spaced?: boolean;
}

/** For a syntax that has JSON's brackets and its own keys and scalars. */
interface Spellers {
  readonly key?: (key: string) => string;
  readonly scalar?: (scalar: Scalar) => string;
}

const INLINE_LIST_WIDTH = 60;

const jsonScalar = (scalar: Scalar): string => (typeof scalar === 'bigint' ? String(scalar) : JSON.stringify(scalar));

/**
 * Like `JSON.stringify`, but short lists of scalars stay on one line, and parsed values keep their key order
 * and the spelling of their numbers.
 */
export function printJson(value: Json, style: PrintStyle & Spellers = {}): string {
  const { indent = '  ', newline = '\n', spaced = true, key: printKey = jsonScalar, scalar = jsonScalar } = style;
  const space = spaced ? ' ' : '';

  function print(current: Json, lineStart: string): string {
    if (typeof current !== 'object' || current === null) return scalar(current);
    const inner = lineStart + indent;
    const member = (key: string | number, item: Json): string =>
      writtenNumber(current, key, item) ?? print(item, inner);

    if (isArray(current)) {
      const items = current.map((item, index) => member(index, item));
      const line = `[${items.join(`,${space}`)}]`;
      const isFlat = current.every((item) => typeof item !== 'object' || item === null);
      if (!indent || (isFlat && line.length <= INLINE_LIST_WIDTH)) return line;
      return `[${inner}${items.join(`,${inner}`)}${lineStart}]`;
    }

    const members = writtenEntries(current)
      .filter(([, item]) => item !== undefined)
      .map(([key, item]) => `${printKey(key)}:${space}${member(key, item)}`);
    if (members.length === 0) return '{}';
    if (!indent) return `{${space}${members.join(`,${space}`)}${space}}`;
    return `{${inner}${members.join(`,${inner}`)}${lineStart}}`;
  }

  return print(value, newline);
}

export function printCompact(value: Json): string {
  return printJson(value, { indent: '', spaced: false });
}

/** One member of a container on one line, or nothing when there is no such member. */
export function printMember(container: JsonObject | readonly Json[], key: string | number): string | undefined {
  const value = valueAt(container, [key]);
  return value === undefined ? undefined : (writtenNumber(container, key, value) ?? printJson(value, { indent: '' }));
}

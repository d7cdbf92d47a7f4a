import { type Json, numberOf, type Path } from '../../document/json';
import { TOO_DEEP } from '../../document/parse';
import { noteSpelling } from '../../document/spelling';
import { INPUT_LIMITS } from '../../input-limits';
import { formatCount } from '../../words';
import { TOO_LARGE_EXPANDED } from './decode';
import { type Parsed, type Syntax, TextFault } from './source';

/**
 * A value from YAML or JavaScript, with its place. Aliases and constants share their items, and each item knows how
 * large it would be if written out, so a text that doubles at every step is refused before anything is expanded.
 */
export interface Item {
  readonly value: Json;
  readonly offset: number;
  readonly size: number;
  readonly depth: number;
  /** A number as it was written, where that is also JSON. */
  readonly written?: string;
  readonly members?: ReadonlyMap<string, Item>;
  /** The items whose members were spread into this one. */
  readonly spreads?: readonly Item[];
}

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;
const MOST_COPIES = 500_000;
const MOST_MARKS = 2_000_000;

/** These parsers need about a kilobyte for each value, so a text within the size limit could still exhaust memory. */
export function checkDensity(text: string, syntax: Syntax): void {
  const mark = /[\n,[{]/g;
  for (let count = 1; mark.test(text); count++) {
    if (count <= MOST_MARKS) continue;
    const limit = `${formatCount(MOST_MARKS)} lines, commas and brackets`;
    throw new TextFault(`This passes the limit for ${syntax} of ${limit}. Save it as JSON.`, mark.lastIndex - 1);
  }
}

export function scalarItem(value: string | boolean | null, offset: number): Item {
  const size = String(value).length + 2;
  if (size > INPUT_LIMITS.bytes) throw new TextFault(TOO_LARGE_EXPANDED, offset);
  return { value, offset, size, depth: 0 };
}

export function numberItem(value: number, written: string, offset: number): Item {
  const exact = numberOf(written);
  if (typeof exact === 'bigint') return { value: exact, offset, size: written.length, depth: 0 };
  if (!Number.isFinite(value)) throw new TextFault(`JSON has no number ${written}.`, offset);
  const isRespelt = written !== String(value) && JSON_NUMBER.test(written);
  return { value, offset, size: written.length, depth: 0, ...(isRespelt && { written }) };
}

export function arrayItem(items: readonly Item[], offset: number): Item {
  const value = items.map((item) => item.value);
  for (const [index, item] of items.entries()) noteNumber(value, index, item);
  return containerItem(value, new Map(items.map((item, index) => [String(index), item])), offset);
}

export function objectItem(members: ReadonlyMap<string, Item>, offset: number): Item {
  const keys = [...members.keys()];
  const value = Object.fromEntries(Array.from(members, ([key, item]) => [key, item.value]));
  for (const [key, item] of members) noteNumber(value, key, item);
  if (keys.some((key) => /^\d/.test(key))) noteSpelling(value).keyOrder = keys;
  return containerItem(value, members, offset);
}

/** Spreads and merge keys copy members rather than share them, so one text may make only so many copies. */
export function memberCopier(): (item: Item) => [string, Item][] {
  let copies = 0;
  return ({ members = new Map<string, Item>(), offset }) => {
    copies += members.size;
    if (copies > MOST_COPIES) throw new TextFault(TOO_LARGE_EXPANDED, offset);
    return [...members];
  };
}

export function duplicateKey(key: string, offset: number): TextFault {
  return new TextFault(`The key ${JSON.stringify(key)} appears twice.`, offset);
}

export function tooDeep(offset: number): TextFault {
  return new TextFault(TOO_DEEP, offset);
}

export function fromItem(root: Item, syntax: Syntax): Parsed {
  function offsetOf(path: Path): number {
    let item = root;
    for (const key of path) {
      const member = item.members?.get(String(key));
      if (!member) break;
      item = member;
    }
    return item.offset;
  }
  return { value: root.value, syntax, offsetOf };
}

function containerItem(value: Json, members: ReadonlyMap<string, Item>, offset: number): Item {
  let size = 2;
  let depth = 1;
  for (const [key, member] of members) {
    size += key.length + member.size;
    depth = Math.max(depth, member.depth + 1);
  }
  if (size > INPUT_LIMITS.bytes) throw new TextFault(TOO_LARGE_EXPANDED, offset);
  if (depth > INPUT_LIMITS.depth) throw tooDeep(offset);
  return { value, offset, size, depth, members };
}

function noteNumber(container: object, key: string | number, { written }: Item): void {
  if (written !== undefined) (noteSpelling(container).numbers ??= new Map()).set(key, written);
}

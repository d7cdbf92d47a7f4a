import { EditError } from '../../document/edit';
import { isArray, type Json, numberOf, type Path } from '../../document/json';
import type { Notation } from '../../document/notation';
import { TOO_DEEP } from '../../document/parse';
import { rewrite } from '../../document/rewrite';
import { noteSpelling } from '../../document/spelling';
import type { Splice } from '../../document/splice';
import type { Slot, Span, Written } from '../../document/written';
import { INPUT_LIMITS } from '../../input-limits';
import { formatCount } from '../../words';
import { TOO_LARGE_EXPANDED } from './decode';
import { type Parsed, type Syntax, TextFault, type Unreadable } from './source';

/**
 * A value from YAML or JavaScript, with its place. Aliases and constants share their items, and each item knows how
 * large it would be if written out, so a text that doubles at every step is refused before anything is expanded.
 */
export interface Item extends Written {
  readonly size: number;
  readonly depth: number;
  /** A number as it was written, where that is also JSON. */
  readonly digits?: string;
  readonly slots?: readonly Member[];
  /** The items whose members were spread or merged into this one. */
  readonly spreads?: readonly Item[];
  /** What was misread at or below it. The paths start at this item. */
  readonly unread?: readonly Unreadable[];
}

export interface Member extends Slot {
  readonly written: Item;
}

type Container = Span & Pick<Item, 'isBlock' | 'spreads' | 'unread'>;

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

export function scalarItem(value: string | boolean | null, { start, end }: Span): Item {
  const size = String(value).length + 2;
  if (size > INPUT_LIMITS.bytes) throw new TextFault(TOO_LARGE_EXPANDED, start);
  return { value, start, end, size, depth: 0 };
}

export function numberItem(value: number, digits: string, { start, end }: Span): Item {
  const exact = numberOf(digits);
  const size = digits.length;
  if (typeof exact === 'bigint') return { value: exact, start, end, size, depth: 0 };
  if (!Number.isFinite(value)) throw new TextFault(`JSON has no number ${digits}.`, start);
  const isRespelt = digits !== String(value) && JSON_NUMBER.test(digits);
  return { value, start, end, size, depth: 0, ...(isRespelt && { digits }) };
}

export function arrayItem(slots: readonly Member[], container: Container): Item {
  return containerItem(
    slots.map(({ written }) => written.value),
    slots,
    container,
  );
}

export function objectItem(members: ReadonlyMap<string, Member>, container: Container): Item {
  const keys = [...members.keys()];
  const value = Object.fromEntries(Array.from(members, ([key, { written }]) => [key, written.value]));
  if (keys.some((key) => /^\d/.test(key))) noteSpelling(value).keyOrder = keys;
  return containerItem(value, [...members.values()], container);
}

/** Spreads and merge keys copy members rather than share them, so one text may make only so many copies. */
export function memberCopier(): (item: Item) => readonly Member[] {
  let copies = 0;
  return ({ slots = [], start }) => {
    copies += slots.length;
    if (copies > MOST_COPIES) throw new TextFault(TOO_LARGE_EXPANDED, start);
    return slots;
  };
}

export function tooDeep(offset: number): TextFault {
  return new TextFault(TOO_DEEP, offset);
}

export function memberOf({ value, slots }: Item, key: string | number): Member | undefined {
  return isArray(value) ? slots?.[Number(key)] : slots?.find((slot) => slot.key === String(key));
}

export function spanIn(root: Item, path: Path): Span {
  let slot: Member = { start: root.start, written: root };
  for (const key of path) {
    const member = memberOf(slot.written, key);
    if (!member) break;
    slot = member;
  }
  const { written, keyEnd, end = written.end } = slot;
  const start = keyEnd === undefined && end === written.end ? written.start : slot.start;
  if (!written.slots) return { start, end };
  if (keyEnd !== undefined) return { start, end: keyEnd };
  return { start, end: (written.isBlock && written.slots[0]?.keyEnd) || start + 1 };
}

/** The values of one text, which may share parts. */
export function fromItems(roots: readonly Item[], text: string, syntax: Syntax, notation: Notation): Parsed[] {
  let isMarked = false;
  function edit(root: Item, path: Path, value: Json): Splice[] {
    if (!isMarked) markShared(roots, new Set());
    isMarked = true;
    const item = path.reduce<Item | undefined>(
      (at, key) => (at && !at.isShared ? memberOf(at, key)?.written : undefined),
      root,
    );
    if (!item) throw new EditError('Other places use this value too.');
    return rewrite(text, item, value, notation);
  }
  return roots.map((root) => ({
    value: root.value,
    syntax,
    spanOf: (path) => spanIn(root, path),
    unread: root.unread ?? [],
    edit: (path, value) => edit(root, path, value),
  }));
}

function markShared(items: readonly Item[], seen: Set<Item>): void {
  for (const item of items) {
    if (seen.has(item)) Object.assign(item, { isShared: true });
    else markShared(item.slots?.map(({ written }) => written) ?? [], seen.add(item));
  }
}

function containerItem(value: Json & object, slots: readonly Member[], container: Container): Item {
  const { start, end, isBlock, spreads } = container;
  let { unread } = container;
  let size = 2;
  let depth = 1;
  for (const [index, { key = index, written }] of slots.entries()) {
    size += String(key).length + written.size;
    depth = Math.max(depth, written.depth + 1);
    if (written.digits !== undefined) (noteSpelling(value).numbers ??= new Map()).set(key, written.digits);
    if (!written.unread?.length) continue;
    const below = written.unread.map((each) => ({ ...each, path: [key, ...(each.path ?? [])] }));
    unread = [...(unread ?? []), ...below].slice(0, INPUT_LIMITS.tools);
  }
  if (size > INPUT_LIMITS.bytes) throw new TextFault(TOO_LARGE_EXPANDED, start);
  if (depth > INPUT_LIMITS.depth) throw tooDeep(start);
  return { value, start, end, size, depth, slots, isBlock, spreads, unread, isMerged: spreads !== undefined };
}

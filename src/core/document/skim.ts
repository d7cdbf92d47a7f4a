import { INPUT_LIMITS } from '../input-limits';
import { isArray, type Json, type JsonObject, numberOf, type Path, valueAt } from './json';
import { noteSpelling } from './spelling';
import type { Span } from './written';

export interface SkimmedJson {
  readonly value: Json;
  /** What `rangeOf` would give for the path. */
  readonly spanOf: (path: Path) => Span;
  /** From the start of a value to the start of the next thing outside it. */
  readonly stretchOf: (path: Path) => Span;
}

/** Every member and item of a text, as numbered slots. Slot 0 is the root, and a slot's children follow it. */
interface Outline {
  /** Where each member's key, or each item, starts. */
  readonly starts: number[];
  /** For each slot, the first one after all that it contains. */
  readonly nexts: number[];
  readonly keyCount: number;
  /** The slots that lead to an integer-like key or to an unusually written number. */
  readonly oddSlots: ReadonlySet<number>;
  readonly oddNumbers: ReadonlyMap<number, string>;
}

type ChildrenOf = (slot: number, container: Json | undefined) => ReadonlyMap<string, number>;

const SPACE = 0x20;
const QUOTE = 0x22;
const COMMA = 0x2c;
const MINUS = 0x2d;
const COLON = 0x3a;
const OPEN_BRACKET = 0x5b;
const BACKSLASH = 0x5c;
const CLOSE_BRACKET = 0x5d;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
const NUMBER = /[-+.\deE]+/y;
const WORD = /[-+.\w]+/y;
const COLON_AND_SPACE = /\s*:\s*/y;

const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39;

/**
 * Reads several times faster than `parseWithTree`, by leaving the value to `JSON.parse` and building no
 * tree. It gives nothing for a text that `parseWithTree` refuses, and only that can say why.
 */
export function skimJson(text: string): SkimmedJson | undefined {
  // First, since JSON.parse would build all of a text that is nested absurdly deep.
  const outline = outlineOf(text);
  if (!outline) return undefined;
  let value: Json;
  try {
    value = JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
  // JSON.parse drops the first of two equal keys in silence, which leaves the value with fewer than the text.
  if (outline.keyCount !== countKeys(value)) return undefined;

  const { starts } = outline;
  const childrenOf = childIndex(text, outline);
  if (typeof value === 'number') value = numberOf(text.trim());
  restoreSpelling(value, 0, outline, childrenOf);

  function follow(path: Path): { slot: number; start: number; valueStart: number; found?: Json } {
    let slot = 0;
    let found: Json | undefined = value;
    let hasKey = false;
    for (const key of path) {
      const child = childrenOf(slot, found).get(String(key));
      if (child === undefined) break;
      slot = child;
      hasKey = !isArray(found);
      found = (found as JsonObject)[key];
    }
    const start = starts[slot] ?? 0;
    return {
      slot,
      start,
      found,
      valueStart: hasKey ? endOfMatch(COLON_AND_SPACE, text, endOfString(text, start) + 1) : start,
    };
  }

  function spanOf(path: Path): Span {
    const { start, valueStart, found } = follow(path);
    if (typeof found === 'string') return { start, end: endOfString(text, valueStart) + 1 };
    if (typeof found !== 'object' || found === null) return { start, end: endOfMatch(WORD, text, valueStart) };
    return { start, end: (valueStart > start ? endOfString(text, start) : start) + 1 };
  }

  function stretchOf(path: Path): Span {
    const { slot, valueStart } = follow(path);
    return { start: valueStart, end: starts[outline?.nexts[slot] ?? -1] ?? text.length };
  }
  return { value, spanOf, stretchOf };
}

function endOfMatch(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

/** Reads a container's keys only when someone asks for them, and only once. */
function childIndex(text: string, { starts, nexts }: Outline): ChildrenOf {
  const indexes = new Map<number, Map<string, number>>();
  return (parent, container) => {
    let children = indexes.get(parent);
    if (children) return children;
    children = new Map();
    for (let slot = parent + 1; slot < (nexts[parent] ?? 0); slot = nexts[slot] ?? Infinity) {
      children.set(isArray(container) ? String(children.size) : stringAt(text, starts[slot] ?? 0), slot);
    }
    indexes.set(parent, children);
    return children;
  };
}

function restoreSpelling(container: Json | undefined, slot: number, outline: Outline, childrenOf: ChildrenOf): void {
  if (typeof container !== 'object' || container === null || !outline.oddSlots.has(slot)) return;
  const children = childrenOf(slot, container);
  for (const [key, child] of children) {
    const written = outline.oddNumbers.get(child);
    if (written) (container as Record<string, Json>)[key] = numberOf(written);
    if (written) (noteSpelling(container).numbers ??= new Map()).set(isArray(container) ? Number(key) : key, written);
    if (!isArray(container) && isDigit(key.charCodeAt(0))) noteSpelling(container).keyOrder ??= [...children.keys()];
    restoreSpelling(valueAt(container, [key]), child, outline, childrenOf);
  }
}

/** Right only for valid JSON. Gives nothing for a text that is nested too deeply, or closes what it never opened. */
function outlineOf(text: string): Outline | undefined {
  const starts: number[] = [];
  const nexts: number[] = [];
  const oddSlots = new Set<number>();
  const oddNumbers = new Map<number, string>();
  const open: number[] = [];
  let keyCount = 0;
  let depth = 0;
  let expectsSlot = true;

  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= SPACE) continue;
    const closes = code === CLOSE_BRACE || code === CLOSE_BRACKET;
    if (closes || code === COMMA) {
      if (!expectsSlot) nexts[open.pop() ?? 0] = starts.length;
      if (closes && --depth < 0) return undefined;
      expectsSlot = !closes;
      continue;
    }
    if (expectsSlot) {
      open.push(starts.length);
      starts.push(at);
      nexts.push(0);
      expectsSlot = false;
    }

    if (code === QUOTE) {
      at = endOfString(text, at);
    } else if (code === COLON) {
      keyCount++;
      if (isDigit(text.charCodeAt((starts.at(-1) ?? 0) + 1))) for (const slot of open) oddSlots.add(slot);
    } else if (code === OPEN_BRACE || code === OPEN_BRACKET) {
      if (++depth > INPUT_LIMITS.depth) return undefined;
      expectsSlot = true;
    } else if (code === MINUS || isDigit(code)) {
      NUMBER.lastIndex = at;
      const number = NUMBER.exec(text)?.[0] ?? '0';
      if (number.length > 15 || number !== String(Number(number))) {
        oddNumbers.set(starts.length - 1, number);
        for (const slot of open) oddSlots.add(slot);
      }
      at += number.length - 1;
    }
  }
  nexts[0] = starts.length;
  return { starts, nexts, keyCount, oddSlots, oddNumbers };
}

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); ; end = text.indexOf('"', end + 1)) {
    if (end < 0) return text.length;
    let backslashes = 0;
    while (text.charCodeAt(end - backslashes - 1) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return end;
  }
}

function stringAt(text: string, start: number): string {
  const end = endOfString(text, start);
  const inner = text.slice(start + 1, end);
  return inner.includes('\\') ? (JSON.parse(`"${inner}"`) as string) : inner;
}

function countKeys(value: Json | undefined): number {
  if (typeof value !== 'object' || value === null) return 0;
  let count = 0;
  if (isArray(value)) for (const item of value) count += countKeys(item);
  else for (const key in value) count += 1 + countKeys(value[key]);
  return count;
}

import { equalJson, isArray, type Json } from './json';
import { writtenEntries } from './spelling';

/** A stretch of a text, in UTF-16 offsets. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A value as it stands in a text, whatever the syntax. */
export interface Written extends Span {
  readonly value: Json;
  readonly slots?: readonly Slot[];
  /** It is laid out by indentation, with no brackets. */
  readonly isBlock?: boolean;
  /** Other places use it too, so that changing it would change them. */
  readonly isShared?: boolean;
  /** Some of its slots are merged in from elsewhere, so that none can be added or removed. */
  readonly isMerged?: boolean;
}

/** A list's item or an object's member, key included. */
export interface Slot {
  readonly key?: string;
  readonly start: number;
  readonly keyEnd?: number;
  /** Needed when the slot only names a value that is written elsewhere. */
  readonly end?: number;
  readonly written: Written;
}

export interface Entry {
  readonly key?: string;
  readonly value: Json;
}

/** What becomes of a slot: the entry that it will hold, unless it is removed, and the new entries that follow it. */
export interface Fate {
  readonly slot: Slot;
  entry?: Entry;
  readonly added: Entry[];
}

export interface Fates {
  readonly leading: readonly Entry[];
  readonly fates: readonly Fate[];
}

export const endOfSlot = ({ end, written }: Slot): number => end ?? written.end;

/** Matches a container's slots with its new entries. A new entry takes over a removed slot that stands in its place. */
export function fatesOf(slots: readonly Slot[], container: Json): Fates {
  const fates = slots.map((slot): Fate => ({ slot, added: [] }));
  const byKey = new Map(slots.map(({ key }, index) => [key, index]));
  const entries: Entry[] = isArray(container)
    ? container.map((value) => ({ value }))
    : writtenEntries(container).map(([key, value]) => ({ key, value }));
  const leading: Entry[] = [];
  let last = -1;

  function placeOf({ key, value }: Entry): number {
    if (key !== undefined) return byKey.get(key) ?? -1;
    return slots.findIndex(({ written }, index) => index > last && equalJson(written.value, value));
  }

  for (const entry of entries) {
    const index = placeOf(entry);
    const fate = fates[index];
    if (fate) [fate.entry, last] = [entry, index];
    else (fates[last]?.added ?? leading).push(entry);
  }
  for (const [index, fate] of fates.entries()) {
    const waiting = fates[index - 1]?.added ?? leading;
    if (fate.entry || waiting.length === 0) continue;
    fate.entry = waiting.shift();
    fate.added.push(...waiting.splice(0));
  }
  return { leading, fates };
}

import { entriesOf, type Json, type JsonObject } from './json';

/**
 * What a JavaScript value forgets about its text: where integer-like keys stood, and how numbers such as
 * 1.0 or 1e3 were written. The parser notes it for the few containers affected and the printer
 * reads it back, so any subtree that is passed on whole is printed exactly.
 */
export interface Spelling {
  keyOrder?: readonly string[];
  numbers?: Map<string | number, string>;
}

const spellings = new WeakMap<object, Spelling>();

export function spellingOf(container: object): Spelling | undefined {
  return spellings.get(container);
}

/** The note for a container, created on first use. */
export function noteSpelling(container: object): Spelling {
  const spelling = spellings.get(container) ?? {};
  spellings.set(container, spelling);
  return spelling;
}

/** How a member was written, if it is a number that JavaScript would print differently. */
export function writtenNumber(container: object, key: string | number, value: Json): string | undefined {
  const written = typeof value === 'number' ? spellingOf(container)?.numbers?.get(key) : undefined;
  return Number(written) === value ? written : undefined;
}

/** An object's members in the order they were written. */
export function writtenEntries(value: Json | undefined): [string, Json][] {
  const entries = entriesOf(value);
  const order = entries.length > 1 ? spellingOf(value as JsonObject)?.keyOrder : undefined;
  if (!order) return entries;
  const rank = new Map(order.map((key, index) => [key, index]));
  return entries.sort(([a], [b]) => (rank.get(a) ?? order.length) - (rank.get(b) ?? order.length));
}

/** Lets a changed copy of a container keep the spelling of the members that it did not change. */
export function inheritSpelling<T extends object>(copy: T, original: object): T {
  const spelling = spellingOf(original);
  if (spelling) spellings.set(copy, spelling);
  return copy;
}

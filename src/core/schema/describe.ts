import type { Json, Path } from '../document/json';
import { printCompact } from '../document/print';
import { clipped, listOf } from '../words';

const SHOWN_VALUES = 8;
const SHOWN_CHARACTERS = 80;

const TYPE_WORDS: ReadonlyMap<string, string> = new Map([
  ['string', 'text'],
  ['number', 'a number'],
  ['integer', 'a whole number'],
  ['boolean', 'true or false'],
  ['array', 'a list'],
  ['object', 'an object'],
]);

/** "text or null". */
export function describeTypes(types: readonly string[]): string {
  return listOf(
    [...new Set(types)].map((type) => TYPE_WORDS.get(type) ?? type),
    'or',
  );
}

/** A user's value as JSON, short enough for a message. */
export function quote(value: Json | undefined): string {
  return clipped(printCompact(value ?? null), SHOWN_CHARACTERS);
}

/** `"am" or "pm"`. */
export function describeValues(values: readonly Json[]): string {
  const shown = values.slice(0, SHOWN_VALUES).map(quote);
  return listOf(values.length > SHOWN_VALUES ? [...shown, `one of ${values.length - SHOWN_VALUES} more`] : shown, 'or');
}

/** "parcels[0].weight". */
export function describePath(path: Path): string {
  return path.map((key, index) => (typeof key === 'number' ? `[${key}]` : index === 0 ? key : `.${key}`)).join('');
}

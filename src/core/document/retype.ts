import { isArray, type Json, type JsonObject, type Path, toPointer, valueAt } from './json';
import { nodeAt } from './locate';
import { documentWith, type ParsedDocument, type Range } from './parse';
import { inheritSpelling } from './spelling';
import { replace, spliced } from './splice';

/** Where the string that made each document stands, since the next key will replace the same one. */
const lastTyped = new WeakMap<ParsedDocument, Range & { readonly pointer: string }>();

/**
 * Replaces one string with another, as every keystroke in the form does. That cannot break the JSON, so nothing is
 * parsed again, and the new value shares all the rest with the old. Gives nothing if no string is there.
 */
export function retype(document: ParsedDocument, path: Path, text: string): ParsedDocument | undefined {
  if (typeof valueAt(document.value, path) !== 'string') return undefined;
  const pointer = toPointer(path);
  const last = lastTyped.get(document);
  const range = last?.pointer === pointer ? last : nodeAt(document.tree, path);
  if (!range) return undefined;

  const literal = JSON.stringify(text);
  if (literal.length === range.length && document.text.startsWith(literal, range.offset)) return document;
  const next = documentWith(spliced(document.text, [replace(range, literal)]), withString(document.value, path, text));
  lastTyped.set(next, { pointer, offset: range.offset, length: literal.length });
  return next;
}

function withString(value: Json | undefined, [key, ...below]: Path, text: string): Json {
  if (key === undefined) return text;
  const container = value as JsonObject | readonly Json[];
  const member = withString(valueAt(container, [key]), below, text);
  const copy = isArray(container) ? container.with(Number(key), member) : { ...container, [key]: member };
  return inheritSpelling(copy, container);
}

import { closest } from '../closest';
import {
  asArray,
  asObject,
  asString,
  entriesOf,
  isArray,
  isObject,
  type Json,
  type JsonObject,
  type Path,
  valueAt,
} from '../document/json';
import { remove, set } from '../document/operations';
import { describePath, describeTypes, describeValues, quote } from '../schema/describe';
import { fitsType } from '../schema/keywords';
import { typesOf } from '../schema/walk';
import { safeFix, suggestion } from './fixes';
import type { Fix, Remark } from './rule';

/**
 * Checks a value against one of our own schemas in `core/claude`, which use only `type`, `enum`, `const`, `items`,
 * `properties`, `required` and `additionalProperties`. Ajv would need `eval`, and so a worker.
 */
export function checkShape(value: Json, shape: Json | undefined, path: Path): Remark[] {
  if (shape === false) {
    const fixes = [suggestion('Remove it', remove(path))];
    return [{ path, message: `The API does not take ${describePath(path)} here.`, fixes }];
  }
  if (!isObject(shape)) return [];

  const expected = unmetExpectation(value, shape);
  if (expected) {
    const message = `${describePath(path)} must be ${expected}, not ${quote(value)}.`;
    return [{ path, message, fixes: valueFixes(value, shape, path) }];
  }
  if (isArray(value)) return value.flatMap((item, index) => checkShape(item, shape.items, [...path, index]));
  if (!isObject(value)) return [];

  const missing = asArray(shape.required)
    .filter((key) => typeof key === 'string')
    .filter((key) => !Object.hasOwn(value, key))
    .map((key) => ({ path, message: `${describePath(path)} needs a ${key}.` }));
  const members = entriesOf(value).flatMap(([key, member]) =>
    checkShape(member, valueAt(shape.properties, [key]) ?? shape.additionalProperties, [...path, key]),
  );
  return [...missing, ...members];
}

function allowedValues(shape: JsonObject): readonly Json[] | undefined {
  return shape.const === undefined ? (isArray(shape.enum) ? shape.enum : undefined) : [shape.const];
}

function unmetExpectation(value: Json, shape: JsonObject): string | undefined {
  const allowed = allowedValues(shape);
  if (allowed && !allowed.includes(value)) return describeValues(allowed);
  const types = typesOf(shape);
  return types.length > 0 && !types.some((type) => fitsType(value, type)) ? describeTypes(types) : undefined;
}

function valueFixes(value: Json, shape: JsonObject, path: Path): Fix[] {
  if (value === null) return [(path.length === 1 ? safeFix : suggestion)('Remove it', remove(path))];
  const meant = unquoted(value);
  if (meant !== undefined && !unmetExpectation(meant, shape)) return [safeFix('Remove the quotes', set(path, meant))];
  if (shape.type === 'array' && !unmetExpectation(value, asObject(shape.items) ?? {})) {
    return [safeFix('Put it in a list', set(path, [value]))];
  }
  const words = (allowedValues(shape) ?? []).filter((word) => typeof word === 'string');
  const word = words.length === 1 ? words[0] : closest(asString(value) ?? '', words);
  return word ? [suggestion(`Use ${word}`, set(path, word))] : [];
}

/** The boolean or number that a text such as "true" or "5" spells. */
export function unquoted(value: Json | undefined): boolean | number | undefined {
  if (value === 'true' || value === 'false') return value === 'true';
  return typeof value === 'string' && /^-?\d{1,15}(\.\d+)?$/.test(value) ? Number(value) : undefined;
}

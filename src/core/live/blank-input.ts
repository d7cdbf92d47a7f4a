import { asArray, asObject, asString, entriesOf, isObject, type Json, type JsonObject } from '../document/json';
import { choicesOf } from '../schema/keywords';
import { resolveRef } from '../schema/refs';
import { typesOf } from '../schema/walk';

const MOST_STEPS = 12;
const MOST_VALUES = 500;

/** A schema with its reference followed, its `allOf` joined, and the first branch of its union that is not null. */
export function plainly(schema: Json | undefined, root: Json | undefined, seen = new Set<Json>()): JsonObject {
  if (!isObject(schema) || seen.has(schema)) return {};
  seen.add(schema);
  const branch = asArray(schema.anyOf ?? schema.oneOf).find((each) => asObject(each)?.type !== 'null');
  const parts = [resolveRef(root, schema.$ref), ...asArray(schema.allOf), branch].map((part) =>
    plainly(part, root, seen),
  );
  return [...parts, schema].reduce((joined, part) => ({
    ...joined,
    ...part,
    properties: { ...asObject(joined.properties), ...asObject(part.properties) },
    required: [...asArray(joined.required), ...asArray(part.required)],
  }));
}

export function typeOf(plain: JsonObject): string {
  return typesOf(plain).find((type) => type !== 'null') ?? (entriesOf(plain.properties).length > 0 ? 'object' : 'any');
}

/**
 * What a schema requires, with its own defaults and examples, and otherwise blank. It goes to a real tool, so unlike
 * Dry run's input it holds nothing made up.
 */
export function blankValue(start: Json | undefined, root: Json | undefined = start): Json {
  let count = 0;
  function blank(schema: Json | undefined, depth: number): Json {
    const plain = plainly(schema, root);
    const given = plain.default ?? asArray(plain.examples)[0] ?? choicesOf(plain)?.[0];
    if (given !== undefined) return given;
    if (depth > MOST_STEPS || ++count > MOST_VALUES) return null;
    switch (typeOf(plain)) {
      case 'object': {
        const required = new Set(asArray(plain.required).map(asString));
        const members = entriesOf(plain.properties).filter(([name]) => required.has(name));
        return Object.fromEntries(members.map(([name, member]) => [name, blank(member, depth + 1)]));
      }
      case 'array':
        return plain.items && depth < MOST_STEPS / 2 ? [blank(plain.items, depth + 1)] : [];
      case 'number':
      case 'integer':
        return plain.minimum ?? 0;
      case 'boolean':
        return false;
      default:
        return '';
    }
  }
  return blank(start, 0);
}

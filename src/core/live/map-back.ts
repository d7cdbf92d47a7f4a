import { mayBe } from '../authoring/instances';
import {
  asArray,
  asObject,
  entriesOf,
  equalJson,
  isArray,
  isObject,
  type Json,
  type JsonObject,
  valueAt,
} from '../document/json';
import { choicesOf } from '../schema/keywords';
import { resolveRef } from '../schema/refs';
import { formerNames } from '../schema/renames';

export interface MappedInput {
  readonly input: JsonObject;
  /** Such as `edits.before → oldText`, each once. */
  readonly renames: readonly string[];
}

/** Unions inside an `allOf` multiply. */
const MOST_FORMS = 200;
const MEMBER_KEYWORDS = ['properties', 'items', 'prefixItems', 'additionalProperties', 'patternProperties'];

/** Input that was written for an edited schema, under the names that the real one has. Values are never changed. */
export function mapBack(input: JsonObject, editedRoot: Json | undefined, realRoot: Json | undefined): MappedInput {
  const renames = new Set<string>();
  const [editedForms, realForms] = [formsIn(editedRoot), formsIn(realRoot)];

  function map(value: Json, editedSchema: Json | undefined, realSchema: Json | undefined, place: string): Json {
    if (typeof value !== 'object' || value === null) return value;
    const fits = (form: JsonObject): boolean => isArray(value) === ('items' in form || 'prefixItems' in form);
    const [ours, theirs] = [editedForms(editedSchema).filter(fits), realForms(realSchema).filter(fits)];
    const possible = ours.filter((form) => mayBe(value, form));
    const edited = closest(possible.length > 0 ? possible : ours, value);
    if (!edited) return value;
    const real = counterpart(edited, ours, theirs);
    if (!real) return value;

    if (isArray(value)) {
      return value.map((item, index) => map(item, itemSchema(edited, index), itemSchema(real, index), place));
    }
    const names = formerNames(asObject(real.properties) ?? {}, asObject(edited.properties) ?? {});
    const members = entriesOf(value);
    const given = new Set(members.map(([key]) => names.get(key) ?? key));
    // A model may send the old name beside the new one, and neither value may hide the other.
    if (given.size < members.length) names.clear();
    return Object.fromEntries(
      members.map(([key, member]) => {
        const name = names.get(key) ?? key;
        const here = valueAt(edited.properties, [key]) === undefined ? place : `${place}${key}.`;
        if (name !== key) renames.add(`${place}${key} → ${name}`);
        return [name, map(member, memberSchema(edited, key), memberSchema(real, name), here)];
      }),
    );
  }

  return { input: map(input, editedRoot, realRoot, '') as JsonObject, renames: [...renames] };
}

function itemSchema({ prefixItems, items }: JsonObject, index: number): Json | undefined {
  return asArray(prefixItems)[index] ?? (isArray(items) ? items[index] : items);
}

/** A user's pattern is not run here, so of several none is chosen. */
function memberSchema(
  { properties, patternProperties, additionalProperties }: JsonObject,
  key: string,
): Json | undefined {
  const [patterned, another] = entriesOf(patternProperties);
  return valueAt(properties, [key]) ?? asObject(additionalProperties) ?? (another ? undefined : patterned?.[1]);
}

/** The first of the forms that declare most of an object's keys. */
function closest(forms: readonly JsonObject[], object: Json | undefined): JsonObject | undefined {
  const declared = ({ properties }: JsonObject): number =>
    entriesOf(object).filter(([key]) => valueAt(properties, [key]) !== undefined).length;
  return forms.toSorted((a, b) => declared(b) - declared(a))[0];
}

/** The same branch of the real union: by a fixed value that tags it, or by its place, or by its keys. */
function counterpart(edited: JsonObject, ours: JsonObject[], theirs: JsonObject[]): JsonObject | undefined {
  const tagsOf = ({ properties }: JsonObject): Json[] =>
    entriesOf(properties).flatMap(([, schema]) => {
      const choices = choicesOf(asObject(schema) ?? {});
      return choices?.length === 1 ? choices : [];
    });
  const tags = tagsOf(edited);
  const [tagged, another] = tags.length > 0 ? theirs.filter((form) => equalJson(tagsOf(form), tags)) : [];
  if (tagged && !another) return tagged;
  return ours.length === theirs.length ? theirs[ours.indexOf(edited)] : closest(theirs, edited.properties);
}

/** The shapes that a schema allows a list or an object: one for each branch of its unions, with references followed. */
function formsIn(root: Json | undefined): (schema: Json | undefined) => JsonObject[] {
  const known = new Map<JsonObject, JsonObject[]>();

  function formsOf(schema: Json | undefined): JsonObject[] {
    if (!isObject(schema)) return [];
    const earlier = known.get(schema);
    if (earlier) return earlier;
    // A schema that contains itself adds nothing the second time.
    known.set(schema, []);
    const parts = [
      MEMBER_KEYWORDS.some((keyword) => keyword in schema) ? [schema] : [],
      ...[resolveRef(root, schema.$ref), ...asArray(schema.allOf)].map(formsOf),
      ...[schema.anyOf, schema.oneOf, [schema.then ?? null, schema.else ?? null]].map((union) =>
        asArray(union).flatMap(formsOf),
      ),
    ].filter((part) => part.length > 0);
    const forms = parts.length > 0 ? parts.reduce(combined) : [];
    known.set(schema, forms);
    return forms;
  }
  return formsOf;
}

function combined(forms: JsonObject[], others: JsonObject[]): JsonObject[] {
  return forms
    .flatMap((form) =>
      others.map((other) => ({
        ...form,
        ...other,
        properties: { ...asObject(form.properties), ...asObject(other.properties) },
        required: [...asArray(form.required), ...asArray(other.required)],
      })),
    )
    .slice(0, MOST_FORMS);
}

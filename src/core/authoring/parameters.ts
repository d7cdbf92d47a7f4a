import {
  asArray,
  asObject,
  entriesOf,
  isArray,
  isObject,
  type JsonObject,
  type Path,
  startsWith,
  valueAt,
} from '../document/json';
import { insert, type Operation, remove, rename, set } from '../document/operations';
import { refPath, toRef } from '../schema/refs';
import { SAME_VALUE_KEYWORDS, schemaNodes } from '../schema/walk';
import { uniqueName } from '../words';
import { instancesOf } from './instances';
import { setKeyword } from './members';

/** `objectPath` leads from the tool to the schema that has the parameter in its `properties`. */
function objectAt(tool: JsonObject, objectPath: Path): JsonObject {
  return asObject(valueAt(tool, objectPath)) ?? {};
}

export function setRequired(tool: JsonObject, objectPath: Path, name: string, isRequired: boolean): Operation[] {
  const { required } = objectAt(tool, objectPath);
  const path = [...objectPath, 'required'];
  const names = asArray(required);
  if (names.includes(name) === isRequired) return [];
  if (!isRequired) return [remove(names.length === 1 ? path : [...path, names.indexOf(name)])];
  return [
    isArray(required) ? insert([...path, names.length], name) : setKeyword(objectPath, 'required', { value: [name] }),
  ];
}

/** A name for a new parameter or field that no other has. */
export function freeParameterName(tool: JsonObject, objectPath: Path): string {
  const { properties } = objectAt(tool, objectPath);
  return uniqueName(
    objectPath.length === 1 ? 'parameter' : 'field',
    (name) => valueAt(properties, [name]) !== undefined,
  );
}

/** Adds a required string: most parameters are one. */
export function addParameter(tool: JsonObject, objectPath: Path, name: string): Operation[] {
  const schema = { type: 'string' };
  const add = isObject(objectAt(tool, objectPath).properties)
    ? set([...objectPath, 'properties', name], schema)
    : setKeyword(objectPath, 'properties', { value: { [name]: schema } });
  return [add, ...setRequired(tool, objectPath, name, true)];
}

export function removeParameter(tool: JsonObject, objectPath: Path, name: string): Operation[] {
  return [
    ...instancesOf(tool, objectAt(tool, objectPath)).map(({ path }) => remove([...path, name])),
    ...setRequired(tool, objectPath, name, false),
    remove([...objectPath, 'properties', name]),
  ];
}

/** Renames a parameter together with its mentions in `required`, in conditions, in references and in examples. */
export function renameParameter(tool: JsonObject, objectPath: Path, from: string, to: string): Operation[] {
  const object = objectAt(tool, objectPath);
  const renameIn = (holder: unknown, path: Path): Operation[] =>
    isObject(holder) && Object.hasOwn(holder, from) && !Object.hasOwn(holder, to) ? [rename([...path, from], to)] : [];
  const replaceIn = (list: unknown, path: Path): Operation[] => {
    const names = asArray(list);
    if (!names.includes(from)) return [];
    const entry = [...path, names.indexOf(from)];
    // A name may be required before any parameter has it, and must not be listed twice.
    return [names.includes(to) ? remove(entry) : set(entry, to)];
  };

  const sameObject = new Set([object]);
  const mentions: Operation[][] = [];
  for (const { schema, path, parent, keyword = '' } of schemaNodes(object, objectPath)) {
    if (parent && !(sameObject.has(parent.schema) && SAME_VALUE_KEYWORDS.has(keyword))) continue;
    sameObject.add(schema);
    mentions.unshift([
      ...replaceIn(schema.required, [...path, 'required']),
      ...entriesOf(schema.dependentRequired).flatMap(([key, names]) =>
        replaceIn(names, [...path, 'dependentRequired', key]),
      ),
      ...['dependentRequired', 'dependentSchemas', 'properties'].flatMap((key) =>
        renameIn(schema[key], [...path, key]),
      ),
    ]);
  }

  return [
    ...instancesOf(tool, object).flatMap(({ path, value }) => renameIn(value, path)),
    ...redirectReferences(tool, [...objectPath, 'properties', from], to),
    ...mentions.flat(),
  ];
}

/** Renames an entry of `$defs` or `definitions`, and every reference to it or into it. */
export function renameDefinition(tool: JsonObject, path: Path, to: string): Operation[] {
  return [...redirectReferences(tool, path, to), rename(path, to)];
}

/** Points the references into a renamed place at its new name. They go before the rename, as some may be inside it. */
export function redirectReferences(tool: JsonObject, renamed: Path, to: string): Operation[] {
  const inSchema = renamed.slice(1);
  return schemaNodes(tool.input_schema, ['input_schema']).flatMap(({ schema, path }) => {
    const target = refPath(schema.$ref);
    return target && startsWith(target, inSchema)
      ? [set([...path, '$ref'], toRef(target.with(inSchema.length - 1, to)))]
      : [];
  });
}

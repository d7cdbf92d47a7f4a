import { asArray, isArray, type Json, type Path } from '../document/json';
import { nodeAt } from '../document/locate';
import { insert, type Operation, remove, set } from '../document/operations';
import type { ParsedDocument } from '../document/parse';
import { writtenEntries } from '../document/spelling';
import { typesOf } from '../schema/walk';
import { constrainingPart, constraintsOf } from './constraints';
import { isNullSchema, isUnion, type Located, type Shape } from './parameter-shape';

const NULL = { type: 'null' };

/** Keywords that move in or out of a union keep their order and are written as they were. */
export function setNullable(document: ParsedDocument, shape: Shape, nullable: boolean): Operation[] {
  if (nullable === shape.nullable) return [];
  if (nullable) return allowNull(document, shape);
  const { outer, core } = shape;
  const nullDefault = outer.schema.default === null ? [remove([...outer.path, 'default'])] : [];
  return [...(core === outer ? forbidNull(outer) : unwrap(document, outer, core)), ...nullDefault];
}

const keysOf = ({ schema }: Located): string[] => writtenEntries(schema).map(([key]) => key);

function allowNull(document: ParsedDocument, { kind, outer }: Shape): Operation[] {
  const { schema, path } = outer;
  if (isUnion(kind)) return [insert([...path, kind, Infinity], NULL)];
  if (schema.type !== undefined && schema.enum === undefined && schema.const === undefined) {
    const typePath = [...path, 'type'];
    return [isArray(schema.type) ? insert([...typePath, Infinity], 'null') : set(typePath, [schema.type, 'null'])];
  }
  // A type list beside an enum is refused under strict, and a reference has no type to add to.
  const moved = constraintsOf(schema);
  const keys = keysOf(outer);
  const place = keys.findLastIndex((key) => moved.includes(key));
  return [
    set([...path, 'anyOf'], [constrainingPart(schema), NULL], keys.slice(0, place + 1)),
    ...moved.map((key) => copy(document, [...path, key], [...path, 'anyOf', 0, key], 2)),
    ...moved.filter((key) => key !== 'anyOf').map((key) => remove([...path, key])),
  ];
}

function forbidNull({ schema, path }: Located): Operation[] {
  const without = (keyword: string, isNull: (item: Json) => boolean): Operation[] =>
    asArray(schema[keyword])
      .flatMap((item, index) => (isNull(item) ? [remove([...path, keyword, index])] : []))
      .reverse();
  const [only = 'string', ...others] = typesOf(schema).filter((type) => type !== 'null');
  const isSingle = isArray(schema.type) && others.length === 0;
  return [
    ...(isSingle ? [set([...path, 'type'], only)] : without('type', (type) => type === 'null')),
    ...without('enum', (value) => value === null),
    ...without('anyOf', isNullSchema),
    ...without('oneOf', isNullSchema),
  ];
}

function unwrap(document: ParsedDocument, outer: Located, core: Located): Operation[] {
  const union = String(core.path.at(-2));
  const hoisted = keysOf(core).filter((key) => key === union || !Object.hasOwn(outer.schema, key));
  // Most schemas open with their type, and one that was wrapped around its description did.
  const leads = (key: string, index: number): boolean => key === 'type' && index === 0 && hoisted.length > 1;
  const operations = hoisted.map((key, index) => ({
    ...copy(document, [...core.path, key], [...outer.path, key], -2),
    after: leads(key, index) ? [] : [union, ...hoisted.slice(0, index)],
  }));
  return hoisted.includes(union) ? operations : [...operations, remove([...outer.path, union])];
}

/** Writes a value's own text in another place, `levels` of indentation deeper. */
function copy({ text, tree }: ParsedDocument, from: Path, to: Path, levels: number): Operation {
  const { offset = 0, length = 0 } = nodeAt(tree, from) ?? {};
  const step = (/\n([ \t]+)\S/.exec(text)?.[1] ?? '').repeat(Math.abs(levels));
  const [before, after] = levels > 0 ? ['\n', `\n${step}`] : [`\n${step}`, '\n'];
  return { op: 'set', path: to, text: text.slice(offset, offset + length).replaceAll(before, after) };
}

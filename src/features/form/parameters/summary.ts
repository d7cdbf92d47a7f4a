import { type Shape, shapeOf } from '../../../core/authoring/parameter-shape';
import { asArray, entriesOf, isObject, type Json } from '../../../core/document/json';
import { printCompact, printMember } from '../../../core/document/print';
import { refPath } from '../../../core/schema/refs';
import { typesOf } from '../../../core/schema/walk';

const GLANCE_ITEMS = 12;

export function kindName({ kind, core }: Shape): string {
  if (kind === 'mixed') {
    return (
      typesOf(core.schema)
        .filter((type) => type !== 'null')
        .join(' | ') || 'unknown'
    );
  }
  return kind;
}

/** The badge on a closed row. */
export function kindLabel(shape: Shape): string {
  const { schema } = shape.core;
  const name = schema.enum ? 'enum' : schema.const === undefined ? kindName(shape) : 'const';
  return shape.nullable && shape.kind !== 'null' ? `${name} | null` : name;
}

/** A few words on what a closed row holds. */
export function glanceAt({ kind, core: { schema } }: Shape): string {
  const list = (items: readonly string[]): string => items.slice(0, GLANCE_ITEMS).join(' · ');
  if (schema.enum) {
    return list(asArray(schema.enum).map((value) => (typeof value === 'string' ? value : printCompact(value))));
  }
  if (schema.const !== undefined) return printMember(schema, 'const') ?? '';
  switch (kind) {
    case '$ref':
      return String(refPath(schema.$ref)?.at(-1) ?? printMember(schema, '$ref'));
    case 'object':
      return list(entriesOf(schema.properties).map(([name]) => name));
    case 'array':
      return schema.items ? `of ${nameOf(schema.items)}` : '';
    case 'map':
      return `to ${nameOf(schema.additionalProperties)}`;
    case 'anyOf':
    case 'oneOf':
    case 'allOf':
      return list(asArray(schema[kind]).map(nameOf));
    default:
      return typeof schema.format === 'string' ? schema.format : '';
  }
}

function nameOf(schema: Json | undefined): string {
  if (!isObject(schema)) return 'any';
  const shape = shapeOf(schema, []);
  return shape.kind === '$ref' || schema.const !== undefined ? glanceAt(shape) : kindLabel(shape);
}

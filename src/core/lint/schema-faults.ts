import validators from 'virtual:metaschema';
import type { ErrorObject } from 'ajv';
import { entriesOf, fromPointer, isArray, isObject, type Json, type Path, rounded, valueAt } from '../document/json';
import { memoize } from '../memoize';
import { type SchemaNode, schemaNodes } from '../schema/walk';
import { groupByKeyword } from './context';
import type { ToolContext } from './rule';

/** One place at which a schema fails the 2020-12 metaschema. */
export interface SchemaFault {
  /** `type` and `old-draft` faults have rules of their own, which know how to mend them. */
  readonly kind: 'type' | 'old-draft' | 'other';
  /** The schema that holds the keyword at fault. */
  readonly node: SchemaNode;
  readonly keyword: string;
  readonly path: Path;
  readonly value: Json;
  readonly error: ErrorObject;
}

export const schemaFaults: (context: ToolContext) => readonly SchemaFault[] = memoize(
  ({ nodesByKeyword }: ToolContext) => faultsIn(nodesByKeyword),
);

function faultsIn(nodesByKeyword: ToolContext['nodesByKeyword']): SchemaFault[] {
  const faults: SchemaFault[] = [];
  nodesByKeyword.forEach((nodes, keyword) => {
    const validate = validators.get(keyword);
    nodes.forEach((node) => {
      const value = node.schema[keyword];
      if (!validate || value === undefined || validate(value) || !isChecked(node, keyword)) return;
      if (validate(rounded(value))) return;
      for (const error of tellingErrors(validate.errors ?? [])) faults.push(toFault(node, keyword, error));
    });
  });
  // The metaschema still looks inside this draft-07 keyword, which nothing else here does.
  const dependents = nodesByKeyword
    .get('dependencies')
    ?.flatMap(({ schema, path }) =>
      entriesOf(schema.dependencies).flatMap(([key, held]) => schemaNodes(held, [...path, 'dependencies', key])),
    );
  return dependents ? faults.concat(faultsIn(groupByKeyword(dependents))) : faults;
}

/** The root's type has a stricter rule of its own, and 2020-12 ignores whatever `additionalItems` holds. */
function isChecked(node: SchemaNode, keyword: string): boolean {
  if (node.path.length === 1) return keyword !== 'type';
  return node.keyword !== 'additionalItems' && (!node.parent || isChecked(node.parent, ''));
}

/** Ajv reports a fault again for each union around it. The first error at the deepest place says it. */
function tellingErrors(errors: readonly ErrorObject[]): ErrorObject[] {
  const byPointer = new Map<string, ErrorObject>();
  for (const error of errors) if (!byPointer.has(error.instancePath)) byPointer.set(error.instancePath, error);
  for (const pointer of byPointer.keys()) if (pointer) byPointer.delete(pointer.slice(0, pointer.lastIndexOf('/')));
  return [...byPointer.values()];
}

function toFault(node: SchemaNode, keyword: string, error: ErrorObject): SchemaFault {
  const held = node.schema[keyword];
  const steps = fromPointer(error.instancePath).map((key) => (isArray(held) ? Number(key) : key));
  const value = valueAt(held, steps) ?? null;
  return { kind: kindOf(keyword, held), node, keyword, path: [...node.path, keyword, ...steps], value, error };
}

function kindOf(keyword: string, value: Json | undefined): SchemaFault['kind'] {
  if (keyword === 'type' && !isObject(value)) return 'type';
  const takesNoFlag = keyword === 'required' || keyword === 'exclusiveMinimum' || keyword === 'exclusiveMaximum';
  const isOld = keyword === 'items' ? isArray(value) : takesNoFlag && typeof value === 'boolean';
  return isOld ? 'old-draft' : 'other';
}

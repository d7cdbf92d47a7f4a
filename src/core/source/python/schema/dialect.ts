import type { Json } from '../../../document/json';
import type { Span } from '../../project';
import { type Doubt, implied, type Traced, type TracedObject, tracedObject } from '../../traced';
import type { Machine } from '../run/machine';
import type { Class, Scope, Value } from '../run/values';

/** Every framework here gets its schemas from Pydantic, and tidies them in its own way. */
export interface Dialect {
  /** Whether a field gets a title made from its name. */
  readonly titlesFields?: boolean;
  /** Whether models and enums are written out where they are used, without their titles. */
  readonly inlines?: boolean;
  /** Whether the arguments get `additionalProperties: false`. */
  readonly isClosed?: boolean;
  /** Whether `Annotated[int, "words"]` describes a parameter. */
  readonly readsNotes?: boolean;
  /** Whether `x: str = None` loses its default. */
  readonly dropsIllTypedNone?: boolean;
  /** The type of a parameter that has no annotation. */
  readonly untyped?: 'string';
}

/** The making of one schema. */
export interface Draft {
  readonly machine: Machine;
  readonly dialect: Dialect;
  /** Where the names in a quoted annotation are looked up. */
  readonly scope: Scope;
  readonly definitions: Map<string, { readonly source: unknown; schema?: TracedObject; isReferred?: boolean }>;
  /** Passed in, since a type may be a model, whose fields have types. */
  classSchema(draft: Draft, of: Class): TracedObject;
  typeSchema(draft: Draft, type: Value): TracedObject;
}

export function schemaOf(span: Span, keywords: Readonly<Record<string, Json | undefined>>): TracedObject {
  return tracedObject(
    span,
    Object.entries(keywords).map(([key, value]) => [key, value === undefined ? value : implied(value, span)]),
  );
}

/** An undefined member is left as it was. */
export function extended(schema: TracedObject, members: Readonly<Record<string, Traced | undefined>>): TracedObject {
  const added = tracedObject(schema.span, Object.entries(members)).members;
  return { ...schema, members: new Map([...schema.members, ...added]) };
}

export function without(schema: TracedObject, ...keys: string[]): TracedObject {
  return { ...schema, members: new Map([...schema.members].filter(([key]) => !keys.includes(key))) };
}

export function inDoubt(schema: TracedObject, doubt: Doubt | undefined): TracedObject {
  return { ...schema, doubt: schema.doubt ?? doubt };
}

export function listed(span: Span, items: readonly Traced[]): Traced {
  return { kind: 'list', span, items };
}

/** Refers to a named schema, or writes it out if the dialect does so and it does not contain itself. */
export function named(draft: Draft, name: string, source: unknown, span: Span, make: () => TracedObject): TracedObject {
  const known = draft.definitions.get(name);
  const reference = schemaOf(span, { $ref: `#/$defs/${name}` });
  if (known && known.source !== source) {
    return inDoubt(schemaOf(span, {}), { span, reason: `Two types are called ${name}, and Pydantic renames them.` });
  }
  const definition = known ?? { source };
  draft.definitions.set(name, definition);
  if (!known) definition.schema = make();
  if (draft.dialect.inlines && definition.schema && !definition.isReferred) return definition.schema;
  definition.isReferred = true;
  return reference;
}

export function withDefinitions({ definitions }: Draft, root: TracedObject): TracedObject {
  const referred = [...definitions].filter(([, { isReferred }]) => isReferred).toSorted(([a], [b]) => (a < b ? -1 : 1));
  if (referred.length === 0) return root;
  return extended(root, {
    $defs: tracedObject(
      root.span,
      referred.map(([name, { schema }]) => [name, schema]),
    ),
  });
}

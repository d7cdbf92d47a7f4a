import { isObject } from '../../../document/json';
import { isRefusal } from '../../edits';
import type { Span } from '../../project';
import {
  implied,
  type Reference,
  stringOf,
  type Text,
  type TracedObject,
  tracedObject,
  type Writer,
} from '../../traced';
import { dataOf } from '../data';
import { type Arguments, doubtOf, isNone, knownString, standardName, type Value } from '../run/values';
import { parameterCode } from '../write/hints';
import { referencesIn } from '../write/references';
import { annotationOf, fieldArguments, isNamed } from './annotations';
import { type Draft, extended, inDoubt, schemaOf } from './dialect';
import { admitsNull, withNotes } from './notes';

/** A parameter of a function, or a field of a class. */
export interface Field {
  readonly name: string;
  readonly span: Span;
  readonly type?: Value;
  readonly fallback?: Value;
  readonly isOptional?: boolean;
  readonly isParameter?: boolean;
  /** What a docstring says of it, which counts if nothing else describes it. */
  readonly doc?: Text;
  /** Makes the writer that gives it a description, from the calls to `Field` that it has. */
  readonly describer?: (calls: readonly Arguments[]) => Writer;
}

const BY_HAND = 'Changing a type hint may break the code that uses it, so this is left to you.';
const ADDED_BY_PYDANTIC = 'Pydantic adds this by itself, so no type hint removes it. The edit reaches only exports.';

interface Property {
  readonly key: string;
  readonly schema: TracedObject;
  readonly isRequired: boolean;
}

export function objectSchema(draft: Draft, span: Span, fields: readonly Field[]): TracedObject {
  const properties = fields.flatMap((field) => propertyOf(draft, field));
  const required = properties.filter(({ isRequired }) => isRequired).map(({ key }) => key);
  return extended(schemaOf(span, { type: 'object' }), {
    properties: tracedObject(
      span,
      properties.map(({ key, schema }) => [key, schema]),
    ),
    required: required.length > 0 ? implied(required, span) : undefined,
  });
}

function propertyOf(draft: Draft, field: Field): Property[] {
  const { machine, dialect, scope } = draft;
  const { span, fallback, isParameter } = field;
  const annotation = field.type && annotationOf(machine, field.type, scope);
  const { qualifiers = [], notes: given = [] } = annotation ?? {};
  if (qualifiers.includes('ClassVar') || isNamed(annotation?.type, /^(?:SkipJsonSchema|KW_ONLY)$/)) return [];

  const notes = fallback && fieldArguments(fallback) ? [...given, fallback] : given;
  const calls = notes.flatMap((note) => fieldArguments(note) ?? []);
  const option = (name: string): Value | undefined => calls.findLast(({ named }) => named.has(name))?.named.get(name);
  const bare = annotation ? draft.typeSchema(draft, annotation.type) : schemaOf(span, { type: dialect.untyped });
  let schema = withNotes(draft, bare, notes);

  const defaults = calls.flatMap(({ named, positional }) => named.get('default') ?? positional[0] ?? []);
  const stated = fallback && !fieldArguments(fallback) ? fallback : defaults.at(-1);
  const value = standardName(stated) === 'Ellipsis' ? undefined : stated;
  const isShown =
    standardName(value) !== 'MISSING' &&
    !(isParameter && dialect.dropsIllTypedNone && isNone(value) && !admitsNull(schema));
  if (value && isShown) schema = extended(schema, { default: dataOf(machine, value) });

  const alias = [option('validation_alias'), option('alias')].find((each) => each && !isNone(each));
  const key = knownString(alias) ?? field.name;
  if (alias && knownString(alias) === undefined) schema = inDoubt(schema, doubtOf(alias));

  const note = isParameter && dialect.readsNotes ? given.find((each) => each.kind === 'text') : undefined;
  const isDescribed =
    dialect.inlines && schema.members.get('description') === bare.members.get('description')
      ? false
      : schema.members.has('description');
  const words = note ?? field.doc;
  if (words && !isDescribed && (stringOf(words) !== '' || dialect.inlines)) {
    schema = extended(schema, { description: words });
  }
  const getsTitle = dialect.titlesFields && !schema.members.has('title') && !isReference(schema);
  if (getsTitle) {
    schema = extended(schema, { title: implied(annotation || !dialect.untyped ? titleOf(key) : key, span) });
  }

  const isOptional = qualifiers.includes('NotRequired') || (field.isOptional && !qualifiers.includes('Required'));
  const isRequired = !value && !option('default_factory') && !isOptional;
  const describe = field.describer?.(calls);
  const write: Writer = (change, edited) => {
    const removesTitle = change.value === undefined && change.path.join() === 'title';
    if (getsTitle && removesTitle) return { span, reason: ADDED_BY_PYDANTIC };
    return (
      describe?.(change, edited) ??
      (isObject(edited) ? { span, reason: BY_HAND, code: parameterCode(field.name, edited) } : undefined)
    );
  };
  const references: TracedObject['references'] = (path) => {
    if (path.join() !== 'description') return [];
    const site = calls.findLast(({ named }) => named.has('description'))?.site;
    const reword: Reference['reword'] = (_, words) => {
      const outcome = describe?.({ path, value: words }, undefined);
      return outcome && !isRefusal(outcome) ? outcome : undefined;
    };
    // A `Field` that stands as the default has the last word, and a note in the annotation cannot outdo it.
    const isOutdone = fallback && fieldArguments(fallback)?.named.has('description');
    return [...(site ? referencesIn(site, path) : []), ...(isOutdone ? [] : [{ span, reword }])];
  };
  return [{ key, isRequired, schema: { ...schema, span, write, references } }];
}

function isReference({ members }: TracedObject): boolean {
  const anyOf = members.get('anyOf');
  const [first, second, third] = anyOf?.kind === 'list' ? anyOf.items : [];
  const isNullable = first?.kind === 'object' && second?.kind === 'object' && !third && admitsNull(second);
  return members.has('$ref') || (isNullable && first.members.has('$ref'));
}

/** As Python's `str.title`, with spaces for underscores. */
function titleOf(key: string): string {
  const titled = key.replace(/\p{L}+/gu, (word) => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase());
  return titled.replaceAll('_', ' ').trim();
}

import { asString, isArray, valueAt } from '../../../document/json';
import { implied, jsonOf, type Traced, type TracedObject, tracedObject } from '../../traced';
import { dataOf } from '../data';
import { type Arguments, doubtOf, isNone, knownString, standardName, truthOf, type Value } from '../run/values';
import { fieldArguments } from './annotations';
import { type Draft, extended, inDoubt, listed, schemaOf, without } from './dialect';

const NUMBERS = {
  gt: 'exclusiveMinimum',
  ge: 'minimum',
  lt: 'exclusiveMaximum',
  le: 'maximum',
  multiple_of: 'multipleOf',
};
const lengths = (unit: string): Record<string, string> => ({
  min_length: `min${unit}`,
  max_length: `max${unit}`,
  min_items: `min${unit}`,
  max_items: `max${unit}`,
});
/** For each type, the keyword that an argument of `Field` becomes. */
const LIMITS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  integer: NUMBERS,
  number: NUMBERS,
  string: { ...lengths('Length'), pattern: 'pattern' },
  array: lengths('Items'),
  object: lengths('Properties'),
};
const LIMIT = /^(?:[gl][te]|multiple_of|m(?:in|ax)_(?:length|items)|pattern)$/;
/** Arguments that are read elsewhere, or leave no mark on a schema. */
const SILENT =
  /^(?:default|default_factory|(?:validation_|serialization_)?alias|alias_priority|strict|frozen|repr|exclude|exclude_if|validate_default|init|kw_only|compare|hash|metadata|allow_inf_nan|coerce_numbers_to_str|union_mode|fail_fast|strip_whitespace|to_lower|to_upper|required)$/;
const SILENT_NOTES = /^(?:(?:After|Before|Wrap)Validator|(?:Plain|Wrap)Serializer|Strict|SkipValidation|Doc|FailFast)$/;
const SINGLE_LIMITS = new Map(
  Object.entries({
    Gt: 'gt',
    Ge: 'ge',
    Lt: 'lt',
    Le: 'le',
    MultipleOf: 'multiple_of',
    MinLen: 'min_length',
    MaxLen: 'max_length',
  }),
);

/** Applies what `Annotated` holds beside a type. */
export function withNotes(draft: Draft, schema: TracedObject, notes: readonly Value[]): TracedObject {
  return notes.reduce((result, note) => withNote(draft, result, note), schema);
}

function withNote(draft: Draft, schema: TracedObject, note: Value): TracedObject {
  const name = standardName(note) ?? '';
  if (note.kind === 'text' || note.kind === 'scalar' || note.kind === 'dict' || SILENT_NOTES.test(name)) {
    const changesInput = note.kind === 'foreign' && note.args?.named.has('json_schema_input_type');
    return inDoubt(schema, changesInput ? doubtOf(note) : undefined);
  }
  const args = note.kind === 'foreign' ? note.args : undefined;
  const [first] = args?.positional ?? [];
  const limit = SINGLE_LIMITS.get(name);
  if (limit && first) return withLimit(schema, limit, dataOf(draft.machine, first));
  if (name === 'WithJsonSchema' && first?.kind === 'dict') {
    return merged(schemaOf(note.span, {}), dataOf(draft.machine, first));
  }
  const given = fieldArguments(note) ?? (/^(?:StringConstraints|Interval)$/.test(name) ? args : undefined);
  return given ? withField(draft, schema, given) : inDoubt(schema, doubtOf(note));
}

function withField(draft: Draft, schema: TracedObject, args: Arguments): TracedObject {
  let result = inDoubt(schema, args.doubt);
  for (const [name, value] of args.named) {
    if (isNone(value) || SILENT.test(name)) continue;
    const data = dataOf(draft.machine, value);
    if (LIMIT.test(name)) result = withLimit(result, name, data);
    else if (name === 'json_schema_extra') result = merged(result, data);
    else if (name === 'discriminator') result = discriminated(draft, result, value);
    else if (name === 'deprecated') {
      result = truthOf(value) ? extended(result, { deprecated: implied(true, value.span) }) : result;
    }
    // Pydantic passes on the arguments that it does not know, unless it is given `json_schema_extra`.
    else if (/^(?:description|title|examples)$/.test(name) || !args.named.has('json_schema_extra')) {
      result = extended(result, { [name]: data });
    }
  }
  return result;
}

export function merged(schema: TracedObject, extra: Traced): TracedObject {
  if (extra.kind === 'object') return inDoubt(extended(schema, Object.fromEntries(extra.members)), extra.doubt);
  return inDoubt(schema, { span: extra.span, reason: 'This changes the schema when the program runs.' });
}

/** The branches of a union, apart from null. */
function branchesOf(schema: TracedObject): { present: TracedObject[]; absent: TracedObject[] } {
  const anyOf = schema.members.get('anyOf');
  const all = anyOf?.kind === 'list' ? anyOf.items.filter((item) => item.kind === 'object') : [];
  return {
    present: all.filter((each) => typeOf(each) !== 'null'),
    absent: all.filter((each) => typeOf(each) === 'null'),
  };
}

export function typeOf(schema: TracedObject): string | undefined {
  const type = schema.members.get('type');
  return type && asString(jsonOf(type));
}

export function admitsNull(schema: TracedObject): boolean {
  const choices = schema.members.get('enum');
  const values = choices && jsonOf(choices);
  const isNarrow = ['type', 'anyOf', 'oneOf', '$ref', 'enum'].some((key) => schema.members.has(key));
  return (
    !isNarrow ||
    typeOf(schema) === 'null' ||
    branchesOf(schema).absent.length > 0 ||
    (isArray(values) && values.includes(null))
  );
}

function withLimit(schema: TracedObject, name: string, limit: Traced): TracedObject {
  const { present, absent } = branchesOf(schema);
  const [only] = present;
  if (only && present.length === 1) {
    return extended(schema, { anyOf: listed(schema.span, [withLimit(only, name, limit), ...absent]) });
  }
  const keyword = LIMITS[typeOf(schema) ?? '']?.[name];
  if (keyword) return extended(schema, { [keyword]: limit });
  return inDoubt(schema, { span: limit.span, reason: `How Pydantic writes \`${name}\` for this type is not known.` });
}

function discriminated(draft: Draft, schema: TracedObject, tag: Value): TracedObject {
  const { span } = tag;
  const { present, absent } = branchesOf(schema);
  const propertyName = knownString(tag);
  const mapping = present.flatMap(({ members }) => {
    const reference = members.get('$ref');
    const name = asString(reference && jsonOf(reference))?.slice('#/$defs/'.length) ?? '';
    const target = draft.definitions.get(name)?.schema;
    const field = valueAt(target && jsonOf(target), ['properties', propertyName ?? '']);
    const tags = valueAt(field, ['enum']) ?? [valueAt(field, ['const']) ?? null];
    return (isArray(tags) ? tags : []).map((each) => [asString(each), reference] as const);
  });
  if (present.length < 2 || propertyName === undefined || mapping.some(([key]) => key === undefined)) {
    return inDoubt(schema, { span, reason: 'How this discriminator is written out is not known.' });
  }
  const discriminator = extended(schemaOf(span, { propertyName }), {
    mapping: tracedObject(
      span,
      mapping.map(([key = '', reference]) => [key, reference]),
    ),
  });
  const choice = { oneOf: listed(span, present), discriminator };
  if (absent.length === 0) return extended(without(schema, 'anyOf'), choice);
  return extended(schema, { anyOf: listed(span, [extended(schemaOf(span, {}), choice), ...absent]) });
}

import { implied, type Text, type TracedObject } from '../../traced';
import { dataOf } from '../data';
import { cleanDoc } from '../docstring/text';
import { itemsOf } from '../run/containers';
import type { Machine } from '../run/machine';
import {
  type Class,
  classMember,
  doubtOf,
  foreignBases,
  inherits,
  isEnum,
  knownString,
  lineage,
  type Scope,
  standardName,
  truthOf,
  type Value,
} from '../run/values';
import { describeField } from '../write/descriptions';
import { type Dialect, type Draft, extended, inDoubt, schemaOf, withDefinitions } from './dialect';
import { type Field, objectSchema } from './fields';
import { merged } from './notes';
import { choiceSchema, typeSchema } from './types';

const KNOWN_BASES = /^(?:BaseModel|TypedDict|ABC|object)$/;
const SCHEMA_HOOKS = ['model_json_schema', '__get_pydantic_json_schema__', '__get_pydantic_core_schema__'];
/** Settings that change a schema in ways that are not followed. */
const UNREAD_SETTINGS =
  /^(?:alias_generator|use_attribute_docstrings|str_m(?:in|ax)_length|\w+_title_generator|json_schema_\w+_override)$/;

export function newDraft(machine: Machine, dialect: Dialect, scope: Scope): Draft {
  return { machine, dialect, scope, definitions: new Map(), classSchema, typeSchema };
}

/** As `Model.model_json_schema()`, in a dialect. */
export function modelSchema(machine: Machine, dialect: Dialect, of: Class): TracedObject {
  const draft = newDraft(machine, dialect, of.scope);
  const schema = classSchema(draft, of);
  const holdsItself = draft.definitions.has(of.name) && !dialect.inlines;
  return withDefinitions(draft, holdsItself ? schemaOf(of.span, { $ref: `#/$defs/${of.name}` }) : schema);
}

export function docOf(of: Class): Text | undefined {
  const doc = of.members.get('__doc__');
  return doc?.kind === 'text' ? cleanDoc(doc) : undefined;
}

function classSchema(outer: Draft, of: Class): TracedObject {
  const draft = { ...outer, scope: of.scope };
  const { span } = of;
  const body = isEnum(of) ? choiceSchema(draft, span, itemsOf(draft.machine, of).items, true) : recordSchema(draft, of);
  const title = body.members.get('title') ?? (draft.dialect.inlines ? undefined : implied(of.name, span));
  const hook = SCHEMA_HOOKS.map((name) => classMember(of, name)).find(Boolean);
  const doubt = hook && { span: hook.span, reason: `${of.name} makes its own schema when the program runs.` };
  return inDoubt(
    extended(body, { title, description: body.members.get('description') ?? docOf(of) }),
    of.doubt ?? doubt,
  );
}

function recordSchema(draft: Draft, of: Class): TracedObject {
  const { span } = of;
  const isRecord = inherits(of, /(?:BaseModel|TypedDict)$/) || lineage(of).some(({ isDataclass }) => isDataclass);
  const stranger = foreignBases(of).find((base) => !KNOWN_BASES.test(standardName(base) ?? '') && !isAbstract(base));
  if (!isRecord) {
    return inDoubt(
      schemaOf(span, {}),
      stranger ? doubtOf(stranger) : { span, reason: `${of.name} is not a kind of class that is read.` },
    );
  }
  let schema = inDoubt(objectSchema(draft, span, fieldsOf(of)), stranger && doubtOf(stranger));
  for (const [name, value] of settingsOf(of)) {
    const open = name === 'extra' ? knownString(value) : name === 'closed' && truthOf(value) ? 'forbid' : 'ignore';
    if (open === 'allow' || open === 'forbid') {
      schema = extended(schema, { additionalProperties: implied(open === 'allow', value.span) });
    } else if (open === undefined || UNREAD_SETTINGS.test(name)) {
      schema = inDoubt(schema, {
        span: value.span,
        reason: `The setting \`${name}\` changes the schema in a way that is not read.`,
      });
    } else if (name === 'extra_items') {
      const rest = typeSchema(draft, value);
      schema = extended(schema, {
        additionalProperties: rest.members.size > 0 || rest.doubt ? rest : implied(true, span),
      });
    } else if (name === 'title') schema = extended(schema, { title: dataOf(draft.machine, value) });
    else if (name === 'json_schema_extra') schema = merged(schema, dataOf(draft.machine, value));
  }
  return schema;
}

function isAbstract(base: Value): boolean {
  return base.kind === 'foreign' && base.name === 'abc.ABC';
}

export function fieldsOf(of: Class): Field[] {
  const fields = new Map<string, Field>();
  const isModel = inherits(of, /BaseModel$/);
  for (const each of lineage(of).toReversed()) {
    const total = each.keywords.get('total');
    for (const [name, { type, site }] of each.fields) {
      if (isModel && (name.startsWith('_') || name === 'model_config')) continue;
      const { script, node } = site ?? {};
      fields.set(name, {
        name,
        span: script && node ? script.spanOf(node) : each.span,
        type: type(),
        fallback: each.members.get(name),
        isOptional: total && truthOf(total) === false,
        describer: script && node && ((calls) => describeField({ script, node }, calls)),
      });
    }
  }
  return [...fields.values()];
}

function settingsOf(of: Class): Map<string, Value> {
  return new Map(
    lineage(of)
      .toReversed()
      .flatMap(({ members, keywords }): [string, Value][] => {
        const config = members.get('model_config') ?? members.get('Config') ?? members.get('__pydantic_config__');
        if (!config) return [...keywords];
        const isRead = (config.kind === 'dict' || config.kind === 'class') && !config.doubt;
        return isRead ? [...config.members, ...keywords] : [['extra', config]];
      }),
  );
}

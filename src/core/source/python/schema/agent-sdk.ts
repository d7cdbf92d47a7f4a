import { implied, type Traced, type TracedObject, tracedObject } from '../../traced';
import { dataOf } from '../data';
import type { Machine } from '../run/machine';
import {
  type Class,
  doubtOf,
  inherits,
  isNone,
  knownString,
  type Scope,
  standardName,
  type Value,
} from '../run/values';
import { annotate } from '../write/descriptions';
import { alternativesOf, annotationOf } from './annotations';
import { fieldsOf } from './classes';
import { extended, inDoubt, listed, schemaOf } from './dialect';

const TYPES = new Map(
  Object.entries({ str: 'string', int: 'integer', float: 'number', bool: 'boolean', list: 'array', dict: 'object' }),
);

/** The Agent SDK does without Pydantic: it takes a JSON Schema, a dict of types or a TypedDict. */
export function agentSchema(machine: Machine, input: Value, scope: Scope): Traced {
  const { span } = input;
  if (input.kind === 'class' && inherits(input, /TypedDict$/)) return typedDict(machine, input);
  if (input.kind !== 'dict') {
    return inDoubt(
      schemaOf(span, { type: 'object', properties: {} }),
      input.kind === 'class' ? undefined : doubtOf(input),
    );
  }
  if (knownString(input.members.get('type')) !== undefined && input.members.has('properties')) {
    return dataOf(machine, input);
  }
  const { script, node } = input.written ?? {};
  const properties = [...input.members].map(([key, type], index): [string, Traced] => {
    const written =
      node?.nodeType === 'Dict' && node.values.length === input.members.size ? node.values[index] : undefined;
    return [
      key,
      { ...typeSchema(machine, type, scope), write: script && written && annotate({ script, node: written }) },
    ];
  });
  const schema = extended(schemaOf(span, { type: 'object' }), {
    properties: tracedObject(span, properties),
    required: implied([...input.members.keys()], span),
  });
  return inDoubt(schema, input.doubt);
}

function typedDict(machine: Machine, of: Class): TracedObject {
  const { span, scope } = of;
  const fields = fieldsOf(of).flatMap(({ name, type, isOptional }) => {
    if (!type) return [];
    const { qualifiers } = annotationOf(machine, type, scope);
    const isRequired = qualifiers.includes('Required') || !(isOptional || qualifiers.includes('NotRequired'));
    const site = of.fields.get(name)?.site;
    const write = site && annotate({ script: site.script, node: site.node.annotation });
    return [{ name, isRequired, schema: { ...typeSchema(machine, type, scope), write } }];
  });
  const required = fields.filter(({ isRequired }) => isRequired).map(({ name }) => name);
  const schema = extended(schemaOf(span, { type: 'object' }), {
    properties: tracedObject(
      span,
      fields.map(({ name, schema }) => [name, schema]),
    ),
    required: required.length > 0 ? implied(required.toSorted(), span) : undefined,
  });
  const reason = 'On some versions of Python, the Agent SDK does not know a TypedDict from typing_extensions.';
  return inDoubt(schema, inherits(of, /^typing_extensions\./) ? { span, reason } : undefined);
}

function typeSchema(machine: Machine, value: Value, scope: Scope): TracedObject {
  const { type, notes } = annotationOf(machine, value, scope);
  return extended(bareSchema(machine, type, scope), { description: notes.find((note) => note.kind === 'text') });
}

function bareSchema(machine: Machine, type: Value, scope: Scope): TracedObject {
  const { span } = type;
  if (type.kind === 'class' && inherits(type, /TypedDict$/)) return typedDict(machine, type);
  const alternatives = alternativesOf(type);
  if (alternatives.length > 1) {
    const branches = alternatives.filter((each) => !isNone(each)).map((each) => typeSchema(machine, each, scope));
    return (branches.length === 1 && branches[0]) || extended(schemaOf(span, {}), { anyOf: listed(span, branches) });
  }
  const name = standardName(type);
  // Whatever else it is given, it calls a string.
  const schema = schemaOf(span, { type: TYPES.get(name?.toLowerCase() ?? '') ?? 'string' });
  const item = type.kind === 'foreign' && name?.toLowerCase() === 'list' ? type.params?.[0] : undefined;
  const isUnknown = type.kind === 'unknown' || (type.kind === 'foreign' && name === undefined);
  return inDoubt(
    extended(schema, { items: item && typeSchema(machine, item, scope) }),
    isUnknown ? doubtOf(type) : undefined,
  );
}

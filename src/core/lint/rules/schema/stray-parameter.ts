import { SOURCES } from '../../../claude/sources';
import { isObject, type Json, valueAt } from '../../../document/json';
import { remove, set } from '../../../document/operations';
import { KEYWORDS } from '../../../schema/keywords';
import { JSON_TYPES, type SchemaNode, typesOf } from '../../../schema/walk';
import { nameList } from '../../../words';
import { suggestion } from '../../fixes';
import type { Remark, ToolRule } from '../../rule';
import { toolTaking, toolWith } from '../examples';

/** These hold data, which may well have a type of its own. */
const NOT_A_PARAMETER = /^(x-|example$)/;
const city = { type: 'string' };

export const strayParameter: ToolRule = {
  id: 'stray-parameter',
  scope: 'tool',
  severity: 'warning',
  title: 'A parameter stands outside properties',
  reason:
    'A schema that stands beside "type" is an unknown keyword, and declares nothing. The API accepts it, but no input is checked against it.',
  source: SOURCES.claudeCode,
  examples: { bad: toolWith({ input_schema: { type: 'object', city } }), good: toolTaking({ city }) },
  check: ({ nodes }) => nodes.filter(({ schema, parent }) => !parent || schema.type === 'object').flatMap(remarksOn),
};

function remarksOn({ schema, path }: SchemaNode): Remark[] {
  const names = Object.keys(schema).filter(
    (key) => !KEYWORDS.has(key) && !NOT_A_PARAMETER.test(key) && isTyped(schema[key]),
  );
  const [first] = names;
  if (first === undefined) return [];
  const operations = names.flatMap((name) => [
    set([...path, 'properties', name], schema[name] ?? {}),
    remove([...path, name]),
  ]);
  const isFree = names.every((name) => valueAt(schema.properties, [name]) === undefined);
  return [
    {
      path: [...path, first],
      message: `${nameList(names)} must be inside properties to count as ${names.length > 1 ? 'parameters' : 'a parameter'}.`,
      fixes: isFree ? [suggestion('Move into properties', ...operations)] : [],
    },
  ];
}

function isTyped(value: Json | undefined): boolean {
  return isObject(value) && JSON_TYPES.some((type) => typesOf(value).includes(type));
}

import { SOURCES } from '../../../claude/sources';
import { asArray, equalJson, isArray, type Path, valueAt } from '../../../document/json';
import { remove, set } from '../../../document/operations';
import { describePath, describeTypes, quote } from '../../../schema/describe';
import { fitsType } from '../../../schema/keywords';
import { JSON_TYPES, type SchemaNode } from '../../../schema/walk';
import { unquoted } from '../../fixed-shapes';
import { safeFix, suggestion } from '../../fixes';
import type { Fix, ToolRule } from '../../rule';
import { type SchemaFault, schemaFaults } from '../../schema-faults';
import { toolTaking } from '../examples';

export const invalidSchema: ToolRule = {
  id: 'invalid-schema',
  scope: 'tool',
  severity: 'error',
  title: 'The schema is not valid JSON Schema',
  reason:
    'The API checks input_schema against the metaschema of draft 2020-12, whatever $schema says. Advice to write draft-07 is out of date, although most draft-07 schemas are valid 2020-12 too.',
  source: SOURCES.claudeCode,
  examples: {
    bad: toolTaking({ city: 'string', parcels: { type: 'integer', minimum: '1' } }, { required: 'city' }),
    good: toolTaking({ city: { type: 'string' }, parcels: { type: 'integer', minimum: 1 } }, { required: ['city'] }),
  },
  check: (context) =>
    schemaFaults(context)
      .filter((fault) => fault.kind === 'other')
      .map((fault) => ({ path: fault.path, message: complaint(fault), fixes: fixesFor(fault) })),
};

function complaint({ node, path, value, error }: SchemaFault): string {
  const subject = describePath(path.slice(node.path.length));
  switch (error.keyword) {
    case 'type': {
      const expected = expectsSchema(error)
        ? 'a schema such as {"type": "string"}'
        : describeTypes([error.params.type as string]);
      return `${subject} must be ${expected}, not ${quote(value)}.`;
    }
    case 'uniqueItems':
      return `${subject} lists ${quote(asArray(value)[error.params.i as number])} twice.`;
    case 'minItems':
      return `${subject} cannot be empty.`;
    case 'minimum':
      return `${subject} cannot be negative.`;
    case 'exclusiveMinimum':
      return `${subject} must be greater than 0.`;
    default:
      return `${subject} cannot be ${quote(value)}.`;
  }
}

function expectsSchema(error: SchemaFault['error']): boolean {
  return isArray(error.params.type);
}

function fixesFor({ node, keyword, path, value, error }: SchemaFault): Fix[] {
  const isWholeKeyword = path.length === node.path.length + 1;
  if (value === null && isWholeKeyword) return [safeFix('Remove it', remove(path))];
  if (error.keyword === 'uniqueItems') return [safeFix('Remove the repeat', set(path, [...new Set(asArray(value))]))];
  if (error.keyword === 'minItems') return [suggestion('Remove it', remove(path))];
  if (error.keyword !== 'type') return [];

  const meant = unquoted(value);
  if ([error.params.type as string].flat().some((type) => fitsType(meant, type))) {
    return [safeFix('Remove the quotes', set(path, meant ?? null))];
  }
  if (keyword === 'required' && isWholeKeyword && typeof value === 'string') return requiredAsText(node, path, value);
  if (keyword === 'properties' && isWholeKeyword && equalJson(value, [])) return [safeFix('Use {}', set(path, {}))];
  const name = String(path.at(-1));
  if (keyword === 'properties' && name === 'required' && isArray(value) && node.schema.required === undefined) {
    return [suggestion('Move it out of properties', set([...node.path, name], value), remove(path))];
  }
  const namesType = expectsSchema(error) && name !== 'type' && JSON_TYPES.some((type) => type === value);
  return namesType ? [safeFix('Make it a schema', set(path, { type: value }))] : [];
}

/** The text may be one name, several, or the flag of an older draft. */
function requiredAsText({ schema }: SchemaNode, path: Path, text: string): Fix[] {
  const isDeclared = (name: string): boolean => valueAt(schema.properties, [name]) !== undefined;
  const names = isDeclared(text) ? [text] : (text.match(/[^\s,"'[\]]+/g) ?? []);
  if (names.every(isDeclared)) return [safeFix('Put it in a list', set(path, [...new Set(names)]))];
  return /^(true|false)$/.test(text) ? [safeFix('Remove the quotes', set(path, text === 'true'))] : [];
}

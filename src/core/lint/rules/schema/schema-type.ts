import { STRICT_FORMATS } from '../../../claude/limits';
import { SOURCES } from '../../../claude/sources';
import { closest, isSameWord } from '../../../closest';
import { asString, isArray } from '../../../document/json';
import { remove, set } from '../../../document/operations';
import { quote } from '../../../schema/describe';
import { JSON_TYPES, type JsonType } from '../../../schema/walk';
import { listOf } from '../../../words';
import { safeFix, suggestion } from '../../fixes';
import type { Remark, ToolRule } from '../../rule';
import { type SchemaFault, schemaFaults } from '../../schema-faults';
import { toolTaking } from '../examples';

/** What other languages and providers call the seven types. */
const ALIASES: Readonly<Record<JsonType, readonly string[]>> = {
  string: ['str', 'text', 'char'],
  number: ['float', 'double', 'decimal', 'float32', 'float64'],
  integer: ['int', 'long', 'short', 'int32', 'int64', 'bigint'],
  boolean: ['bool'],
  array: ['list', 'tuple', 'arraylist'],
  object: ['dict', 'map', 'hashmap', 'record'],
  null: ['none', 'nil'],
};

export const schemaType: ToolRule = {
  id: 'schema-type',
  scope: 'tool',
  severity: 'error',
  title: 'A type does not exist in JSON Schema',
  reason: `JSON Schema has seven types, in lower case: ${listOf(JSON_TYPES)}. A date is a string with a format, and a value of any type has no type keyword.`,
  source: SOURCES.claudeCode,
  examples: { bad: toolTaking({ kg: { type: 'float' } }), good: toolTaking({ kg: { type: 'number' } }) },
  check: (context) =>
    schemaFaults(context)
      .filter((fault) => fault.kind === 'type')
      .map(remarkOn),
};

function remarkOn({ node, path, value }: SchemaFault): Remark {
  if (isArray(value) && path.at(-1) === 'type') {
    const fix =
      value.length > 0
        ? safeFix('Remove the repeat', set(path, [...new Set(value)]))
        : suggestion('Remove it', remove(path));
    return { path, message: 'A list of types needs at least one, and each only once.', fixes: [fix] };
  }
  const message = `${quote(value)} is not a JSON Schema type.`;
  const written = value === null ? 'null' : (asString(value)?.toLowerCase() ?? '');
  const alias = JSON_TYPES.find((type) => type === written || ALIASES[type].includes(written));
  const isAlone = path.at(-1) === 'type';
  // A lone null more often means "no type" than the type null.
  if (alias) {
    return {
      path,
      message,
      fixes: [(value === null && isAlone ? suggestion : safeFix)(`Use "${alias}"`, set(path, alias))],
    };
  }
  if (written === 'any' && isAlone) return { path, message, fixes: [safeFix('Remove the type', remove(path))] };

  const format = STRICT_FORMATS.find((known) => isSameWord(known, written));
  if (format) {
    const operations = [set(path, 'string'), set([...node.path, 'format'], format, ['type'])];
    return { path, message, fixes: [suggestion(`Use a string with the format ${format}`, ...operations)] };
  }
  const meant = closest(written, JSON_TYPES);
  if (meant) return { path, message, fixes: [suggestion(`Use "${meant}"`, set(path, meant))] };
  return { path, message: `${message} Use ${listOf(JSON_TYPES, 'or')}.` };
}

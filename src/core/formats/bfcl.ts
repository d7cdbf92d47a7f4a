import { legalToolName } from '../claude/names';
import { asObject, asString, type JsonObject } from '../document/json';
import { rewriteSchemas, withKeywords } from '../schema/rewrite';
import { adoptTool, withFields } from './adopt';
import type { ListFormat, Note } from './types';

/** The Python, Java and JavaScript types that the benchmark uses, in lower case. */
const TYPES: readonly [RegExp, string | undefined][] = [
  [/^(object|dict|hashmap|hashtable|map)$/, 'object'],
  [/^(array|tuple|list|set|arraylist|queue|stack)$/, 'array'],
  [/^(number|float|double)$/, 'number'],
  [/^(integer|int|long|short|byte|bigint)$/, 'integer'],
  [/^(string|str|char)$/, 'string'],
  [/^(boolean|bool)$/, 'boolean'],
  [/^(any|)$/, undefined],
];

/** The functions of the Berkeley Function-Calling Leaderboard. */
export const bfcl: ListFormat = {
  id: 'bfcl',
  label: 'BFCL',
  hasPlainFunctions: true,
  recognises: (tool) => asObject(tool.parameters)?.type === 'dict',
  readTool(tool, path, note) {
    const adopted = adoptTool(
      tool,
      path,
      {
        inside: asObject(tool.function) ? ['function'] : [],
        schema: ['parameters'],
        schemaIsOptional: true,
        rewriteSchema: (root) => rewriteSchemas(root, (schema) => withJsonType(withoutOptional(schema, note), note)),
      },
      note,
    );
    const name = asString(asObject(adopted.definition)?.name);
    if (!name || legalToolName(name) === name) return adopted;
    note('Dots in the name become underscores, since Claude takes no dots there.');
    return withFields(adopted, { name: legalToolName(name) });
  },
};

function withJsonType(schema: JsonObject, note: Note): JsonObject {
  const written = asString(schema.type);
  const match = written === undefined ? undefined : TYPES.find(([pattern]) => pattern.test(written.toLowerCase()));
  if (!match || match[1] === written) return schema;
  const [, type] = match;
  note(type ? `The type \`${written}\` becomes \`${type}\`.` : 'A parameter that takes any value has no `type`.');
  return withKeywords(schema, { type });
}

function withoutOptional(schema: JsonObject, note: Note): JsonObject {
  if (!('optional' in schema)) return schema;
  note('`optional` is dropped: `required` says the same.');
  return withKeywords(schema, { optional: undefined });
}

import { SOURCES } from '../../../claude/sources';
import { closest } from '../../../closest';
import { asArray, asObject, asString, entriesOf, isObject, type Json } from '../../../document/json';
import { remove, set } from '../../../document/operations';
import { quote } from '../../../schema/describe';
import { SAME_VALUE_KEYWORDS, type SchemaNode } from '../../../schema/walk';
import { nodesWith } from '../../context';
import { suggestion } from '../../fixes';
import { isDefinition } from '../../references';
import type { Remark, ToolRule } from '../../rule';
import { toolTaking } from '../examples';

const MAX_GUESSES = 20;
const properties = { address_id: { type: 'string' } };

export const requiredMissing: ToolRule = {
  id: 'required-missing',
  scope: 'tool',
  severity: 'warning',
  title: 'required names a parameter that is not declared',
  reason:
    'The API accepts this, but Claude must then send a parameter that it knows nothing about. If the object is closed, no input can be valid. It is usually left over from a rename.',
  alsoReads: 'input_schema',
  source: SOURCES.jsonSchema,
  examples: {
    bad: toolTaking(properties, { required: ['addressId'] }),
    good: toolTaking(properties, { required: ['address_id'] }),
  },
  check: (context) => nodesWith(context, 'required').flatMap((node) => checkList(node, asArray(node.schema.required))),
};

function checkList(node: SchemaNode, required: readonly Json[]): Remark[] {
  const own = asObject(node.schema.properties) ?? {};
  if (required.every((name) => typeof name !== 'string' || Object.hasOwn(own, name))) return [];
  const declared = declaredNames(node);
  if (!declared) return [];

  const unlisted = new Set(declared);
  for (const name of required) unlisted.delete(asString(name) ?? '');
  const missing = [...required.entries()].filter(([, name]) => typeof name === 'string' && !declared.has(name));
  return missing.map(([index, name], count) => {
    const path = [...node.path, 'required', index];
    const meant = count < MAX_GUESSES ? closest(name as string, unlisted) : undefined;
    const fixes = [suggestion('Remove it from required', remove(path))];
    if (meant) fixes.unshift(suggestion(`Use ${meant}`, set(path, meant)));
    return { path, message: `${quote(name)} is required, but no such parameter is declared.`, fixes };
  });
}

/** Every name declared for the value that a node describes, or nothing where they cannot all be seen. */
function declaredNames(node: SchemaNode): Set<string> | undefined {
  let top = node;
  while (top.parent && SAME_VALUE_KEYWORDS.has(top.keyword ?? '')) top = top.parent;
  // A definition may be one half of an allOf somewhere else.
  if (isDefinition(top) && top.schema.properties === undefined) return undefined;

  const names = new Set<string>();
  const parts = [top.schema];
  for (const part of parts) {
    const describesOthers = isObject(part.additionalProperties) && Object.keys(part.additionalProperties).length > 0;
    if (part.$ref !== undefined || part.patternProperties !== undefined || describesOthers) return undefined;
    for (const [name] of entriesOf(part.properties)) names.add(name);
    for (const keyword of SAME_VALUE_KEYWORDS) {
      for (const held of [part[keyword]].flat()) if (isObject(held)) parts.push(held);
    }
  }
  return names;
}

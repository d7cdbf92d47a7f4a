import { STRICT_KEYWORDS } from '../../../claude/limits';
import { SOURCES } from '../../../claude/sources';
import { asArray, equalJson, isArray, isObject, type Json } from '../../../document/json';
import { remove, rename } from '../../../document/operations';
import { ANNOTATIONS } from '../../../schema/keywords';
import { inlineRef } from '../../../schema/merge';
import type { SchemaNode } from '../../../schema/walk';
import { listOf } from '../../../words';
import { distribute, flattenUnion, mergeAllOf } from '../../combinators';
import { rewrite, sayInDescription, suggestion } from '../../fixes';
import type { Remark, ToolRule } from '../../rule';
import { contradict } from '../../strict/contradict';
import { isObjectSchema, strictNodes } from '../../strict/nodes';
import { sentenceFor } from '../../strict/sentences';
import { strictToolTaking } from '../examples';

const branches = [{ type: 'string' }, { type: 'integer' }];

export const strictComposition: ToolRule = {
  id: 'strict-composition',
  scope: 'tool',
  severity: 'error',
  title: 'A strict tool combines schemas in a way that strict refuses',
  reason:
    'Strict takes no oneOf and no not. An anyOf stands alone, with annotations only. The members of an allOf must agree, and when there are several, none may directly hold $ref, anyOf or allOf.',
  source: SOURCES.schemaRules,
  examples: {
    bad: strictToolTaking({
      depot: { oneOf: branches },
      slot: { type: 'string', anyOf: [{ const: 'am' }, { const: 'pm' }] },
    }),
    good: strictToolTaking({ depot: { anyOf: branches }, slot: { type: 'string', enum: ['am', 'pm'] } }),
  },
  check: (context) =>
    strictNodes(context).flatMap((node) => {
      const root = context.tool.input_schema;
      // At the root, root-combinator has already said that none of the three may stand.
      const combined = node.parent ? [checkOneOf(node), checkAnyOf(node, root), checkAllOf(node, root)] : [];
      return [...combined, checkNot(node)].filter((remark) => remark !== undefined);
    }),
};

function checkOneOf(node: SchemaNode): Remark | undefined {
  if (node.schema.oneOf === undefined) return undefined;
  const path = [...node.path, 'oneOf'];
  const fix = node.schema.anyOf
    ? sayInDescription(node, ['oneOf'], sentenceFor(node.schema, ['oneOf']))
    : suggestion('Use anyOf', rename(path, 'anyOf'));
  return { path, message: 'Strict tools cannot use oneOf.', fixes: [fix] };
}

function checkNot(node: SchemaNode): Remark | undefined {
  const { schema, keyword, parent } = node;
  if (schema.not === undefined) return undefined;
  // Generators write "may be left out" as a branch that nothing matches.
  const isDeadBranch = keyword === 'anyOf' && equalJson(schema.not, {}) && asArray(parent?.schema.anyOf).length > 1;
  const fix = isDeadBranch
    ? suggestion('Remove the branch', remove(node.path))
    : sayInDescription(node, ['not'], sentenceFor(schema, ['not']));
  return { path: [...node.path, 'not'], message: 'Strict tools cannot use not.', fixes: [fix] };
}

function checkAnyOf(node: SchemaNode, root: Json | undefined): Remark | undefined {
  const { schema } = node;
  if (!isArray(schema.anyOf)) return undefined;
  const beside = Object.keys(schema).filter(
    (keyword) =>
      STRICT_KEYWORDS.has(keyword) && !ANNOTATIONS.has(keyword) && !/^(anyOf|\$defs|definitions)$/.test(keyword),
  );
  if (beside.length === 0) return undefined;

  const flat = schema.properties === undefined ? undefined : flattenUnion(schema, 'anyOf', root);
  const next = flat ?? distribute(schema, beside, root);
  const refused = beside.filter((keyword) => keyword === 'type' || keyword === 'properties');
  const remark = {
    path: [...node.path, 'anyOf'],
    fixes: next ? [suggestion(flat ? 'Merge the branches' : 'Move it into the branches', ...rewrite(node, next))] : [],
  };
  return refused.length > 0
    ? { ...remark, message: `Strict tools cannot have anyOf beside ${listOf(refused)}.` }
    : { ...remark, message: `Strict may refuse anyOf beside ${listOf(beside)}.`, severity: 'warning' };
}

function checkAllOf(node: SchemaNode, root: Json | undefined): Remark | undefined {
  const { schema } = node;
  if (!isArray(schema.allOf)) return undefined;
  const members = schema.allOf.filter(isObject);
  const merged = mergeAllOf(schema, root);
  const path = [...node.path, 'allOf'];
  const fixes = merged ? [suggestion('Merge the members', ...rewrite(node, merged))] : [];

  const nested = ['$ref', 'anyOf', 'allOf'].find((keyword) => members.some((member) => keyword in member));
  if (nested && schema.allOf.length > 1) {
    return { path, message: `In a strict tool, an allOf of several members cannot hold ${nested} directly.`, fixes };
  }
  if (!nested && contradict([schema, ...members])) {
    return { path, message: 'The members of this allOf conflict, which strict refuses.' };
  }
  if (!merged && !nested) {
    return { path, message: 'Strict may be unable to merge the members of this allOf.', severity: 'warning' };
  }
  const objects = [schema, ...members.map((member) => inlineRef(member, root) ?? {})].filter(isObjectSchema);
  const hasOpenPart = [schema, ...members].some((part) => isObjectSchema(part) && part.additionalProperties !== false);
  if (!hasOpenPart && objects.every((part) => equalJson(part.properties, objects[0]?.properties))) return undefined;
  const message = 'Strict closes each object of this allOf, and each then shuts out the properties of the others.';
  return { path, message, severity: 'warning', fixes };
}

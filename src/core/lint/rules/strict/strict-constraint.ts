import { STRICT_REFUSED_CONSTRAINTS } from '../../../claude/limits';
import { SOURCES } from '../../../claude/sources';
import { isArray, isObject } from '../../../document/json';
import { type Operation, set } from '../../../document/operations';
import { distinct } from '../../../schema/merge';
import type { SchemaNode } from '../../../schema/walk';
import { sayInDescription } from '../../fixes';
import type { Remark, ToolRule } from '../../rule';
import { strictNodes } from '../../strict/nodes';
import { sentenceFor } from '../../strict/sentences';
import { strictToolTaking } from '../examples';

export const strictConstraint: ToolRule = {
  id: 'strict-constraint',
  scope: 'tool',
  severity: 'error',
  title: 'A strict tool has a constraint that strict refuses',
  reason:
    "Strict takes no numeric bounds, no minLength or maxLength, and no array constraint but minItems of 0 or 1. The SDK's tool helpers do not remove them, so strict with a Zod .min() is a 400. Say the limit in the description and check it in your own code.",
  source: SOURCES.schemaRules,
  examples: {
    bad: strictToolTaking({ parcels: { type: 'integer', minimum: 1, maximum: 20 } }),
    good: strictToolTaking({ parcels: { type: 'integer', description: 'From 1 to 20.' } }),
  },
  check: (context) => strictNodes(context).flatMap(remarksOn),
};

function remarksOn(node: SchemaNode): Remark[] {
  const { schema } = node;
  const isRefused = (keyword: string): boolean =>
    STRICT_REFUSED_CONSTRAINTS.has(keyword) && !(keyword === 'minItems' && Number(schema.minItems) <= 1);
  const refused = Object.keys(schema).filter(isRefused);
  if (refused.length === 0) return [];

  const fix = sayInDescription(node, refused, sentenceFor(schema, refused));
  const fixes = [{ ...fix, operations: [...fix.operations, ...tupleAsList(node)] }];
  return refused.map((keyword) => ({
    path: [...node.path, keyword],
    message: `Strict tools cannot use ${keyword === 'minItems' ? 'minItems above 1' : keyword}.`,
    fixes,
  }));
}

/** Once a tuple's places are gone, each item may be any of them. */
function tupleAsList({ schema, path }: SchemaNode): Operation[] {
  if (!isArray(schema.prefixItems)) return [];
  const all = [...schema.prefixItems, ...(isObject(schema.items) ? [schema.items] : [])];
  const kinds = distinct(all);
  return [set([...path, 'items'], kinds.length === 1 ? (kinds[0] ?? {}) : { anyOf: kinds })];
}

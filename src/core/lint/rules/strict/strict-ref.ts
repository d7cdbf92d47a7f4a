import { SOURCES } from '../../../claude/sources';
import { equalJson, type Json, type JsonObject, valueAt } from '../../../document/json';
import { type Operation, set } from '../../../document/operations';
import { inlineRef } from '../../../schema/merge';
import { toRef } from '../../../schema/refs';
import { type SchemaNode, SUBSCHEMA_KEYWORDS } from '../../../schema/walk';
import { uniqueName } from '../../../words';
import { deferredSuggestion, rewrite, suggestion } from '../../fixes';
import { circularReferences, isDefinition, type Reference, referencesOf } from '../../references';
import type { Remark, ToolContext, ToolRule } from '../../rule';
import { strictToolTaking } from '../examples';

const box = (inner: JsonObject): JsonObject => ({
  $defs: { box: { type: 'object', properties: { inner }, additionalProperties: false } },
});

export const strictRef: ToolRule = {
  id: 'strict-ref',
  scope: 'tool',
  severity: 'error',
  title: 'A strict tool has a reference that strict refuses',
  reason:
    'Strict takes references into $defs or definitions, as long as none leads back to itself. Models up to 5.5 accept "$ref": "#" outside $defs but fill it with empty or invalid values. Other targets are unpublished.',
  source: SOURCES.schemaRules,
  examples: {
    bad: strictToolTaking({ box: { $ref: '#/$defs/box' } }, box({ $ref: '#/$defs/box' })),
    good: strictToolTaking({ box: { $ref: '#/$defs/box' } }, box({ type: 'string' })),
  },
  check(context) {
    if (context.tool.strict !== true) return [];
    const circular = circularReferences(context);
    return referencesOf(context).flatMap((reference): Remark[] => {
      const { node, ref, kind } = reference;
      const path = [...node.path, '$ref'];
      if (ref === '#' && !isInDefinitions(node)) {
        return [{ path, message: 'Strict cannot fill a schema that contains itself.', severity: 'warning' }];
      }
      if (circular.has(reference)) {
        return [{ path, message: 'Strict tools cannot be recursive. Spell out the few levels that you need.' }];
      }
      if (kind !== 'local') return [];
      if (extendsItsTarget(node)) {
        const merged = inlineRef(node.schema, context.tool.input_schema);
        const fixes = merged ? [suggestion('Merge them', ...rewrite(node, merged))] : [];
        const message =
          'Strict closes this object and the one that it refers to, and each then shuts out the properties of the other.';
        return [{ path, message, severity: 'warning', fixes }];
      }
      if (/^#\/(\$defs|definitions)\/[^/]+$/.test(ref)) return [];
      const fixes =
        circular.size === 0 ? [deferredSuggestion('Copy it into $defs', () => hoist(reference, context))] : [];
      return [{ path, message: 'Strict may refuse a $ref that points outside $defs.', severity: 'warning', fixes }];
    });
  },
};

/** The root is an object of its own, even with nothing beside its `$ref`. */
function extendsItsTarget({ schema, parent }: SchemaNode): boolean {
  return !parent || ['properties', 'anyOf', 'oneOf', 'allOf'].some((keyword) => keyword in schema);
}

function isInDefinitions(node: SchemaNode): boolean {
  return isDefinition(node) || (node.parent !== undefined && isInDefinitions(node.parent));
}

function hoist({ node, ref, target = {} }: Reference, { tool }: ToolContext): Operation[] {
  const existing = (name: string): Json | undefined => valueAt(tool.input_schema, ['$defs', name]);
  const lastName = ref.match(/[A-Za-z_]\w*/g)?.findLast((step) => !SUBSCHEMA_KEYWORDS.has(step)) ?? 'shared';
  const name = uniqueName(
    lastName,
    (candidate) => existing(candidate) !== undefined && !equalJson(existing(candidate), target),
  );
  const copy = existing(name) === undefined ? [set(['input_schema', '$defs', name], target)] : [];
  return [...copy, set([...node.path, '$ref'], toRef(['$defs', name]))];
}

import { redirectReferences } from '../../../authoring/parameters';
import { SOURCES } from '../../../claude/sources';
import { asArray, isArray } from '../../../document/json';
import { insert, remove, rename, set } from '../../../document/operations';
import { quote } from '../../../schema/describe';
import { safeFix, suggestion } from '../../fixes';
import type { Remark, ToolContext, ToolRule } from '../../rule';
import { type SchemaFault, schemaFaults } from '../../schema-faults';
import { toolTaking } from '../examples';

export const oldDraft: ToolRule = {
  id: 'old-draft',
  scope: 'tool',
  severity: 'error',
  title: 'The schema uses an idiom of an older draft',
  reason:
    'Schemas are read as draft 2020-12, and a draft-07 label excuses nothing. In 2020-12 a tuple is prefixItems, an exclusive bound is a number, and required is a list on the parent object.',
  source: SOURCES.claudeCode,
  examples: {
    bad: toolTaking({
      kg: { type: 'number', minimum: 0, exclusiveMinimum: true, required: true },
      size: { type: 'array', items: [{ type: 'number' }, { type: 'number' }], additionalItems: false },
    }),
    good: toolTaking(
      {
        kg: { type: 'number', exclusiveMinimum: 0 },
        size: { type: 'array', prefixItems: [{ type: 'number' }, { type: 'number' }], items: false },
      },
      { required: ['kg'] },
    ),
  },
  check: (context) =>
    schemaFaults(context)
      .filter((fault) => fault.kind === 'old-draft')
      .map((fault) =>
        (fault.keyword === 'items' ? tuple : fault.keyword === 'required' ? requiredFlag : boundFlag)(fault, context),
      ),
};

function tuple({ node, path, value }: SchemaFault, { tool, nodesByKeyword }: ToolContext): Remark {
  const message = 'items cannot be a list in draft 2020-12. A tuple is written with prefixItems.';
  if (node.schema.prefixItems !== undefined) return { path, message };
  const [first] = asArray(value);
  if (first === undefined) return { path, message, fixes: [suggestion('Remove it', remove(path))] };
  const renames = [
    { from: path, to: 'prefixItems' },
    ...('additionalItems' in node.schema ? [{ from: [...node.path, 'additionalItems'], to: 'items' }] : []),
  ];
  const redirects = nodesByKeyword.has('$ref')
    ? renames.flatMap(({ from, to }) => redirectReferences(tool, from, to))
    : [];
  const fixes = [safeFix('Use prefixItems', ...redirects, ...renames.map(({ from, to }) => rename(from, to)))];
  if (asArray(value).length === 1) fixes.push(suggestion('Apply it to every item', set(path, first)));
  return { path, message, fixes };
}

function requiredFlag({ node, path, value }: SchemaFault): Remark {
  const message = `required cannot be ${quote(value)}. It is a list of names on the object that holds the parameter.`;
  const { parent, key = '' } = node;
  if (!value || !parent || node.keyword !== 'properties' || asArray(parent.schema.required).includes(key)) {
    return { path, message, fixes: [safeFix('Remove it', remove(path))] };
  }
  const listPath = [...parent.path, 'required'];
  const list = parent.schema.required;
  // The parent's own flag has to go first.
  if (list !== undefined && !isArray(list)) return { path, message };
  const addition = list ? insert([...listPath, Infinity], key) : set(listPath, [key], ['properties']);
  return { path, message, fixes: [safeFix('Move it to the list', remove(path), addition)] };
}

function boundFlag({ node, keyword, path, value }: SchemaFault): Remark {
  const bound = keyword === 'exclusiveMinimum' ? 'minimum' : 'maximum';
  const message = `${keyword} is the bound itself in draft 2020-12, not a flag on ${bound}.`;
  const fix =
    value && node.schema[bound] !== undefined
      ? safeFix('Make it the bound', remove(path), rename([...node.path, bound], keyword))
      : safeFix('Remove it', remove(path));
  return { path, message, fixes: [fix] };
}

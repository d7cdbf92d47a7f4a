import { estimateTool } from '../budget/estimate';
import { asArray, asObject, asString, equalJson, type Json, type JsonObject, type Path } from '../document/json';
import { type Operation, remove } from '../document/operations';
import { modelContext, nodesWith, toolContext } from '../lint/context';
import type { ToolContext, ToolRule } from '../lint/rule';
import { unusedDefinition } from '../lint/rules/schema/unused-definition';
import { descriptionIndented } from '../lint/rules/wording/description-indented';
import { memoize } from '../memoize';
import type { SchemaNode } from '../schema/walk';

/** A kind of text that only costs tokens. */
export interface Saving {
  readonly id: string;
  readonly title: string;
  readonly detail: string;
  /** What Claude reads could mean something else afterwards, so the user sees a diff first. */
  readonly needsReview: boolean;
  /** The hint that reports it. Where that is switched off, the saving is not offered. */
  readonly rule?: string;
  /** They only set and remove members of objects. */
  operationsFor(context: ToolContext): readonly Operation[];
}

export const SAVINGS: readonly Saving[] = [
  {
    ...fixesOf(unusedDefinition),
    title: 'Remove unused definitions',
    detail: 'No parameter refers to them, so the tools accept the same input.',
    needsReview: false,
  },
  {
    ...fixesOf(descriptionIndented),
    title: 'Remove indentation from descriptions',
    detail: 'Only the margin that all lines share goes.',
    needsReview: true,
  },
  {
    id: 'generated-titles',
    title: 'Remove titles that repeat a name',
    detail: 'Generators write titles such as “Page Size” for page_size, which tell Claude nothing new.',
    needsReview: false,
    operationsFor: (context) => removals(context, 'title', (node) => repeatsName(node, context.name)),
  },
  {
    id: 'empty-keywords',
    title: 'Remove keywords that say nothing',
    detail: 'A $schema label, an empty required list or “keys are strings” changes no call.',
    needsReview: false,
    operationsFor: (context) => [
      ...removals(context, '$schema', (node) => !node.parent && isIdleLabel(node.schema.$schema, context)),
      ...removals(context, 'required', ({ schema }) => equalJson(schema.required, [])),
      ...removals(
        context,
        'propertyNames',
        ({ schema }) => equalJson(schema.propertyNames, { type: 'string' }) && !refersTo('propertyNames', context),
      ),
    ],
  },
  {
    id: 'generated-bounds',
    title: 'Remove generated defaults and bounds',
    detail: 'Generators add a default of null to optional parameters, and 16-digit bounds to integers.',
    needsReview: true,
    operationsFor: (context) => [
      ...removals(context, 'default', (node) => node.schema.default === null && isOptional(node)),
      ...removals(context, 'minimum', ({ schema }) => schema.minimum === Number.MIN_SAFE_INTEGER),
      ...removals(context, 'maximum', ({ schema }) => schema.maximum === Number.MAX_SAFE_INTEGER),
    ],
  },
];

export interface FoundSaving {
  readonly saving: Saving;
  readonly operations: readonly Operation[];
  /** The definition with this saving alone taken. */
  readonly after: JsonObject;
}

export const savingsIn: (tool: JsonObject) => readonly FoundSaving[] = memoize((tool: JsonObject) => {
  const context = toolContext(tool);
  if (!context.isCustom) return [];
  return SAVINGS.flatMap((saving) => {
    const operations = saving.operationsFor(context);
    return operations.length > 0 ? { saving, operations, after: withEdits(tool, operations) } : [];
  });
});

export function tokensSaved(tool: JsonObject, { after }: FoundSaving, model: string): number {
  return estimateTool(tool, model) - estimateTool(after, model);
}

function fixesOf(rule: ToolRule): Pick<Saving, 'id' | 'rule' | 'operationsFor'> {
  return {
    id: rule.id,
    rule: rule.id,
    operationsFor: (context) =>
      rule.check(context, modelContext()).flatMap(({ fixes }) => fixes?.[0]?.operations ?? []),
  };
}

function removals(context: ToolContext, keyword: string, isIdle: (node: SchemaNode) => boolean): Operation[] {
  return nodesWith(context, keyword)
    .filter(isIdle)
    .map(({ path }) => remove([...path, keyword]));
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');

/** FastMCP calls the whole input after its Python function, as in `searchArguments`. */
function repeatsName({ schema, parent, key }: SchemaNode, toolName: string): boolean {
  const title = asString(schema.title) ?? '';
  if (parent) return typeof key === 'string' && lettersOf(title) === lettersOf(key);
  return /^\w+Arguments$/.test(title) || lettersOf(title) === lettersOf(toolName);
}

/** Keywords that draft 7 and 2020-12 read differently, or that only one of them reads. */
const DRAFT_DEPENDENT =
  `additionalItems dependencies prefixItems dependentRequired dependentSchemas unevaluatedItems unevaluatedProperties
  minContains maxContains $id $anchor $dynamicRef`.split(/\s+/);

/** The API and MCP both take 2020-12 where there is no label. */
function isIdleLabel(label: Json | undefined, context: ToolContext): boolean {
  const draft = /^https?:\/\/json-schema\.org\/(draft\/2020-12|draft-07)\/schema#?$/.exec(asString(label) ?? '')?.[1];
  if (draft !== 'draft-07') return draft !== undefined;
  const constrainsBesideRef = ({ schema }: SchemaNode): boolean =>
    Object.keys(schema).some((keyword) => !['$ref', 'description', 'title', 'default'].includes(keyword));
  return (
    !DRAFT_DEPENDENT.some((keyword) => context.nodesByKeyword.has(keyword)) &&
    !nodesWith(context, 'items').some(({ schema }) => Array.isArray(schema.items)) &&
    !nodesWith(context, '$ref').some(constrainsBesideRef)
  );
}

function refersTo(keyword: string, context: ToolContext): boolean {
  return nodesWith(context, '$ref').some(({ schema }) => asString(schema.$ref)?.endsWith(`/${keyword}`));
}

function isOptional({ keyword, key, parent }: SchemaNode): boolean {
  return keyword === 'properties' && !asArray(parent?.schema.required).includes(key ?? '');
}

/** Sizing a saving needs only the value, and editing the text of every tool would take several times as long. */
function withEdits(tool: JsonObject, operations: readonly Operation[]): JsonObject {
  const copies = new Set<unknown>();
  type Holder = Record<Path[number], unknown>;
  function copyOf(value: unknown): Holder {
    if (copies.has(value)) return value as Holder;
    const copy = Array.isArray(value) ? [...value] : { ...asObject(value as Json) };
    copies.add(copy);
    return copy as Holder;
  }
  const root = copyOf(tool);
  for (const operation of operations) {
    let holder = root;
    for (const key of operation.path.slice(0, -1)) holder = holder[key] = copyOf(holder[key]);
    const key = operation.path.at(-1) ?? '';
    if ('value' in operation) holder[key] = operation.value;
    else delete holder[key];
  }
  return root as JsonObject;
}

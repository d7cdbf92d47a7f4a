import { asArray, asObject, asString, isObject, type JsonObject, type Path } from '../../../document/json';
import { memoize } from '../../../memoize';
import { resolveRef } from '../../../schema/refs';
import { type SchemaNode, typesOf } from '../../../schema/walk';
import type { ToolContext } from '../../rule';
import { usedNodes } from '../../used-definitions';

export interface Parameter {
  readonly name: string;
  readonly path: Path;
  readonly schema: JsonObject;
  /** Its schema, and the schemas that stand for it: a reference's target, branches, and a list's items. */
  readonly forms: readonly JsonObject[];
  /** The first description among its forms, or empty. */
  readonly description: string;
  readonly parent?: SchemaNode;
  readonly isTopLevel: boolean;
}

/** Properties under these keywords restate a parameter to constrain it. */
const CONDITIONS = new Set(['if', 'then', 'else', 'not', 'dependentSchemas']);
const LONGEST_READ = 2000;

/** A tool's named parameters, at every depth. An unused definition is to be removed, not described. */
export const parametersOf: (context: ToolContext) => readonly Parameter[] = memoize((context: ToolContext) => {
  const nodes = usedNodes(context);
  const root = nodes[0];
  const parameters: Parameter[] = [];
  for (const { schema, path, parent, keyword, key } of nodes) {
    if (keyword !== 'properties' || CONDITIONS.has(parent?.keyword ?? '')) continue;
    const forms = formsOf(schema, root?.schema);
    const described = asString(forms.find((form) => asString(form.description)?.trim())?.description);
    const description = described?.slice(0, LONGEST_READ) ?? '';
    parameters.push({ name: String(key), path, schema, forms, description, parent, isTopLevel: parent === root });
  }
  return parameters;
});

function formsOf(schema: JsonObject, root: JsonObject | undefined): JsonObject[] {
  const branches = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  if (!branches && !schema.items && !schema.$ref) return [schema];
  const near = [schema, ...asArray(branches)].flatMap((form) => [form, asObject(form)?.items]);
  const targets = near.map((form) => resolveRef(root, asObject(form)?.$ref));
  return [...near, ...targets].filter(isObject);
}

export function hasType({ forms }: Parameter, type: string): boolean {
  return forms.some((form) => form.type === type || typesOf(form).includes(type));
}

export function hasKeyword({ forms }: Parameter, keywords: readonly string[]): boolean {
  return forms.some((form) => keywords.some((keyword) => form[keyword] !== undefined && form[keyword] !== null));
}

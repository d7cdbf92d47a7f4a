import { betasFor } from '../claude/betas';
import { builtinOf } from '../claude/builtins';
import { HOSTS, type HostId, hostByVersion } from '../claude/hosts';
import { spellingOf } from '../claude/model-ids';
import { DEFAULT_MODEL, modelFacts, modelMeantBy } from '../claude/models';
import { isCustomTool } from '../claude/tool-fields';
import { asString, isObject, type Json, type JsonObject } from '../document/json';
import { memoize } from '../memoize';
import { type SchemaNode, schemaNodes } from '../schema/walk';
import type { ModelContext, RequestContext, ToolContext } from './rule';
import type { Subject, Target } from './target';

/** Stands in for a list item that is not an object, so that the tools after it keep their indexes. */
export const NOT_A_TOOL: ToolContext = { tool: {}, name: '', isCustom: false, nodes: [], nodesByKeyword: new Map() };

const prepare = memoize((tool: JsonObject): ToolContext => {
  const isCustom = isCustomTool(tool);
  const nodes = isCustom ? schemaNodes(tool.input_schema, ['input_schema']) : [];
  const name = asString(tool.name) ?? '';
  return { tool, name, isCustom, builtin: builtinOf(tool), nodes, nodesByKeyword: groupByKeyword(nodes) };
});

export function groupByKeyword(nodes: readonly SchemaNode[]): Map<string, SchemaNode[]> {
  const groups = new Map<string, SchemaNode[]>();
  nodes.forEach((node) => {
    for (const keyword in node.schema) {
      const group = groups.get(keyword);
      if (group) group.push(node);
      else groups.set(keyword, [node]);
    }
  });
  return groups;
}

export function nodesWith({ nodesByKeyword }: ToolContext, keyword: string): readonly SchemaNode[] {
  return nodesByKeyword.get(keyword) ?? NOT_A_TOOL.nodes;
}

export function toolContext(tool: Json | undefined): ToolContext {
  return isObject(tool) ? prepare(tool) : NOT_A_TOOL;
}

/** Without a host, it is the one whose id this is. */
export function modelContext(written: string = DEFAULT_MODEL, host?: HostId): ModelContext {
  const id = modelMeantBy(written) ?? written;
  return { id, written, facts: modelFacts(id), host: HOSTS[host ?? spellingOf(written).host ?? 'api'] };
}

export const modelOf: (target: Target) => ModelContext = memoize(({ model, host, request }: Target) =>
  modelContext(model, host ?? hostByVersion(request?.anthropic_version)),
);

/** "claude-opus-5 on Bedrock" */
export function describeTarget(target: Target): string {
  const { written, host } = modelOf(target);
  return `${written || 'any model'}${host.id === 'api' ? '' : ` on ${host.label}`}`;
}

export function requestContext(subjects: readonly Subject[], target: Target): RequestContext {
  const { model, request, addsBetas, tokenCeiling, together, isBatched = false } = target;
  const tools = subjects.map(({ definition }) => definition);
  const body: JsonObject = { model, ...request, ...(tools.length > 0 && { tools }) };
  return {
    body: addsBetas ? { ...body, betas: betasFor(body) } : body,
    tools: tools.map(toolContext),
    model: modelOf(target),
    isBatched,
    tokenCeiling,
    together,
  };
}

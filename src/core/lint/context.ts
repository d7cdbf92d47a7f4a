import { betasFor } from '../claude/betas';
import { builtinOf } from '../claude/builtins';
import { DEFAULT_MODEL, modelFacts } from '../claude/models';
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

export function modelContext(id: string = DEFAULT_MODEL): ModelContext {
  return { id, facts: modelFacts(id) };
}

export function requestContext(subjects: readonly Subject[], { model, request, addsBetas }: Target): RequestContext {
  const tools = subjects.map(({ definition }) => definition);
  const body: JsonObject = { model, ...request, ...(tools.length > 0 && { tools }) };
  return {
    body: addsBetas ? { ...body, betas: betasFor(body) } : body,
    tools: tools.map(toolContext),
    model: modelContext(model),
  };
}

import { applyOperations, EditError } from '../document/edit';
import { asObject, asString, isObject, type JsonObject } from '../document/json';
import type { Operation } from '../document/operations';
import { type JsonDocument, parseDocument } from '../document/parse';
import { memoize } from '../memoize';
import type { ToolEntry, Workspace } from './workspace';

const documents = new WeakMap<ToolEntry, JsonDocument>();

/** A tool's text, parsed once. */
export function documentOf(tool: ToolEntry): JsonDocument {
  const document = documents.get(tool) ?? parseDocument(tool.text);
  documents.set(tool, document);
  return document;
}

/** The tool with new text that has been parsed already. */
export function withDocument(tool: ToolEntry, document: JsonDocument): ToolEntry {
  if (document.text === tool.text) return tool;
  const next = { ...tool, text: document.text };
  documents.set(next, document);
  return next;
}

/** The tool with operations applied. Throws an `EditError` if they cannot be, as when its text is broken. */
export function withOperations(tool: ToolEntry, operations: readonly Operation[]): ToolEntry {
  const document = documentOf(tool);
  if (document.fault) throw new EditError(`The JSON of ${labelOf(tool)} is broken.`);
  return withDocument(tool, applyOperations(document, operations));
}

/** The definition, or nothing while the text is broken or is not an object. */
export function definitionOf(tool: ToolEntry): JsonObject | undefined {
  return asObject(documentOf(tool).value);
}

/** The definitions of the tools that have one. */
export const definitionsOf: (tools: readonly ToolEntry[]) => JsonObject[] = memoize((tools: readonly ToolEntry[]) =>
  tools.map(definitionOf).filter(isObject),
);

/** What to call a tool in a list, even while its text is broken. Toolsets go by their type. */
export const labelOf: (tool: ToolEntry) => string = memoize((tool: ToolEntry) => {
  const definition = definitionOf(tool);
  const name = definition
    ? (asString(definition.name) ?? asString(definition.type))
    : /"name"\s*:\s*"([^"\n]*)/.exec(tool.text)?.[1];
  return name || 'unnamed';
});

export function enabledTools(workspace: Pick<Workspace, 'tools'>): ToolEntry[] {
  return workspace.tools.filter((tool) => tool.enabled);
}

import { asObject, equalJson, type Json, type JsonObject, type Path, valueAt } from '../document/json';
import { toolName } from '../formats/losses';
import type { ImportedTool } from '../formats/types';
import type { PlannedChange, ToolEdit } from '../source/plan';

/** A field that was written to a file, and that the server should therefore come to list. */
export interface SavedEdit {
  /** The tool's name before the edit and after it. */
  readonly names: readonly [string, string];
  readonly path: Path;
  readonly value: Json | undefined;
}

export function savedEdits(written: readonly PlannedChange[], edits: readonly ToolEdit[]): SavedEdit[] {
  const editedByName = new Map(edits.map(({ base, edited }) => [toolName(base ?? edited ?? {}), edited]));
  return written.map(({ tool, path }) => {
    const edited = editedByName.get(tool);
    return { names: [tool, edited ? toolName(edited) : tool], path, value: valueAt(edited, path) };
  });
}

/** The edits that a server's list does not show. */
export function notListed(edits: readonly SavedEdit[], tools: readonly ImportedTool[]): SavedEdit[] {
  const listed = new Map<string, JsonObject>(
    tools.map(({ definition, extras }) => [toolName(definition), { ...extras, ...asObject(definition) }]),
  );
  return edits.filter(
    ({ names: [before, after], path, value }) =>
      !equalJson(valueAt(listed.get(after) ?? listed.get(before), path), value),
  );
}

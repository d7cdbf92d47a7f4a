import { applyOperations, EditError } from '../document/edit';
import {
  asObject,
  equalJson,
  isArray,
  type Json,
  type JsonObject,
  type Path,
  toPointer,
  valueAt,
} from '../document/json';
import { type Operation, remove, set } from '../document/operations';
import { type ParsedDocument, parseDocument } from '../document/parse';
import { printCompact } from '../document/print';
import { type Splice, spliced } from '../document/splice';
import { ImportError } from '../formats/import-error';
import { toolName } from '../formats/losses';
import { mcpToolOf } from '../formats/mcp';
import { sourcePath } from '../formats/origin';
import { readTools } from '../formats/read';
import type { Source } from '../formats/text/source';
import type { ImportedText, ImportedTool } from '../formats/types';
import { changesBetween } from '../source/edits';
import type { LeftChange, PlannedChange, ToolEdit, WritePlan } from '../source/plan';
import type { Change } from '../source/traced';

export interface DataEdit extends Omit<ToolEdit, 'file'> {
  /** As the file has it. Absent for a tool that was added. */
  readonly tool?: ImportedTool;
}

type Planned = PlannedChange & Change;

/** The changes to one tool, which stand or fall together. */
interface Draft {
  readonly changes: readonly Planned[];
  readonly splices: readonly Splice[];
  /** The tool's place in the file, or for new tools that of their list. */
  readonly at: Path;
}

const CONVERTED = 'The file’s format spells this differently, so it has to be changed by hand.';

export const fieldsOf = ({ extras, definition }: ImportedTool): JsonObject => ({
  ...asObject(definition),
  ...extras,
  ...asObject(definition),
});

/** Works out the new text of a file of JSON or YAML, in the file's own format and layout. */
export async function planDataWrite(
  file: string,
  imported: ImportedText,
  edits: readonly DataEdit[],
): Promise<WritePlan> {
  const { source } = imported;
  const [settled, left]: [PlannedChange[], LeftChange[]] = [[], []];
  const leave = ({ value, ...change }: Planned, reason: string): void =>
    void left.push({ ...change, reason, code: value === undefined ? undefined : printCompact(value) });

  function planned(name: string, change: Change, at?: Path): Planned {
    const span = at && source.spanOf(at);
    const last = source.positionAt(span?.end ?? 0);
    const places = span
      ? [{ file, ...span, ...source.positionAt(span.start), endLine: last.line, endColumn: last.column }]
      : [];
    return { tool: name, ...change, places };
  }

  function draftFor(tool: ImportedTool, { base, edited }: DataEdit): Draft[] {
    const now = fieldsOf(tool);
    const open = changesBetween(base, edited).flatMap((change) => {
      const each = planned(toolName(base), change, sourcePath(source, tool, change.path));
      const reason = obstacleTo(change, base, tool, imported);
      if (equalJson(valueAt(now, change.path), change.value)) settled.push({ ...each, places: [] });
      else if (reason) leave(each, reason);
      else return [each];
      return [];
    });
    const splicesFor = (changes: readonly Change[]): Splice[] | string =>
      attempt(() => source.edit(tool.origin.path, withChanges(source, tool, changes, edited)));
    // One value that an alias shares must not hold back the rest.
    const isClear = typeof splicesFor(open) !== 'string';
    const changes = open.filter((change) => {
      const outcome = isClear || splicesFor([change]);
      if (typeof outcome === 'string') leave(change, outcome);
      return typeof outcome !== 'string';
    });
    const splices = splicesFor(changes);
    return changes.length > 0
      ? [{ changes, splices: typeof splices === 'string' ? [] : splices, at: tool.origin.path }]
      : [];
  }

  function additions(added: readonly JsonObject[]): Draft[] {
    const at = imported.tools.at(-1)?.origin.path.slice(0, -1) ?? [];
    const list = valueAt(source.value, at);
    const changes = added.map((value) => planned(toolName(value), { path: [], value }, at));
    const spelt =
      imported.format === 'mcp'
        ? added.map(({ name, description, input_schema, ...extras }) =>
            mcpToolOf({ name, description, input_schema }, extras),
          )
        : added;
    const canAdd = isArray(list) && imported.requests.length === 1 && /^(claude|mcp)$/.test(imported.format);
    const splices = canAdd ? attempt(() => source.edit(at, [...list, ...spelt.map(withoutUndefined)])) : '';
    if (typeof splices !== 'string') return [{ changes, splices, at }];
    for (const change of changes) leave(change, 'A whole tool has to be added by hand.');
    return [];
  }

  const added = edits.flatMap(({ tool, edited }) => (!tool && edited ? [edited] : []));
  let drafts = [
    ...edits.flatMap((edit) => (edit.tool ? draftFor(edit.tool, edit) : [])),
    ...(added.length > 0 ? additions(added) : []),
  ];
  for (;;) {
    const after = spliced(
      source.text,
      drafts.flatMap(({ splices }) => splices),
    );
    const failed = drafts.length > 0 ? await unconfirmed(drafts, after, file, imported.format) : [];
    if (failed.length === 0) {
      const written = [...settled, ...drafts.flatMap(({ changes }) => changes)].map(({ tool, path, places }) => ({
        tool,
        path,
        places,
      }));
      return { files: drafts.length > 0 ? [{ path: file, before: source.text, after }] : [], written, left };
    }
    for (const change of failed.flatMap(({ changes }) => changes)) {
      leave(change, 'The file was read again with this edit, and did not say what was meant.');
    }
    drafts = drafts.filter((draft) => !failed.includes(draft));
  }
}

const withoutUndefined = (tool: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(tool).filter(([, value]) => value !== undefined));

function attempt(edit: () => Splice[]): Splice[] | string {
  try {
    return edit();
  } catch (error) {
    if (error instanceof EditError) return error.message;
    throw error;
  }
}

function obstacleTo(
  { path }: Change,
  base: Json | undefined,
  tool: ImportedTool,
  { source, workspace }: ImportedText,
): string | undefined {
  if (workspace) return 'A workspace file is changed in the page.';
  if (path.length === 0) return 'A whole tool has to be removed by hand.';
  const now = valueAt(fieldsOf(tool), path);
  if (!equalJson(now, valueAt(base, path))) {
    return 'The file does not say what the base does here. It may have changed since.';
  }
  const start = toPointer(tool.origin.path);
  if (source.unread.some((part) => part.path && `${toPointer(part.path)}/`.startsWith(`${start}/`))) {
    return 'A tool is edited only when all of it was read.';
  }
  const own = ownPath(tool, path);
  const written = own && valueAt(source.value, [...tool.origin.path, ...own]);
  return own && equalJson(written, now) ? undefined : CONVERTED;
}

/** A path in Claude's shape, as the tool's own format has it. MCP's fields keep their names. */
function ownPath({ origin: { fields }, extras }: ImportedTool, path: Path): Path | undefined {
  const [field = '', ...rest] = path;
  if (!fields) return path;
  if (Object.hasOwn(fields, field)) return [...(fields[field] ?? []), ...rest];
  return extras ? path : undefined;
}

function withChanges(source: Source, tool: ImportedTool, changes: readonly Change[], edited: Json | undefined): Json {
  const operations = changes.map(({ path, value }): Operation => {
    const own = ownPath(tool, path) ?? path;
    const siblings = Object.keys(asObject(valueAt(edited, path.slice(0, -1))) ?? {});
    return value === undefined
      ? remove(own)
      : set(own, value, siblings.slice(0, siblings.indexOf(String(path.at(-1)))));
  });
  const document = parseDocument(printCompact(valueAt(source.value, tool.origin.path) ?? null)) as ParsedDocument;
  return applyOperations(document, operations).value;
}

async function unconfirmed(
  drafts: readonly Draft[],
  text: string,
  fileName: string,
  from: string,
): Promise<readonly Draft[]> {
  try {
    const { tools } = await readTools(text, { fileName, from, isLenient: true });
    const byPlace = new Map(tools.map((tool) => [toPointer(tool.origin.path), fieldsOf(tool)]));
    const says = ({ path, value }: Change, at: Path): boolean =>
      path.length === 0
        ? tools.some((tool) => equalJson(fieldsOf(tool), value))
        : equalJson(valueAt(byPlace.get(toPointer(at)), path), value);
    return drafts.filter(({ changes, at }) => !changes.every((change) => says(change, at)));
  } catch (error) {
    if (error instanceof ImportError) return drafts;
    throw error;
  }
}

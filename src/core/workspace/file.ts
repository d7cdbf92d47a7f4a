import * as v from 'valibot';
import { isObject, type Json, type JsonObject, type Path, valueAt } from '../document/json';
import { nodeAt } from '../document/locate';
import { type ParsedDocument, parseDocument } from '../document/parse';
import { printJson } from '../document/print';
import { INPUT_LIMITS } from '../input-limits';
import { formatCount } from '../words';
import type { CaseDraft } from './cases';
import { FORMAT_VERSION, migrate } from './migrations';
import {
  CASE_FIELDS,
  DETAIL_FIELDS,
  TOOL_OPTION_FIELDS,
  type ToolOptions,
  type WorkspaceDetails,
} from './saved-fields';
import { ORIGIN_FIELDS, type ToolOrigin } from './tool-origin';
import { definitionOf } from './tools';
import { absentOr, InvalidDataError, jsonObject, objectOf, validated } from './validate';
import { newId, type ToolEntry, type Workspace } from './workspace';

const FORMAT = 'toolwright-workspace';

/** Its text is left out while that is the tool's own. */
type FileOrigin = Omit<ToolOrigin, 'text'> & { readonly text?: string };

/** A tool's text stands in the file as JSON where that keeps every character, and as a list of its lines otherwise. */
interface FileTool extends Omit<ToolOptions, 'origin'> {
  readonly origin?: FileOrigin;
  readonly definition?: JsonObject;
  readonly lines?: readonly string[];
}

interface FileContent extends WorkspaceDetails {
  readonly tools: readonly FileTool[];
  readonly cases: readonly CaseDraft[];
}

const fileOrigin = objectOf<FileOrigin>({ ...ORIGIN_FIELDS, text: absentOr(v.string()) });

const fileTool = objectOf<FileTool>({
  ...TOOL_OPTION_FIELDS,
  origin: absentOr(fileOrigin),
  definition: absentOr(jsonObject),
  lines: absentOr(v.array(v.string())),
});

const fileCase = objectOf(CASE_FIELDS);

const fileContent = objectOf<FileContent>({
  ...DETAIL_FIELDS,
  tools: v.array(fileTool),
  cases: v.nullish(v.array(fileCase), []),
});

export function isWorkspaceFile(value: unknown): boolean {
  return isObject(value) && value.format === FORMAT;
}

export function workspaceFileName({ name }: Pick<Workspace, 'name'>): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['workspace'];
  return `${words.join('-').slice(0, 60)}.toolwright.json`;
}

/** Holds no ids and no dates, and keeps its fields in one order, so that a diff shows only what was changed. */
export function writeWorkspaceFile(workspace: Workspace): string {
  const { tools, cases } = workspace;
  const file = {
    format: FORMAT,
    version: FORMAT_VERSION,
    ...validated(objectOf(DETAIL_FIELDS), workspace),
    tools: tools.map((tool, index) => ({
      enabled: tool.enabled,
      ...(Object.keys(tool.levels).length > 0 && { levels: tool.levels }),
      ...(tool.mocks?.length && { mocks: validated(TOOL_OPTION_FIELDS.mocks, tool.mocks) }),
      ...(fitsAsJson(tool) ? { definition: index } : { lines: tool.text.split('\n') }),
      extras: tool.extras,
      unread: validated(TOOL_OPTION_FIELDS.unread, tool.unread),
      origin: originInFile(tool),
    })),
    cases: cases.map((evalCase) => validated(fileCase, evalCase)),
  };
  // Printing a definition would reformat it, so its index holds the place until the text itself goes in.
  const withDefinitions = printJson(file as unknown as Json).replace(
    /(\n {6})"definition": (\d+)/g,
    (_match, newline: string, index: string) =>
      `${newline}"definition": ${tools[Number(index)]?.text.replaceAll('\n', newline)}`,
  );
  return `${withDefinitions}\n`;
}

/**
 * Reads a file that `isWorkspaceFile` recognised, giving everything new ids. Throws an `InvalidDataError` that has the path
 * at fault, or a `NewerFormatError`.
 */
export function readWorkspaceFile(document: ParsedDocument): Workspace {
  const { format: _, version, ...saved } = validated(jsonObject, document.value);
  const migrated = migrate('file', version, saved);
  const content = validated(fileContent, migrated);
  refuseUnknownFields(migrated, content, []);
  const { tools, cases, ...details } = content;
  if (tools.length > INPUT_LIMITS.tools) {
    throw new InvalidDataError(
      ['tools'],
      `holds more than ${formatCount(INPUT_LIMITS.tools)} tools, which is the limit`,
    );
  }
  return {
    ...details,
    id: newId(),
    deleted: [],
    tools: tools.map(({ definition, lines, origin, ...options }, index) => {
      if (!definition === !lines) {
        throw new InvalidDataError(['tools', index], 'should have either a definition or lines');
      }
      const text = lines?.join('\n') ?? definitionText(document, index);
      return { ...options, id: newId(), text, ...(origin && { origin: { ...origin, text: origin.text ?? text } }) };
    }),
    cases: cases.map((draft) => ({ ...draft, id: newId() })),
  };
}

function originInFile({ origin, text }: ToolEntry): FileOrigin | undefined {
  return origin && validated(fileOrigin, { ...origin, text: origin.text === text ? undefined : origin.text });
}

/** A misspelt field would otherwise be dropped without a word. */
function refuseUnknownFields(given: Json, kept: unknown, path: Path): void {
  if (given === kept || given === null) return;
  if (kept === undefined) throw new InvalidDataError(path, 'is not a known field');
  for (const [key, member] of Object.entries(given)) {
    refuseUnknownFields(member, valueAt(kept as Json, [key]), [...path, key]);
  }
}

function fitsAsJson(tool: ToolEntry): boolean {
  // Git may rewrite a carriage return, and UTF-8 cannot hold half of a surrogate pair.
  if (!definitionOf(tool) || tool.text !== tool.text.trim() || /[\r\p{Surrogate}]/u.test(tool.text)) return false;
  // The file puts it three levels deeper, which must still be within the limit.
  return !parseDocument(`[[[${tool.text}]]]`).fault;
}

function definitionText(document: ParsedDocument, index: number): string {
  const node = nodeAt(document.tree, ['tools', index, 'definition']);
  if (!node) throw new InvalidDataError(['tools', index, 'definition'], 'is missing');
  const written = document.text.slice(node.offset, node.offset + node.length);
  if (!written.includes('\n')) return written;
  const lineBreak = document.text.lastIndexOf('\n', node.offset);
  const indentation = /^[ \t]*/.exec(document.text.slice(lineBreak + 1, node.offset))?.[0];
  return written.replaceAll('\r\n', '\n').replaceAll(`\n${indentation}`, '\n');
}

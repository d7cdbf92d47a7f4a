import { valueAt } from '../document/json';
import { type ParsedDocument, parseDocument } from '../document/parse';
import { printJson } from '../document/print';
import { plural } from '../words';
import { readWorkspaceFile } from '../workspace/file';
import { NewerFormatError } from '../workspace/migrations';
import { settingsBody } from '../workspace/request';
import { documentOf } from '../workspace/tools';
import { InvalidDataError } from '../workspace/validate';
import type { ToolEntry, Workspace } from '../workspace/workspace';
import { ImportError } from './import-error';
import type { Source } from './text/source';
import type { ImportedTool, Reading } from './types';

const SETTINGS_FIELDS = {
  model: ['model'],
  max_tokens: ['maxTokens'],
  system: ['system'],
  thinking: ['thinking'],
  output_config: ['effort'],
  tool_choice: ['toolChoice'],
};

export function readWorkspace(source: Source): Reading {
  const workspace = open(source);
  const { settings, prompt } = workspace;
  const tools = workspace.tools.flatMap((entry, index) => (entry.enabled ? [toolAt(source, entry, index)] : []));
  const off = workspace.tools.length - tools.length;
  const message = `Left out: ${plural(off, 'tool')} that the workspace has switched off.`;
  const losses = off > 0 ? [{ message, path: ['tools'], isOmission: false }] : [];
  const body = { definition: settingsBody(settings), origin: { path: ['settings'], fields: SETTINGS_FIELDS } };
  return { tools, requests: [{ tools, body, host: settings.host }], settings, prompt, workspace, losses };
}

function open(source: Source): Workspace {
  try {
    // A tool's text is cut from the file's, so a file that is no longer strict JSON is printed as that first.
    return readWorkspaceFile(fileDocument(source));
  } catch (error) {
    if (!(error instanceof InvalidDataError || error instanceof NewerFormatError)) throw error;
    const position = source.positionOf(error instanceof InvalidDataError ? error.path : ['version']);
    throw new ImportError(`This workspace file cannot be opened. ${error.message}`, position);
  }
}

function toolAt(source: Source, entry: ToolEntry, index: number): ImportedTool {
  const path = ['tools', index, 'definition'];
  const definition = valueAt(source.value, path);
  const { extras, unread } = entry;
  if (definition) return { definition, origin: { path }, entry, extras, unread };
  return {
    definition: documentOf(entry).value ?? null,
    origin: { path: ['tools', index, 'lines'], fields: {} },
    entry,
  };
}

/** Its own text if that is JSON, so that each tool keeps its layout. */
function fileDocument({ text, value }: Source): ParsedDocument {
  const own = parseDocument(text.trim());
  return own.fault ? (parseDocument(printJson(value)) as ParsedDocument) : own;
}

import { isConfigFile } from '../config-file';
import { asString, isObject, valueAt } from '../document/json';
import { ImportError, NoTools } from '../formats/import-error';
import { type ReadOptions, readTools } from '../formats/read';
import type { ImportedText } from '../formats/types';
import type { Files } from '../source/project';
import type { Gap } from '../source/tool';
import { gapAt, type ToolFile } from './reading';

const DATA_FILE = /\.(json[c5]?|ya?ml)$/i;
const LOCK_FILE = /(^|\/)(package-lock|npm-shrinkwrap|pnpm-lock)\.\w+$/;
const NAMES_A_SCHEMA = /\binput_?schema["']?\s*:/i;
/** Pipelines, templates and API documents have `parameters` too, but not an object schema right below that key. */
const NAMES_PARAMETERS =
  /\bparameters(_?json_?schema)?["']?\s*:\s*\{?\s*["']?(type|properties|required|additionalProperties|\$schema)["']?\s*:/i;
const DEFINES_TYPES = /\b(definitions|defs|components)["']?:/;
/** These become tools only when they are named: a project keeps them for other ends. */
const OTHER_DOCUMENT = /^\W*(openapi|swagger)["']?\s*:\s*["']?\d|"format":\s*"toolwright/m;

/** The JSON and YAML files that hold tools, among those of a folder. */
export async function readDataFiles(
  files: Files,
  paths: readonly string[],
  { pause }: ReadOptions,
): Promise<{ files: ToolFile[]; missed: Gap[] }> {
  const found: ToolFile[] = [];
  const missed: Gap[] = [];
  for (const path of paths.filter((each) => DATA_FILE.test(each) && !LOCK_FILE.test(each) && !isConfigFile(each))) {
    const text = files.read(path) ?? '';
    const namesSchema = NAMES_A_SCHEMA.test(text);
    if (!(namesSchema || NAMES_PARAMETERS.test(text)) || OTHER_DOCUMENT.test(text)) continue;
    try {
      const imported = await readTools(text, { fileName: path, isLenient: true, pause });
      if (holdsTools(imported)) found.push(asPartOfFolder(path, imported));
    } catch (error) {
      if (!(error instanceof ImportError)) throw error;
      if (!namesSchema || (error instanceof NoTools && DEFINES_TYPES.test(text))) continue;
      const reason = `This file seems to hold tools, and could not be read. ${error.reason}`;
      missed.push({ ...gapAt(path, reason, error.position), isBroken: true });
    }
  }
  return { files: found, missed };
}

function holdsTools({ format, tools, workspace }: ImportedText): boolean {
  if (workspace || format === 'openapi' || format === 'json-schema') return false;
  return tools.some(
    ({ definition }) => asString(valueAt(definition, ['name'])) && isObject(valueAt(definition, ['input_schema'])),
  );
}

/** A list in a folder may be one of several that are sent together, so only a whole request is judged as one. */
function asPartOfFolder(path: string, imported: ImportedText): ToolFile {
  const requests = imported.requests.map((request) =>
    request.body?.definition.messages === undefined ? { ...request, together: 'list' as const } : request,
  );
  return { ...imported, path, requests };
}

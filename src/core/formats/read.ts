import { isConfig, isConfigFile } from '../config-file';
import { asObject, type Json, valueAt } from '../document/json';
import { withPauses } from '../steps';
import { checkToolCount, ImportError, NoTools } from './import-error';
import { detectFormat, formatOf, isList } from './list';
import { withoutRepeats } from './log';
import { readList } from './read-list';
import { noteInto } from './reading';
import { isRequest, partsOf, slotsOf } from './slots';
import { readData } from './text/read-data';
import type { Source } from './text/source';
import type { DocumentFormat, Format, ImportedText, ReadContext, Reading, ReadingLoss, Slot } from './types';

export interface ReadOptions extends Pick<ReadContext, 'readNeighbour' | 'pause'> {
  /** The id of a format, which turns off detection. */
  readonly from?: string;
  /** Settles what syntax an ambiguous text is in. */
  readonly fileName?: string;
  /** Reads on past a misread value, and lists it in `source.unread`. Such tools may be checked, and never sent. */
  readonly isLenient?: boolean;
  /** For a schema or an example, which has no name of its own. By default it is named after its file. */
  readonly toolName?: string;
}

const ONLY_SETTINGS = "This holds Toolwright's settings for a project, and no tools. Open the project's folder.";

/** Turns a text in any importable format into tools in Claude's shape. Throws only `ImportError`. */
export async function readTools(text: string, options: ReadOptions = {}): Promise<ImportedText> {
  const isWanted = wholeFormat(formatOf(options.from)) ? undefined : holdsTools;
  return readToolsIn(await readData(text, { ...options, isWanted }), options);
}

const wholeFormat = (chosen?: Format): DocumentFormat | undefined =>
  chosen && !isList(chosen) && chosen.isChosenOnly ? chosen : undefined;

export async function readToolsIn(source: Source, options: ReadOptions): Promise<ImportedText> {
  const { from, readNeighbour, pause } = options;
  if (isConfigFile(options.fileName ?? '') || isConfig(source.value)) throw new NoTools(ONLY_SETTINGS);
  const chosen = formatOf(from);
  const whole = wholeFormat(chosen);
  const context = { source, readNeighbour, pause, toolName: toolNameFor(options) };
  if (whole) return { ...(await whole.read({ value: source.value, path: [] }, context)), format: whole.id, source };

  await pause?.();
  const parts = partsOf(source.value);
  const detected = parts.map((part) => detectFormat(part.value));
  const format = chooseFormat(source, chosen, detected.find(Boolean));
  // The requests of a log repeat their tools, which are counted once those repeats are gone.
  checkToolCount(parts.reduce((count, part) => count + (part.path.includes('request') ? 0 : slotsOf(part).length), 0));
  const readings: Reading[] = [];
  const losses: ReadingLoss[] = [];
  for (const [index, part] of parts.entries()) {
    const own = chosen ?? detected[index] ?? format;
    // A log or a batch has lines with no tools in them. Those that may be requests to Claude are still checked.
    const isChecked = isList(own) && own.isVerbatim && (chosen || isRequest(part.value));
    if (parts.length === 1 || isChecked || detected[index] || slotsOf(part).some(isNamed)) {
      readings.push(await (isList(own) ? withPauses(readList(own, part), pause) : own.read(part, context)));
    } else if (isRequest(part.value)) noteInto(losses, part.path)('A request without tools is passed over.');
    else noteInto(losses, part.path)('An entry in which no tools were recognised is left out.', { omitted: [] });
  }
  const reading = withoutRepeats(joinReadings(readings, losses, format), source.value);
  checkToolCount(reading.tools.length);
  return { ...reading, format: format.id, source };
}

const isNamed = ({ value }: Slot): boolean => valueAt(value, ['name']) !== undefined;

export function toolNameFor({ toolName, fileName = '-' }: ReadOptions): string {
  return toolName || (fileName !== '-' && fileName.split(/[\\/]/).at(-1)?.split('.')[0]) || 'new_tool';
}

function holdsTools(value: Json): boolean {
  return partsOf(value).some((part) => detectFormat(part.value) && slotsOf(part).length > 0);
}

function chooseFormat(source: Source, chosen?: Format, found?: Format): Format {
  const takesAnything = chosen && (isList(chosen) ? chosen.isVerbatim : chosen.takesAnything && !found);
  if (takesAnything && typeof source.value === 'object' && source.value !== null) return chosen;
  if (!found) throw nothingFound(source);
  if (!chosen || chosen === found) return found;
  // Detection cannot tell plain functions apart, and falls back to Claude's shape when it sees no schema.
  if (isList(chosen) && isList(found) && (found.isVerbatim || (found.hasPlainFunctions && chosen.hasPlainFunctions))) {
    return chosen;
  }
  throw new ImportError(`This has the shape of ${found.label} (${found.id}), not ${chosen.label} (${chosen.id}).`);
}

/** Of several requests, the first one's settings count. */
function joinReadings(readings: readonly Reading[], others: readonly ReadingLoss[], format: Format): Reading {
  const [first = { settings: {} }, ...later] = readings;
  const tools = readings.flatMap((reading) => reading.tools);
  const losses = [...readings.flatMap((reading) => reading.losses), ...others];
  if (later.some(({ settings, prompt }) => prompt !== undefined || Object.keys(settings).length > 0)) {
    noteInto(losses, [])("There are several requests here. Only the first one's settings and prompt are taken.");
  }
  if (!isList(format) || !format.isPaged) {
    return { ...first, tools, requests: readings.flatMap(({ requests }) => requests), losses };
  }
  // What a page points to is not missing when another page follows it.
  const pointers = new Set(readings.slice(0, -1).flatMap((page) => page.losses.filter(({ tool }) => !tool)));
  return {
    ...first,
    tools,
    requests: [{ tools }],
    losses: losses.filter((loss) => !(loss.isOmission && pointers.has(loss))),
  };
}

function nothingFound(source: Source): ImportError {
  const serverError = valueAt(source.value, ['error', 'message']);
  if (typeof serverError === 'string') {
    return new ImportError(`This is an error reply, with no tools in it: ${serverError}`);
  }
  if (typeof source.value === 'string' && /^\s*[[{]/.test(source.value)) {
    return new ImportError(
      'This is JSON inside a string, as when it is encoded twice. Decode it once.',
      source.positionOf([]),
    );
  }
  const keys = Object.keys(asObject(source.value) ?? {})
    .slice(0, 5)
    .join(', ');
  const seen = typeof source.value === 'string' ? 'plain text' : `${source.syntax}${keys && ` with the keys ${keys}`}`;
  const expected = 'a tool, a list of tools, a request, an MCP tools/list result, a JSON Schema or an OpenAPI document';
  return new NoTools(`No tools were recognised. This is ${seen}; expected ${expected}.`, source.positionOf([]));
}

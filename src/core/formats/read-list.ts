import { asArray, asObject, isObject, type JsonObject } from '../document/json';
import type { Steps } from '../steps';
import { listOf } from '../words';
import { withFields } from './adopt';
import { formatOfTool } from './list';
import { Picker } from './picker';
import { noteInto, readingOf, readNoting } from './reading';
import { isRequest, listPath, listPaths, slotsOf } from './slots';
import type { ImportedTool, ListFormat, Note, Reading, ReadingLoss, Slot, Stated } from './types';

/** Reads one tool, a list of tools, or a request that has such a list. */
export function* readList(format: ListFormat, part: Slot): Steps<Reading> {
  const tools: ImportedTool[] = [];
  const losses: ReadingLoss[] = [];

  function readEntry({ value, path }: Slot, isInGroup = false): void {
    if (format.isVerbatim || !isObject(value)) return void tools.push({ definition: value, origin: { path } });
    const reader = readerOf(value, format);
    const group = !isInGroup && reader.ungroup?.(value, noteInto(losses, path));
    const [previous, fields] = [tools.at(-1), reader.amends?.(value)];
    if (group) {
      for (const slot of slotsOf({ value: group.entries, path: [...path, group.key] })) readEntry(slot, true);
    } else if (fields && previous && isObject(previous.definition)) {
      tools[tools.length - 1] = withFields(previous, fields);
    } else {
      tools.push(...readNoting(path, losses, (note) => reader.readTool(value, path, note)));
    }
  }

  const hasList = listPath(part.value) !== undefined;
  const body = hasList || (format.isVerbatim && isRequest(part.value)) ? asObject(part.value) : undefined;
  for (const slot of hasList || !body ? slotsOf(part) : []) yield readEntry(slot);
  if (!body) return readingOf(tools, losses);

  const request = { tools, ...format.sent?.(body, part.path) };
  return { tools, requests: [request], ...readBody(format, body, noteInto(losses, part.path)), losses };
}

/** A tool from another format is read as what it is. Bare `parameters` do not show that: several formats have those. */
function readerOf(entry: JsonObject, format: ListFormat): ListFormat {
  const isPlainFunction = format.hasPlainFunctions && 'parameters' in entry && !('type' in entry);
  return isPlainFunction || format.recognises(entry) ? format : (formatOfTool(entry) ?? format);
}

function readBody(format: ListFormat, body: JsonObject, note: Note): Stated {
  if (!format.readRequest) return { settings: {} };
  const picker = new Picker(body);
  const [list, ...others] = listPaths(body);
  if (list) picker.take(...list);
  for (const omitted of others.filter((path) => asArray(picker.take(...path)).length > 0)) {
    note(`The tools in \`${omitted.join('.')}\` are left out: only the first list of a request is read.`, { omitted });
  }
  const { settings, prompt } = format.readRequest(picker, note);
  const leftovers = picker.leftovers().map((path) => `\`${path.join('.')}\``);
  if (leftovers.length > 0) {
    note(`Besides the tools, ${listOf(leftovers)} ${leftovers.length > 1 ? 'are' : 'is'} not taken.`);
  }
  return { settings: Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined)), prompt };
}

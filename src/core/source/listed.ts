import { asString, equalJson, type Json, type JsonObject, valueAt } from '../document/json';
import { printCompact } from '../document/print';
import { splicedFiles } from './confirm';
import { isRefusal } from './edits';
import { isInside } from './folder';
import { grouped } from './grouped';
import type { LeftChange, PlannedChange, ToolEdit, WriteOptions } from './plan';
import { type FileEdit, type Files, isWithin, withTexts } from './project';
import { readSource, type SourceReading } from './read';
import type { SourceTool } from './tool';
import { doubtsIn, jsonOf, type Traced, type TracedList } from './traced';

/** A list that is written out in the code, and holds a tool. */
interface Home {
  readonly list: TracedList;
  readonly item: Traced;
  readonly tool: SourceTool;
}

/** Adds and removes whole tools, where they are the items of a literal list. */
export async function relist(
  files: Files,
  changes: readonly ToolEdit[],
  { named, within = '', removesTools }: WriteOptions,
): Promise<{ texts: Map<string, string>; written: PlannedChange[]; left: LeftChange[] }> {
  const texts = new Map<string, string>();
  const [written, left]: [PlannedChange[], LeftChange[]] = [[], []];
  if (changes.length === 0) return { texts, written, left };
  const reading = await readSource(files, named);
  const homes = homesIn(reading).filter(({ list }) => isInside(within, list.span.file));

  function leave({ base, edited }: ToolEdit): void {
    const tool = asString((base ?? edited)?.name) ?? '';
    const places = reading.tools.filter(({ name }) => base && name === tool).map(({ place }) => place);
    const reason = `A whole tool has to be ${base ? 'removed' : 'added'} by hand.`;
    left.push({ tool, path: [], places, reason, code: edited && printCompact(edited) });
  }

  const placed = changes.flatMap((change) => {
    const home = change.edited || removesTools ? homeFor(change, homes, reading) : undefined;
    if (!home) leave(change);
    return home ? [{ ...change, ...home }] : [];
  });
  const edits: FileEdit[] = [];
  const made: typeof placed = [];
  for (const [list, own] of grouped(placed, (each) => [each.list])) {
    const kept = list.items.filter((item) => !own.some((each) => each.base && each.item === item));
    const added = own.flatMap(({ edited, item }) => (edited ? [shapedLike(item, edited)] : []));
    const value = [...kept.map((item) => jsonOf(item) ?? null), ...added];
    const outcome = list.write?.({ path: [], value }, value);
    if (!outcome || isRefusal(outcome)) own.forEach(leave);
    else {
      edits.push(...outcome);
      made.push(...own);
    }
  }
  if (made.length === 0) return { texts, written, left };

  const changed = splicedFiles(files, edits);
  const after = await readSource(withTexts(files, changed), named);
  const expected = [
    ...reading.tools.filter((tool) => !made.some((each) => each.base && each.tool === tool)).map(wholeOf),
    ...made.flatMap(({ edited }) => (edited ? [edited] : [])),
  ];
  if (after.missed.length > reading.missed.length || !areSame(after.tools.map(wholeOf), expected)) {
    made.forEach(leave);
    return { texts, written, left };
  }
  for (const { base, edited, tool, list } of made) {
    const places = [base ? tool.place : files.placeOf(list.span)];
    written.push({ tool: asString((base ?? edited)?.name) ?? '', path: [], places });
  }
  return { texts: changed, written, left };
}

function homesIn({ tools, dataIn }: SourceReading): Home[] {
  return [...grouped(tools, ({ place }) => [place.file])].flatMap(([file, declared]) => {
    const byStart = new Map(declared.map((tool) => [tool.place.start, tool]));
    return dataIn(file)
      .flatMap(listsIn)
      .flatMap((list) =>
        list.items.flatMap((item) => {
          const tool = byStart.get(item.span.start);
          return tool && isWithin(tool.place, list.span) ? [{ list, item, tool }] : [];
        }),
      );
  });
}

function listsIn(value: Traced): TracedList[] {
  if (value.kind === 'list') return [value];
  return value.kind === 'object' ? [...value.members.values()].flatMap(listsIn) : [];
}

/** A tool leaves its own list. A new one joins the only list in question, if its tools are plain data. */
function homeFor({ base, edited, file }: ToolEdit, homes: readonly Home[], { tools }: SourceReading): Home | undefined {
  const isMeant = ({ name, place }: SourceTool): boolean =>
    (file ?? place.file) === place.file && (!base || name === base.name);
  const [meant, candidates] = [tools.filter(isMeant), homes.filter(({ tool }) => isMeant(tool))];
  const [first] = candidates;
  if (!first || new Set(candidates.map(({ tool }) => tool)).size !== meant.length) return undefined;
  if (base) return meant.length === 1 ? first : undefined;
  const isPlain = ({ item, list }: Home): boolean =>
    list.span.start === first.list.span.start && list.span.file === first.list.span.file && doubtsIn(item).length === 0;
  const isBare = first.tool.framework.endsWith('literal') || !first.tool.place.file.match(/\.(py|ipynb)$/);
  return isBare && candidates.every(isPlain) && !tools.some(({ name }) => name === edited?.name) ? first : undefined;
}

/** A tool with its schema under the key that its neighbour uses. */
function shapedLike(neighbour: Traced, tool: JsonObject): Json {
  const key = ['inputSchema', 'parameters'].find((each) => valueAt(jsonOf(neighbour), [each]) !== undefined);
  return Object.fromEntries(
    Object.entries(tool).map(([name, value]) => [name === 'input_schema' ? (key ?? name) : name, value]),
  );
}

function wholeOf({ definition, extras }: SourceTool): JsonObject {
  return { ...definition, ...extras };
}

function areSame(tools: readonly JsonObject[], others: readonly JsonObject[]): boolean {
  const byName = grouped(others, ({ name }) => [name]);
  return (
    tools.length === others.length &&
    tools.every((tool) => byName.get(tool.name)?.some((other) => equalJson(tool, other)))
  );
}

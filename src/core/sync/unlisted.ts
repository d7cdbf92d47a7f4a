import { asObject, equalJson, fromPointer, type Json, type JsonObject, startsWith, valueAt } from '../document/json';
import { parseJson } from '../document/parse';
import { toolName } from '../formats/losses';
import { groupBy } from '../group-by';
import type { SavedEdit } from '../live/saved-edits';
import { memoize } from '../memoize';
import { changesBetween } from '../source/edits';
import type { ChangedFile } from '../source/plan';
import type { Project } from '../source/project';
import { applied } from '../source/propose';
import type { ListedTool } from './contents';
import type { UpstreamTool } from './snapshot';

interface UnlistedEdit extends SavedEdit {
  /** What the server has in that place. */
  readonly listed: Json | undefined;
  /** Whether the page wrote it, perhaps to a string that no declaration leads to. */
  readonly isOwn: boolean;
}

/**
 * Edits that the files say and a running server does not list yet, since it needs a restart or a build. They count as
 * the server's own meanwhile, so that they show as saved and the next edit starts from them.
 */
export interface Unlisted {
  readonly edits: readonly UnlistedEdit[];
  /** Each file as the page last saved it. */
  readonly texts: ReadonlyMap<string, string>;
  /** The source's tools, as last read. */
  readonly declared: readonly UpstreamTool[];
}

export const NONE_UNLISTED: Unlisted = { edits: [], texts: new Map(), declared: [] };

const wholeOf = ({ definition, extras }: ListedTool): JsonObject => ({ ...asObject(definition), ...extras });
const wholeDeclared = ({ origin: { text, extras } }: UpstreamTool): JsonObject =>
  wholeOf({ definition: parseJson(text), extras });
const listedByName = memoize(
  (tools: readonly ListedTool[]) => new Map(tools.map((tool) => [toolName(tool.definition), wholeOf(tool)])),
);
const declaredByName = memoize((tools: readonly UpstreamTool[]) => groupBy(tools, ({ origin }) => origin.name));

const valueIn = (tools: readonly ListedTool[], { names: [name], path }: SavedEdit): Json | undefined =>
  valueAt(listedByName(tools).get(name), path);

function isSameTool(a: UpstreamTool, b: UpstreamTool | undefined): boolean {
  return a.origin.text === b?.origin.text && equalJson(a.origin.extras, b.origin.extras);
}

export function areSameTools(these: readonly UpstreamTool[], those: readonly UpstreamTool[]): boolean {
  return these.length === those.length && these.every((tool, index) => isSameTool(tool, those[index]));
}

export function withSaved(
  { edits, texts, declared }: Unlisted,
  saved: readonly SavedEdit[],
  files: readonly ChangedFile[],
  tools: readonly ListedTool[],
): Unlisted {
  // Calls find the real tool by its name, so the names stay the server's.
  const added = saved
    .filter(({ path }) => path.length > 0 && path[0] !== 'name')
    .map((edit) => ({ ...edit, listed: valueIn(tools, edit), isOwn: true }));
  return {
    edits: [...edits, ...added],
    texts: new Map([...texts, ...files.map(({ path, after }) => [path, after] as const)]),
    declared,
  };
}

/** Takes in changes on disk. An edit is let go once the server lists something else there, or the files may not say it. */
export function afterReading(
  unlisted: Unlisted,
  tools: readonly ListedTool[],
  project: Project,
  declared: readonly UpstreamTool[],
): Unlisted {
  const isAsSaved = [...unlisted.texts].every(([path, text]) => project.read(path) === text);
  const isDeclared = ({ names: [, name], path, value }: SavedEdit): boolean =>
    (declaredByName(declared).get(name) ?? []).some((tool) => equalJson(valueAt(wholeDeclared(tool), path), value));
  const edits = [...unlisted.edits, ...changedOnDisk(unlisted, tools, declared)].filter(
    (edit) => equalJson(valueIn(tools, edit), edit.listed) && ((edit.isOwn && isAsSaved) || isDeclared(edit)),
  );
  return { edits, texts: edits.length > 0 ? unlisted.texts : new Map(), declared };
}

/** Only in fields that are known, and in which the source and the server agreed until now. */
function changedOnDisk(
  unlisted: Unlisted,
  tools: readonly ListedTool[],
  declared: readonly UpstreamTool[],
): UnlistedEdit[] {
  const shown = withUnlisted(tools, unlisted);
  return [...declaredByName(declared)].flatMap(([name, [now, namesake]]) => {
    const [before, other] = declaredByName(unlisted.declared).get(name) ?? [];
    if (!now || !before || namesake || other || isSameTool(now, before) || !listedByName(tools).has(name)) return [];
    const [was, is] = [wholeDeclared(before), wholeDeclared(now)];
    const earlier = unlisted.edits.filter(({ names }) => names[0] === name);
    const doubts = (now.unread ?? []).map(({ pointer = '' }) => fromPointer(pointer));
    return changesBetween(was, is).flatMap((change) => {
      // A change inside an earlier edit, such as to a new parameter, renews the whole of it.
      const outer = earlier.find((each) => startsWith(change.path, each.path));
      const { path } = outer ?? change;
      const edit = { names: [name, name] as const, path, value: valueAt(is, path) };
      const isKnown = !doubts.some((doubt) => startsWith(path, doubt) || startsWith(doubt, path));
      const wasAgreed = outer || equalJson(valueIn(shown, edit), valueAt(was, path));
      return isKnown && wasAgreed ? { ...edit, listed: valueIn(tools, edit), isOwn: false } : [];
    });
  });
}

export function withUnlisted(tools: readonly ListedTool[], { edits }: Unlisted): ListedTool[] {
  const byName = groupBy(edits, ({ names: [name] }) => name);
  return tools.map((tool) => {
    const own = byName.get(toolName(tool.definition));
    if (!own) return tool;
    const parts = groupBy(own, ({ path: [field] }) => field === 'description' || field === 'input_schema');
    return {
      definition: applied(tool.definition, parts.get(true) ?? []) ?? null,
      extras: asObject(applied(tool.extras ?? {}, parts.get(false) ?? [])),
    };
  });
}

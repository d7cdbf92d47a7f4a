import { asObject, equalJson, type Json, type JsonObject, valueAt } from '../document/json';
import { parseJson } from '../document/parse';
import { toolName } from '../formats/losses';
import { groupBy } from '../group-by';
import type { SavedEdit } from '../live/saved-edits';
import type { ChangedFile } from '../source/plan';
import type { Project } from '../source/project';
import { applied } from '../source/propose';
import type { ListedTool } from './contents';
import type { UpstreamTool } from './snapshot';

/**
 * Edits that the files say and a running server does not list yet, as when it runs from a build. They count as the
 * server's own meanwhile, so that they show as saved and the next edit starts from them.
 */
export interface Unlisted {
  /** `listed` is what the server has in that place. */
  readonly edits: readonly (SavedEdit & { readonly listed: Json | undefined })[];
  /** Each file as it was last saved. */
  readonly texts: ReadonlyMap<string, string>;
}

export const NONE_UNLISTED: Unlisted = { edits: [], texts: new Map() };

const wholeOf = ({ definition, extras }: ListedTool): JsonObject => ({ ...asObject(definition), ...extras });

function listedValues(tools: readonly ListedTool[]): (edit: SavedEdit) => Json | undefined {
  const byName = new Map(tools.map((tool) => [toolName(tool.definition), wholeOf(tool)]));
  return ({ names: [name], path }) => valueAt(byName.get(name), path);
}

export function withSaved(
  { edits, texts }: Unlisted,
  saved: readonly SavedEdit[],
  files: readonly ChangedFile[],
  tools: readonly ListedTool[],
): Unlisted {
  const listedAt = listedValues(tools);
  // Calls find the real tool by its name, so the names stay the server's.
  const added = saved
    .filter(({ path }) => path.length > 0 && path[0] !== 'name')
    .map((edit) => ({ ...edit, listed: listedAt(edit) }));
  return {
    edits: [...edits, ...added],
    texts: new Map([...texts, ...files.map(({ path, after }) => [path, after] as const)]),
  };
}

/** An edit is let go once the server lists something else in its place, or the files may no longer say it. */
export function stillUnlisted(
  { edits, texts }: Unlisted,
  tools: readonly ListedTool[],
  project: Project,
  declared: readonly UpstreamTool[],
): Unlisted {
  if (edits.length === 0) return NONE_UNLISTED;
  const listedAt = listedValues(tools);
  const isAsSaved = [...texts].every(([path, text]) => project.read(path) === text);
  const origins = groupBy(declared, ({ origin }) => origin.name);
  const isDeclared = ({ names: [, name], path, value }: SavedEdit): boolean =>
    (origins.get(name) ?? []).some(({ origin: { text, extras } }) =>
      equalJson(valueAt(wholeOf({ definition: parseJson(text), extras }), path), value),
    );
  return {
    texts,
    edits: edits.filter((edit) => equalJson(listedAt(edit), edit.listed) && (isAsSaved || isDeclared(edit))),
  };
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

import { EditError } from '../document/edit';
import { asString, equalData, toPointer, valueAt } from '../document/json';
import { parseJson } from '../document/parse';
import { printCompact } from '../document/print';
import type { Difference } from '../document/three-way';
import { groupBy } from '../group-by';
import type { ProjectLink } from '../workspace/project-link';
import type { ToolOrigin } from '../workspace/tool-origin';
import { documentOf, labelOf } from '../workspace/tools';
import { incomingChanges, withIncoming } from '../workspace/upstream';
import { newTool, type ToolEntry, type Workspace } from '../workspace/workspace';
import { woven } from '../woven';
import { isLinked, type LinkedTool, unsavedChanges } from './edited';
import { type Likeness, pairUp } from './pair-up';
import { brokenFiles, keyOf, type Snapshot, type UpstreamTool } from './snapshot';

export interface FollowedTools {
  readonly tools: readonly ToolEntry[];
  readonly toolKeys: readonly string[];
  /** By tool id: makes the same change in an earlier version of it. */
  readonly updates: ReadonlyMap<string, (earlier: ToolEntry) => ToolEntry>;
}

const byOrigin = (key: (origin: ToolOrigin) => string | undefined): Likeness<LinkedTool, UpstreamTool> => [
  ({ origin }) => key(origin),
  ({ origin }) => key(origin),
];

const SAME_TOOL = [byOrigin((origin) => keyOf(origin) + origin.text), byOrigin(keyOf)];

/** The workspace's tool for each of the snapshot's, once that snapshot has been followed. */
export function holdersIn(
  tools: readonly ToolEntry[],
  link: ProjectLink,
  snapshot: Snapshot,
): Map<UpstreamTool, LinkedTool> {
  return pairUp(
    tools.filter((tool) => isLinked(tool, link)),
    snapshot.tools,
    SAME_TOOL,
  );
}

/** For a tool that has a new name or file: renamed in the page and saved, moved, or renamed on disk. */
const MOVED_TOOL: readonly Likeness<LinkedTool, UpstreamTool>[] = [
  [(tool) => keyOf({ ...tool.origin, name: labelOf(tool) }), ({ origin }) => keyOf(origin)],
  byOrigin(({ name }) => name),
  // A server's tool has no place from the moment its new name is saved until that is listed.
  [(tool) => (tool.origin.place ? undefined : labelOf(tool)), ({ origin }) => origin.name],
  byOrigin((origin) => inFile(origin, asString(valueAt(parseJson(origin.text), ['description'])))),
  byOrigin((origin) => {
    const properties = printCompact(valueAt(parseJson(origin.text), ['input_schema', 'properties']) ?? {});
    return inFile(origin, properties === '{}' ? undefined : properties);
  }),
];

const inFile = ({ place }: ToolOrigin, trait: string | undefined): string | undefined =>
  trait ? `${place?.file}#${trait}` : undefined;

/** Takes in what changed in the project, and keeps all that the user did. */
export function followTools({ tools, deleted }: Workspace, link: ProjectLink, snapshot: Snapshot): FollowedTools {
  const known = groupBy(link.toolKeys, (key) => key);
  const arrivals = new Set(snapshot.tools.filter(({ origin }) => !known.get(keyOf(origin))?.shift()));
  const holders: Map<UpstreamTool, ToolEntry> = holdersIn(tools, link, snapshot);
  const free = <Tool extends ToolEntry>(some: readonly Tool[]): Tool[] => {
    const taken = new Set<ToolEntry>(holders.values());
    return some.filter((tool) => !taken.has(tool));
  };
  function match<Tool extends ToolEntry>(some: readonly Tool[], by: readonly Likeness<Tool, UpstreamTool>[]): void {
    const unmatched = [...arrivals].filter((upstream) => !holders.has(upstream));
    for (const [upstream, tool] of pairUp(free(some), unmatched, by)) holders.set(upstream, tool);
  }
  const broken = brokenFiles(snapshot);
  const linked = tools.filter((tool) => isLinked(tool, link));
  const missing = free(linked).filter(({ origin }) => !broken.has(origin.place?.file ?? ''));
  match(missing, MOVED_TOOL);
  // Written in the page, and then copied into the source by hand.
  match(
    tools.filter((tool) => !isLinked(tool, link)),
    [[labelOf, ({ origin }) => origin.name]],
  );
  // Back with its mocks and settings, as after a checkout there and back.
  const binned = deleted.flatMap(({ tool }) =>
    tool && isLinked(tool, link) && unsavedChanges(tool).length === 0 ? tool : [],
  );
  match(binned.toReversed(), SAME_TOOL);

  const wasKnown = new Set(link.toolKeys);
  const gone = new Set<ToolEntry>(
    free(missing).filter((tool) => wasKnown.has(keyOf(tool.origin)) && unsavedChanges(tool).length === 0),
  );
  const kept = tools.filter((tool) => !gone.has(tool));
  const inUse = new Set(kept.filter(({ enabled }) => enabled).map(labelOf));
  const next = new Map<ToolEntry, ToolEntry>();
  const updates = new Map<string, (earlier: ToolEntry) => ToolEntry>();
  const inOrder = snapshot.tools.flatMap((upstream) => {
    const held = holders.get(upstream);
    if (!held) {
      if (!arrivals.has(upstream)) return [];
      // Namesakes in two files may never be sent together, and a request takes only one of them.
      const enabled = !inUse.has(upstream.origin.name);
      inUse.add(upstream.origin.name);
      return { ...entryOf(upstream), enabled };
    }
    const update = updateOf(held, link, upstream);
    if (update) {
      updates.set(held.id, update);
      next.set(held, update(held));
    }
    return held;
  });

  const followed = woven(kept, inOrder).map((tool) => next.get(tool) ?? tool);
  const isSame = followed.length === tools.length && followed.every((tool, index) => tool === tools[index]);
  const unseen = [...known.values()].flat().filter((key) => broken.has(key.slice(0, key.lastIndexOf('#'))));
  return {
    tools: isSame ? tools : followed,
    toolKeys: [...snapshot.tools.map(({ origin }) => keyOf(origin)), ...unseen],
    updates,
  };
}

export function entryOf({ origin, unread, levels = {} }: UpstreamTool): ToolEntry {
  return { ...newTool(origin.text), extras: origin.extras, origin, unread, levels };
}

function updateOf(
  tool: ToolEntry,
  link: ProjectLink,
  { origin: latest, unread }: UpstreamTool,
): ((tool: ToolEntry) => ToolEntry) | undefined {
  if (!isLinked(tool, link)) return (any) => ({ ...any, extras: any.extras ?? latest.extras, origin: latest, unread });
  const { contest, ...was } = tool.origin;
  // Half-typed JSON has no fields to merge into. The change waits until it has.
  if (documentOf(tool).fault) return undefined;
  const lasting = contest && conflictsIn(tool).length > 0 ? contest : undefined;
  if (lasting === contest && equalData<unknown>([was, tool.unread ?? []], [latest, unread ?? []])) return undefined;

  const changes = incomingChanges(tool, latest);
  const taken = changes.filter(({ changedBy }) => changedBy === 'theirs');
  const contested = changes.filter(({ changedBy }) => changedBy === 'both').map(({ path }) => toPointer(path));
  const start = lasting ?? (contested.length > 0 ? { text: was.text, extras: was.extras, settled: [] } : undefined);
  const settled = start?.settled.filter((pointer) => !contested.includes(pointer)) ?? [];
  const origin = start ? { ...latest, contest: { ...start, settled } } : latest;
  const isUntouched = tool.text === was.text;
  return (version) => {
    const merged = withChanges(version, taken);
    const text = isUntouched && version.text === was.text ? latest.text : merged.text;
    return { ...merged, text, extras: merged.extras ?? latest.extras, origin, unread };
  };
}

/** An earlier version may lack the parameter that a change is in. */
function withChanges(tool: ToolEntry, changes: readonly Difference[]): ToolEntry {
  return changes.reduce((next, change) => {
    try {
      return withIncoming(next, [change]);
    } catch (error) {
      if (error instanceof EditError) return next;
      throw error;
    }
  }, tool);
}

/** The fields that both the user and the files changed, and that the user has not chosen for yet. */
export function conflictsIn(tool: ToolEntry): Difference[] {
  const { origin } = tool;
  if (!origin?.contest || documentOf(tool).fault) return [];
  const { text, extras, settled } = origin.contest;
  return incomingChanges({ ...tool, origin: { ...origin, text, extras } }, origin).filter(
    ({ path }) => !settled.includes(toPointer(path)),
  );
}

export function withSettled(tool: ToolEntry, conflict: Difference, side: 'ours' | 'theirs'): ToolEntry {
  const { origin } = tool;
  if (!origin?.contest) return tool;
  const contest = { ...origin.contest, settled: [...origin.contest.settled, toPointer(conflict.path)] };
  const next = { ...withChanges(tool, side === 'theirs' ? [conflict] : []), origin: { ...origin, contest } };
  return conflictsIn(next).length > 0 ? next : { ...next, origin: { ...origin, contest: undefined } };
}

import { isCustomTool } from '../claude/tool-fields';
import { asObject, asString, equalJson, toPointer } from '../document/json';
import type { Difference } from '../document/three-way';
import { groupBy } from '../group-by';
import { withoutKeywords } from '../schema/rewrite';
import { uniqueName } from '../words';
import { documentOf, labelOf } from '../workspace/tools';
import { incomingChanges, ownChanges } from '../workspace/upstream';
import type { ToolEntry } from '../workspace/workspace';
import { type Arrival, type ArrivingTool, type Importer, type Predecessor, predecessorOf, textOf } from './arrival';
import { toolName } from './losses';

export type Resolution = 'replace' | 'keep-both' | 'skip';

/** The tool that already has a candidate's name. */
export interface Clash {
  readonly other: ArrivingTool;
  /** Whether that is in the workspace, rather than earlier in the same import. */
  readonly isInWorkspace: boolean;
  readonly isIdentical: boolean;
}

export interface PlannedArrival extends Arrival {
  /** The name under which its tools remember it. */
  readonly catalogue: string;
  readonly predecessor?: Predecessor;
  readonly isUpdate: boolean;
}

/** A tool that may be imported, updated or removed. */
export interface Candidate {
  readonly index: number;
  readonly name: string;
  readonly arrival: PlannedArrival;
  readonly tool: ArrivingTool;
  /** `declined`: it was there at the last import, and the user left it out or deleted it. */
  readonly status: 'new' | 'declined' | 'unchanged' | 'changed' | 'removed';
  /** The workspace's tool that came from it. */
  readonly held?: ToolEntry;
  readonly changes: readonly Difference[];
  /** Upstream changed or removed something that the user changed too. */
  readonly isContested?: boolean;
  readonly clash?: Clash;
}

export interface Plan {
  readonly arrivals: readonly PlannedArrival[];
  readonly candidates: readonly Candidate[];
}

/** Only what the user has said, by the index of the candidate. The defaults lose nothing that they wrote. */
export interface Choices {
  readonly ticks: ReadonlyMap<number, boolean>;
  readonly resolutions: ReadonlyMap<number, Resolution>;
  /** The `conflictKey` of each field in which upstream's value wins. */
  readonly conceded: ReadonlySet<string>;
}

export const NO_CHOICES: Choices = { ticks: new Map(), resolutions: new Map(), conceded: new Set() };

export const conflictKey = ({ index }: Candidate, { path }: Difference): string => `${index}${toPointer(path)}`;

/** Says what importing would do, and changes nothing. `updates` overrules the guess of which arrivals are updates. */
export function planImport(
  given: readonly Arrival[],
  workspace: Importer,
  updates: ReadonlyMap<number, boolean> = new Map(),
): Plan {
  const arrivals = planArrivals(given, workspace, updates);
  const holders = new Map<string, Omit<Clash, 'isIdentical'>>();
  function hold(other: ArrivingTool, isInWorkspace: boolean): void {
    const key = clashKey(other);
    if (key && !holders.has(key)) holders.set(key, { other, isInWorkspace });
  }
  for (const entry of workspace.tools) hold(withEntry(entry), true);

  const candidates: Candidate[] = [];
  const add = (candidate: Omit<Candidate, 'index'>): number =>
    candidates.push({ ...candidate, index: candidates.length });
  for (const arrival of arrivals) {
    const { imported, predecessor, isUpdate } = arrival;
    const unmatched = groupBy(isUpdate ? (predecessor?.tools ?? []) : [], ({ origin }) => origin?.name);
    const tools = imported.workspace?.tools.map(withEntry) ?? imported.tools;
    for (const tool of tools) {
      const name = tool.entry ? labelOf(tool.entry) : toolName(tool.definition);
      const held = unmatched.get(name)?.shift();
      if (held) {
        // A format with no room for MCP's fields does not say that they are gone.
        const changes = incomingChanges(held, { text: textOf(tool), extras: tool.extras ?? held.origin?.extras });
        const isContested = changes.some(({ changedBy }) => changedBy === 'both');
        const status = changes.length > 0 ? 'changed' : 'unchanged';
        add({ name: labelOf(held), arrival, tool, status, held, changes, isContested });
        continue;
      }
      const holder = holders.get(clashKey(tool) ?? '');
      const clash = holder && { ...holder, isIdentical: isIdentical(holder.other, tool) };
      add({
        name,
        arrival,
        tool,
        status: isUpdate && predecessor?.toolNames.has(name) ? 'declined' : 'new',
        changes: [],
        clash,
      });
      // A workspace may well hold two drafts of one tool, and must open with both.
      if (!imported.workspace) hold(tool, false);
    }
    for (const tool of imported.workspace ? tools : []) hold(tool, false);

    // Of several tools with one origin, all but the first are the user's own copies.
    const arrived = new Set(tools.map(({ definition }) => toolName(definition)));
    for (const [name = '', entries] of predecessor?.isOnlyPart ? [] : unmatched) {
      for (const held of arrived.has(name) ? [] : entries) {
        const isContested = ownChanges(held).length > 0 || Boolean(held.mocks?.length);
        add({ name: labelOf(held), arrival, tool: withEntry(held), status: 'removed', held, changes: [], isContested });
      }
    }
  }
  // In an update, what needs a look comes first.
  const rank = ({ status, isContested }: Candidate): number => (isContested ? -1 : STATUS_ORDER.indexOf(status));
  return { arrivals, candidates: candidates.sort((a, b) => rank(a) - rank(b)) };
}

const STATUS_ORDER: readonly Candidate['status'][] = ['changed', 'new', 'removed', 'declined', 'unchanged'];

function planArrivals(
  arrivals: readonly Arrival[],
  workspace: Importer,
  updates: ReadonlyMap<number, boolean>,
): PlannedArrival[] {
  const names = new Set(workspace.tools.map(({ origin }) => origin?.catalogue));
  let tools = workspace.tools;
  return arrivals.map((arrival, index) => {
    const predecessor = predecessorOf(arrival, { ...workspace, tools });
    const isUpdate = predecessor !== undefined && (updates.get(index) ?? predecessor.isLikely);
    const catalogue = isUpdate ? predecessor.catalogue : uniqueName(arrival.label, (name) => names.has(name), ' ');
    names.add(catalogue);
    // Only one arrival can update a catalogue.
    if (isUpdate) tools = tools.filter(({ origin }) => origin?.catalogue !== catalogue);
    return { ...arrival, catalogue, predecessor, isUpdate };
  });
}

/** Never overwrites unasked. An Anthropic-defined tool has a fixed name, so there can be only one. */
export function resolutionOf(candidate: Candidate, { resolutions }: Choices): Resolution {
  const chosen = resolutions.get(candidate.index) ?? (candidate.clash?.isIdentical ? 'skip' : 'keep-both');
  return chosen === 'keep-both' && !canRename(candidate) ? 'skip' : chosen;
}

export function canRename({ tool: { definition } }: Candidate): boolean {
  const tool = asObject(definition);
  return tool !== undefined && isCustomTool(tool);
}

export function isTaken(candidate: Candidate, choices: Choices): boolean {
  const { index, status, isContested, clash, arrival } = candidate;
  if (status === 'unchanged' || (clash && resolutionOf(candidate, choices) === 'skip')) return false;
  const isStale = status === 'changed' && arrival.predecessor?.isNewer;
  return choices.ticks.get(index) ?? !(isStale || status === 'declined' || (status === 'removed' && isContested));
}

/** Ticks or unticks candidates. Ticking one that was being skipped keeps both tools, or else replaces the other. */
export function withTaken(choices: Choices, candidates: readonly Candidate[], isWanted: boolean): Choices {
  const ticks = new Map(choices.ticks);
  const resolutions = new Map(choices.resolutions);
  const isOne = candidates.length === 1;
  for (const candidate of candidates) {
    // Ticking a whole list must neither bring in the repeats nor remove the user's work.
    if (isWanted && !isOne && candidate.status === 'removed') ticks.delete(candidate.index);
    else ticks.set(candidate.index, isWanted);
    if (isWanted && isOne && candidate.clash && resolutionOf(candidate, choices) === 'skip') {
      resolutions.set(candidate.index, canRename(candidate) ? 'keep-both' : 'replace');
    }
  }
  return { ...choices, ticks, resolutions };
}

/** The upstream changes that an update takes. */
export function changesTaken(candidate: Candidate, { conceded }: Choices): Difference[] {
  return candidate.changes.filter(
    (change) => change.changedBy === 'theirs' || conceded.has(conflictKey(candidate, change)),
  );
}

export function withEntry(entry: ToolEntry): ArrivingTool {
  return { definition: documentOf(entry).value ?? null, entry, extras: entry.extras };
}

/** Tools without a name do not clash: they are broken, or toolsets, of which a request may have several. */
export function clashKey({ definition, entry }: ArrivingTool): string | undefined {
  const isBrokenDraft = entry && documentOf(entry).fault;
  return isBrokenDraft ? labelOf(entry) : asString(asObject(definition)?.name) || undefined;
}

/** Deferring or caching a tool does not make it another tool. */
function isIdentical(held: ArrivingTool, arriving: ArrivingTool): boolean {
  const [ours, theirs] = [asObject(held.definition), asObject(arriving.definition)];
  if (!ours || !theirs) return textOf(held) === textOf(arriving);
  const added = ['defer_loading', 'cache_control'].filter((field) => field in ours && !(field in theirs));
  const hasSameExtras = !held.extras || !arriving.extras || equalJson(held.extras, arriving.extras);
  return hasSameExtras && equalJson(withoutKeywords(ours, added), theirs);
}

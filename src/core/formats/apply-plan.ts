import { API_LIMITS } from '../claude/limits';
import { nameGiver } from '../claude/names';
import { equalData } from '../document/json';
import { set } from '../document/operations';
import type { Catalogue, UnreadPart } from '../workspace/tool-origin';
import { documentOf, labelOf, withDocument, withOperations } from '../workspace/tools';
import { withIncoming } from '../workspace/upstream';
import { newTool, type ToolEntry } from '../workspace/workspace';
import { type Importer, omittedEntries, parsedTextOf, textOf } from './arrival';
import { toolName } from './losses';
import {
  type Candidate,
  type Choices,
  changesTaken,
  clashKey,
  isTaken,
  type Plan,
  type PlannedArrival,
  resolutionOf,
  withEntry,
} from './plan';
import type { ReadingLoss } from './types';

export interface Applied {
  readonly tools: readonly ToolEntry[];
  readonly catalogues?: readonly Catalogue[];
  /** The first tool that was added or changed. */
  readonly firstId?: string;
  /** For each arrival, what its tools are called in the workspace. Those that were left out have no entry. */
  readonly names: ReadonlyMap<PlannedArrival, ReadonlyMap<string, string>>;
}

export function applyPlan(workspace: Importer, { arrivals, candidates }: Plan, choices: Choices): Applied {
  const tools = new Map(workspace.tools.map((entry) => [entry.id, entry]));
  const holders = new Map(workspace.tools.toReversed().map((entry) => [clashKey(withEntry(entry)), entry.id]));
  const giveName = nameGiver(API_LIMITS.nameLength, [
    ...workspace.tools.map(labelOf),
    ...candidates.map(({ name }) => name),
  ]);
  const names = new Map(arrivals.map((arrival) => [arrival, new Map<string, string>()]));
  // What was left out of a whole input is a warning on its first tool, so that the verdict on the set is not clean.
  const untold = new Map(arrivals.map((arrival) => [arrival, omittedEntries(arrival.imported)]));
  let firstId: string | undefined;

  /** `former` is the tool that it updates or replaces. */
  function asRead({ tool, arrival }: Candidate, former?: ToolEntry): Pick<ToolEntry, 'extras' | 'origin' | 'unread'> {
    // Only a project's files say where its tools stand, and what they were.
    if (workspace.project && (former?.origin ?? arrival).catalogue === workspace.project.name) {
      return { extras: tool.extras ?? former?.extras, origin: former?.origin, unread: former?.unread };
    }
    if (tool.entry) return { extras: tool.entry.extras, origin: tool.entry.origin, unread: tool.entry.unread };
    const { kind, catalogue, label } = arrival;
    const { definition, extras = former?.origin?.extras, losses = [] } = tool;
    const unread = [
      ...(tool.unread ?? []),
      ...omissions(losses),
      ...omissions(untold.get(arrival) ?? [], `${label}: `),
    ];
    untold.delete(arrival);
    const place = kind === 'source' || tool.declared ? tool.place : undefined;
    const origin = {
      kind,
      catalogue,
      ...(place?.file && { place }),
      name: toolName(definition),
      text: textOf(tool),
      extras,
    };
    return { extras, origin, unread: unread.length > 0 ? unread : undefined };
  }

  /** The tool that stands for a candidate afterwards, and its name. */
  function outcomeOf(candidate: Candidate): [ToolEntry, string] | undefined {
    const { held, status, clash, tool, name } = candidate;
    const isWanted = isTaken(candidate, choices);
    if (held && status === 'removed') {
      // Once kept, it is the user's own, and is not asked about again.
      if (isWanted) tools.delete(held.id);
      else tools.set(held.id, { ...held, origin: undefined });
      return undefined;
    }
    if (held) {
      if (status === 'changed' && !isWanted) return [held, name];
      const { origin, unread, extras } = asRead(candidate, held);
      if (status === 'unchanged' && equalData([origin, unread], [held.origin, held.unread])) return [held, name];
      const updated = withIncoming(held, changesTaken(candidate, choices));
      return [{ ...updated, extras: updated.extras ?? extras, origin, unread }, name];
    }
    const holder = clash && tools.get(holders.get(clashKey(tool)) ?? '');
    if (!isWanted) {
      const canAdopt = holder && clash.isIdentical && !holder.origin && !tool.entry;
      return canAdopt
        ? [{ ...holder, ...asRead(candidate), ...(holder.extras && { extras: holder.extras }) }, name]
        : holder && [holder, name];
    }
    const document = parsedTextOf(tool);
    // Its place in the list, its mocks and its rule levels belong to the user, and stay.
    if (holder && resolutionOf(candidate, choices) === 'replace') {
      return [withDocument({ ...holder, ...asRead(candidate, holder) }, document), name];
    }
    const entry = tool.entry ?? withDocument({ ...newTool(''), ...asRead(candidate) }, document);
    if (!holder) holders.set(clashKey(tool), entry.id);
    if (!holder || documentOf(entry).fault) return [entry, name];
    const free = giveName(name);
    return [withOperations(entry, [set(['name'], free)]), free];
  }

  for (const candidate of candidates) {
    const [entry, name] = outcomeOf(candidate) ?? [];
    if (!entry || name === undefined) continue;
    tools.set(entry.id, entry);
    const own = names.get(candidate.arrival);
    const given = candidate.held?.origin?.name ?? candidate.name;
    if (!own?.has(given)) own?.set(given, name);
    if (isTaken(candidate, choices)) firstId ??= entry.id;
  }
  const kept = [...tools.values()];
  return { tools: kept, catalogues: cataloguesAfter(workspace.catalogues, arrivals, kept), firstId, names };
}

function omissions(losses: readonly ReadingLoss[], prefix = ''): UnreadPart[] {
  const reasons = losses
    .filter(({ isOmission }) => isOmission)
    .map(({ message }) => prefix + message.replace(/`([^`]*)`/g, '“$1”'));
  return Array.from(new Set(reasons), (reason) => ({ reason }));
}

function cataloguesAfter(
  known: readonly Catalogue[] = [],
  arrivals: readonly PlannedArrival[],
  tools: readonly ToolEntry[],
): Catalogue[] | undefined {
  const read = arrivals.flatMap(({ catalogue, imported, predecessor, isUpdate }) => {
    if (imported.workspace) return imported.workspace.catalogues ?? [];
    const unseen = isUpdate && predecessor?.isOnlyPart ? predecessor.toolNames : [];
    const toolNames = new Set([...unseen, ...imported.tools.map(({ definition }) => toolName(definition))]);
    return { name: catalogue, toolNames: [...toolNames] };
  });
  const inUse = new Set(tools.map(({ origin }) => origin?.catalogue));
  const latest = new Map([...known, ...read].map((catalogue) => [catalogue.name, catalogue]));
  const catalogues = [...latest.values()].filter(({ name }) => inUse.has(name));
  return catalogues.length > 0 ? catalogues : undefined;
}

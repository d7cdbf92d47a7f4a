import { isCustomTool } from '../claude/tool-fields';
import { settingsOf, withConfig } from '../config/workspace';
import { CONFIG_FILE } from '../config-file';
import { type Json, type Path, valueAt } from '../document/json';
import { parseJson } from '../document/parse';
import { fileCase } from '../evals/case-fields';
import { titleOf } from '../evals/describe';
import { groupBy } from '../group-by';
import { withoutKeywords } from '../schema/rewrite';
import type { EvalCase } from '../workspace/cases';
import type { ProjectLink } from '../workspace/project-link';
import { definitionOf, labelOf } from '../workspace/tools';
import type { ToolEntry, Workspace } from '../workspace/workspace';
import { CLIENTS_FIELDS, unsavedChanges } from './edited';
import { caseConflicts, saysSame } from './follow-cases';
import { conflictsIn, entryOf, holdersIn, withSettled } from './follow-tools';
import { unsavedSettings } from './settings';
import { type EditedCaseFile, type EditedTool, keyOf, type SaveRequest, type Snapshot } from './snapshot';

/** A tool, a case or the settings, where that differs from the project's files. */
export interface Unsaved {
  readonly key: string;
  readonly label: string;
  readonly kind: 'tool' | 'case' | 'settings';
  readonly status: 'edited' | 'added' | 'deleted';
  /** How many of its fields differ. */
  readonly count: number;
  /** Makes it what the files say again. */
  readonly discard: (workspace: Workspace) => Workspace;
}

interface UnsavedTool extends Unsaved {
  readonly tool?: ToolEntry;
  readonly index?: number;
}

export interface Conflict {
  readonly key: string;
  readonly ownerId: string;
  readonly label: string;
  readonly path: Path;
  readonly ours?: Json;
  readonly theirs?: Json;
  readonly settle: (workspace: Workspace, side: 'ours' | 'theirs') => Workspace;
}

export const isTable = (path: string): boolean => /\.[ct]sv$/i.test(path);

function replacing<Item extends { id: string }>(
  items: readonly Item[],
  id: string,
  change: (item: Item) => Item | [],
): Item[] {
  return items.flatMap((item) => (item.id === id ? change(item) : item));
}

function unsavedTools({ tools }: Workspace, link: ProjectLink, snapshot: Snapshot): UnsavedTool[] {
  const holders = holdersIn(tools, link, snapshot);
  const held = new Set<ToolEntry>(holders.values());
  const isAwaited = (tool: ToolEntry): boolean =>
    snapshot.gaps.some(({ place, isBroken }) => isBroken && place.file === tool.origin?.place?.file);
  const changed = snapshot.tools.flatMap((upstream, index): UnsavedTool | [] => {
    const tool = holders.get(upstream);
    const { text, extras, name } = upstream.origin;
    if (!tool) {
      const discard = (now: Workspace): Workspace => {
        // Recently deleted has its mocks and settings.
        const binned = now.deleted.findLast(
          ({ tool: each }) => each?.origin && keyOf(each.origin) === keyOf(upstream.origin),
        )?.tool;
        const back = binned ? { ...binned, text, extras, origin: upstream.origin } : entryOf(upstream);
        return { ...now, tools: now.tools.toSpliced(index, 0, back) };
      };
      return { key: `tool/${index}`, label: name, kind: 'tool', status: 'deleted', count: 1, index, discard };
    }
    const count = unsavedChanges(tool).length;
    if (count === 0) return [];
    const discard = (now: Workspace): Workspace => ({
      ...now,
      tools: replacing(now.tools, tool.id, (each) => ({ ...each, text, extras, origin: upstream.origin })),
    });
    return { key: tool.id, label: labelOf(tool), kind: 'tool', status: 'edited', count, tool, index, discard };
  });
  const added = tools
    .filter((tool) => !held.has(tool) && !isAwaited(tool) && isCustomTool(definitionOf(tool) ?? {}))
    .map((tool): UnsavedTool => {
      const discard = (now: Workspace): Workspace => ({ ...now, tools: replacing(now.tools, tool.id, () => []) });
      return { key: tool.id, label: labelOf(tool), kind: 'tool', status: 'added', count: 1, tool, discard };
    });
  return [...changed, ...added];
}

function addedCases({ cases }: Workspace, link: ProjectLink): EvalCase[] {
  const linked = new Set(link.cases.map(({ id }) => id));
  return cases.filter(({ id }) => !linked.has(id));
}

function unsavedCases(workspace: Workspace, link: ProjectLink): Unsaved[] {
  const byId = new Map(workspace.cases.map((each) => [each.id, each]));
  const changed = link.cases.flatMap(({ id, base }): Unsaved | [] => {
    const ours = byId.get(id);
    if (ours && saysSame(ours, base)) return [];
    const discard = (now: Workspace): Workspace => ({
      ...now,
      cases: ours ? replacing(now.cases, id, () => ({ ...base, id })) : [...now.cases, { ...base, id }],
    });
    return {
      key: id,
      label: titleOf(ours ?? base),
      kind: 'case',
      status: ours ? 'edited' : 'deleted',
      count: 1,
      discard,
    };
  });
  const added = addedCases(workspace, link).map((ours): Unsaved => {
    const discard = (now: Workspace): Workspace => ({ ...now, cases: replacing(now.cases, ours.id, () => []) });
    return { key: ours.id, label: titleOf(ours), kind: 'case', status: 'added', count: 1, discard };
  });
  return [...changed, ...added];
}

function editedSettings(workspace: Workspace, snapshot: Snapshot): Unsaved[] {
  if (!unsavedSettings(workspace, snapshot)) return [];
  const config = snapshot.settings?.config ?? {};
  const discard = (now: Workspace): Workspace => withConfig(now, config, settingsOf(now, config));
  return [{ key: CONFIG_FILE, label: CONFIG_FILE, kind: 'settings', status: 'edited', count: 1, discard }];
}

/** All that differs from a snapshot which the workspace has followed. */
export function unsavedIn(workspace: Workspace, link: ProjectLink, snapshot: Snapshot): Unsaved[] {
  return [
    ...unsavedTools(workspace, link, snapshot),
    ...unsavedCases(workspace, link),
    ...editedSettings(workspace, snapshot),
  ];
}

/** A tool whose text is broken has nothing to write, and is left out. */
export function saveRequestOf(
  workspace: Workspace,
  link: ProjectLink,
  snapshot: Snapshot,
): Omit<SaveRequest, 'changeShared'> {
  const tools = unsavedTools(workspace, link, snapshot).flatMap(({ tool, index }): EditedTool | [] => {
    if (!tool) return { index };
    const definition = definitionOf(tool);
    if (!definition) return [];
    const base = tool.origin?.extras && parseJson(tool.origin.text);
    const clients = base ? CLIENTS_FIELDS.filter((field) => valueAt(base, [field]) === undefined) : [];
    return { index, definition: withoutKeywords(definition, clients), extras: tool.extras };
  });
  return {
    revision: snapshot.revision,
    tools,
    caseFiles: editedCaseFiles(workspace, link, snapshot),
    settings: unsavedSettings(workspace, snapshot),
  };
}

function editedCaseFiles(workspace: Workspace, link: ProjectLink, snapshot: Snapshot): EditedCaseFile[] {
  const byId = new Map(workspace.cases.map((each) => [each.id, each]));
  const links = groupBy(link.cases, ({ file }) => file);
  const added = addedCases(workspace, link).map((draft) => ({ draft }));
  const home = snapshot.caseFiles.find(({ path }) => !isTable(path))?.path;
  const files = snapshot.caseFiles.flatMap(({ path, cases: before }): EditedCaseFile | [] => {
    const kept = (links.get(path) ?? []).flatMap(({ id }, index) => {
      const draft = byId.get(id);
      return draft ? { index, draft } : [];
    });
    const cases = path === home ? [...kept, ...added] : kept;
    const isSame =
      cases.length === before.length &&
      kept.length === before.length &&
      kept.every(({ draft, index }) => saysSame(draft, before[index] ?? draft));
    return isSame ? [] : { path, cases };
  });
  return home === undefined && added.length > 0 ? [...files, { cases: added }] : files;
}

/** Each field that both the user and the files changed. */
export function conflictsOf({ tools, cases, project }: Pick<Workspace, 'tools' | 'cases' | 'project'>): Conflict[] {
  const ofTools = tools.flatMap((tool) =>
    conflictsIn(tool).map(
      (conflict): Conflict => ({
        ...conflict,
        key: [tool.id, ...conflict.path].join('/'),
        ownerId: tool.id,
        label: labelOf(tool),
        path: conflict.path.slice(1),
        settle: (now, side) => ({
          ...now,
          tools: replacing(now.tools, tool.id, (each) => withSettled(each, conflict, side)),
        }),
      }),
    ),
  );
  const ofCases = (project?.cases ?? []).flatMap((link) => {
    const { id, base, agreed } = link;
    const ours = agreed && cases.find((each) => each.id === id);
    if (!agreed || !ours) return [];
    return caseConflicts(ours, link).map((field): Conflict => {
      const theirs = { [field]: base[field] };
      const written = field === 'maxTurns' ? 'max_turns' : field;
      return {
        key: `${id}/${field}`,
        ownerId: id,
        label: titleOf(ours),
        path: [written],
        ours: fileCase(ours)[written],
        theirs: fileCase(base)[written],
        settle: (now, side) => ({
          ...now,
          cases: side === 'theirs' ? replacing(now.cases, id, (each) => ({ ...each, ...theirs })) : now.cases,
          project: now.project && {
            ...now.project,
            cases: replacing(now.project.cases, id, (each) => ({ ...each, agreed: { ...agreed, ...theirs } })),
          },
        }),
      };
    });
  });
  return [...ofTools, ...ofCases];
}

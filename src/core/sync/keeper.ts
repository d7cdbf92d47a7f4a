import pLimit from 'p-limit';
import { equalData } from '../document/json';
import { levelsOfTool } from '../formats/subjects';
import type { SavedEdit } from '../live/saved-edits';
import type { ChangedFile } from '../source/plan';
import { type Project, projectOf, type Trees } from '../source/project';
import { newId } from '../workspace/workspace';
import { contentsOf, joinedToSource, type ListedTool, type OpenedProject, type ProjectContents } from './contents';
import { lapsesIn, usedBy } from './lapses';
import { planSave } from './plan-save';
import { readSettings, settingsText } from './settings';
import { brokenFiles, type ProjectHost, type Snapshot, type UpstreamTool } from './snapshot';
import { afterReading, areSameTools, NONE_UNLISTED, withSaved, withUnlisted } from './unlisted';

/** A request that the project does not allow as it stands. */
export class Declined extends Error {}

export interface Keeper extends Omit<ProjectHost, 'save'> {
  /** From now on the tools are a server's, and the source says only where they are. Nothing while it has not listed them. */
  setListed(tools: readonly ListedTool[] | undefined): void;
  /** Says what has been written, which a server may be slow to list. */
  noteSaved(edits: readonly SavedEdit[], files: readonly ChangedFile[]): void;
}

interface Reading extends OpenedProject {
  readonly contents: ProjectContents;
  /** What the files said that were asked for. While they still do, there is no need to parse again. */
  readonly seen: ReadonlyMap<string, string | undefined>;
}

const NO_FILES: OpenedProject = { project: projectOf({}), scope: {} };

/** Holds the latest reading of a project. `open` gives its files as they are at that moment. */
export function createKeeper(name: string, open: (() => OpenedProject) | undefined): Keeper {
  const inTurn = pLimit(1);
  const trees: Trees = new Map();
  /** The last text that could be read, of each file that tools or cases came from. */
  let lastGood = new Map<string, string>();
  let listed: readonly ListedTool[] | undefined;
  let isAwaitingList = false;
  let unlisted = NONE_UNLISTED;
  let declaredWhenListed: readonly UpstreamTool[] | undefined;
  let reading: Reading | undefined;
  let latest: { snapshot: Snapshot; texts: Map<string, string | undefined>; from: unknown[] } | undefined;

  /** A file that is broken half-way through an edit counts as what it was, so that no tool comes and goes with it. */
  async function readAfresh(opened: OpenedProject): Promise<Reading> {
    const seen = new Map<string, string | undefined>();
    const standIns = new Map<string, string>();
    const present = new Set(opened.project.paths);
    for (const path of trees.keys()) if (!present.has(path)) trees.delete(path);
    const project: Project = {
      paths: opened.project.paths,
      trees,
      read(path) {
        if (!seen.has(path)) seen.set(path, opened.project.read(path));
        return standIns.get(path) ?? seen.get(path);
      },
    };
    let contents = await contentsOf({ ...opened, project }, name);
    const lapses = await lapsesIn(project, contents, lastGood, reading?.contents.caseFiles ?? []);
    if (lapses.length > 0) {
      for (const { place } of lapses) standIns.set(place.file, lastGood.get(place.file) ?? '');
      const before = await contentsOf({ ...opened, project }, name);
      contents = { ...before, gaps: [...lapses.map((gap) => ({ ...gap, isLapse: true })), ...before.gaps] };
    }
    const broken = brokenFiles(contents);
    const good = usedBy(contents).filter((path) => standIns.has(path) || !broken.has(path));
    lastGood = new Map(good.map((path) => [path, project.read(path) ?? '']));
    return { ...opened, project, contents, seen };
  }

  async function refresh(): Promise<{ snapshot: Snapshot; reading: Reading }> {
    const opened = open?.() ?? NO_FILES;
    if (!reading || !isCurrent(reading, opened)) reading = await readAfresh(opened);
    const from: unknown[] = [reading, listed, unlisted];
    if (latest?.from.every((each, index) => each === from[index])) return { snapshot: latest.snapshot, reading };

    const { project, contents } = reading;
    const { settings, gaps: inSettings } = readSettings(settingsText(reading));
    const { caseFiles } = contents;
    const gaps = [...inSettings, ...contents.gaps];
    if (listed) unlisted = afterReading(unlisted, listed, project, contents.tools);
    declaredWhenListed ??= contents.tools;
    const isAheadOfServer = listed && !areSameTools(declaredWhenListed, contents.tools);
    const found = listed ? joinedToSource(withUnlisted(listed, unlisted), contents.tools, name) : contents.tools;
    const tools = found.map((tool) =>
      settings?.config.toolRules ? { ...tool, levels: levelsOfTool(settings.config, tool.origin.name) } : tool,
    );
    const places = tools.flatMap(({ origin, describedAt, unread = [] }) => [
      origin.place,
      describedAt,
      ...unread.map(({ place }) => place),
    ]);
    const texts = new Map(places.flatMap((place) => (place ? [[place.file, project.read(place.file)] as const] : [])));
    const revision = latest?.snapshot.revision ?? '';
    const next = {
      revision,
      tools,
      caseFiles,
      ...(settings && { settings }),
      gaps: listed ? gaps.filter(({ isBroken }) => isBroken) : gaps,
      hasFiles: open !== undefined,
      isAwaitingList,
      ...(isAheadOfServer && { isAheadOfServer }),
    };
    const isSame = latest && equalData<unknown>([next, [...texts]], [latest.snapshot, [...latest.texts]]);
    latest = { snapshot: isSame ? next : { ...next, revision: newId() }, texts, from: [reading, listed, unlisted] };
    return { snapshot: latest.snapshot, reading };
  }

  return {
    read: () => inTurn(async () => (await refresh()).snapshot),
    async text(path) {
      const text = latest?.texts.get(path);
      if (text === undefined) throw new Declined('No tool of this project is written in that file.');
      return text;
    },
    plan: (request) =>
      inTurn(async () => {
        const { snapshot, reading: now } = await refresh();
        if (request.revision !== snapshot.revision) {
          throw new Declined('The files have changed since the page read them.');
        }
        return { id: newId(), ...(await planSave(now, now.contents.reading, snapshot, request)) };
      }),
    setListed(tools) {
      listed = tools ?? [];
      isAwaitingList = !tools;
      declaredWhenListed = undefined;
    },
    noteSaved: (edits, files) =>
      void inTurn(() => {
        if (listed) unlisted = withSaved(unlisted, edits, files, listed);
      }),
  };
}

function isCurrent({ project, seen, outerSettings }: Reading, opened: OpenedProject): boolean {
  const now = opened.project;
  return (
    outerSettings === opened.outerSettings &&
    equalData(project.paths, now.paths) &&
    [...seen].every(([path, text]) => now.read(path) === text)
  );
}

import { asObject, type JsonObject } from '../document/json';
import { parseJson } from '../document/parse';
import { casesAsYaml } from '../evals/write-cases';
import type { ProjectReading } from '../project/reading';
import { planProjectWrite } from '../project/write';
import type { ToolEdit, WritePlan } from '../source/plan';
import { openFiles } from '../source/project';
import { patchOf } from '../source/write';
import type { OpenedProject } from './contents';
import { planSettings } from './settings';
import {
  brokenFiles,
  type EditedCaseFile,
  type EditedTool,
  type SavePlan,
  type SaveRequest,
  type Snapshot,
} from './snapshot';
import { NEW_CASE_FILE, planCases } from './write-cases';

const IS_BROKEN = 'This file cannot be read as it is on disk. Mend it there, and its edits can be saved.';

type Part = Pick<WritePlan, 'files' | 'left'>;

/** Works out what saving would write, and writes nothing. Every base comes from the snapshot, and none from the request. */
export async function planSave(
  opened: OpenedProject,
  reading: ProjectReading,
  snapshot: Snapshot,
  request: SaveRequest,
): Promise<Omit<SavePlan, 'id'>> {
  const { project, scope } = opened;
  const { tools, caseFiles, settings, changeShared } = request;
  const ofTools =
    tools.length > 0
      ? await planProjectWrite(project, scope, reading, toolEdits(snapshot, tools), {
          changeShared,
          removesTools: true,
        })
      : undefined;
  const parts: Part[] = [
    ...(ofTools ? [ofTools] : []),
    ...(settings && snapshot.hasFiles ? [planSettings(opened, settings)] : []),
    ...(await Promise.all(caseFiles.map((file) => planCaseFile(opened, snapshot, file)))),
  ];
  const broken = brokenFiles(snapshot);
  const all = parts.flatMap((part) => part.files);
  const files = all.filter(({ path }) => !broken.has(path));
  const waiting = all
    .filter(({ path }) => broken.has(path))
    .map(({ path }) => ({ tool: path, path: [], places: [], reason: IS_BROKEN }));
  return {
    files,
    patch: patchOf(files),
    written: ofTools?.written.filter(({ places }) => !places.some(({ file }) => broken.has(file))) ?? [],
    left: [...waiting, ...parts.flatMap((part) => part.left)],
  };
}

/** The unchanged tools are among them, since they may share a string. */
export function toolEdits(snapshot: Snapshot, edited: readonly EditedTool[]): ToolEdit[] {
  const whole = ({ definition, extras }: EditedTool): JsonObject | undefined =>
    definition && { ...definition, ...extras };
  const byIndex = new Map(edited.map((tool) => [tool.index, tool]));
  const known = snapshot.tools.map(({ origin: { text, extras, place } }, index) => {
    const base = { definition: asObject(parseJson(text)), extras };
    return { base: whole(base), edited: whole(byIndex.get(index) ?? base), file: place?.file };
  });
  return [...known, ...edited.filter(({ index }) => index === undefined).map((tool) => ({ edited: whole(tool) }))];
}

async function planCaseFile(
  { project, scope }: OpenedProject,
  snapshot: Snapshot,
  { path, cases }: EditedCaseFile,
): Promise<Part> {
  const known = snapshot.caseFiles.find((file) => file.path === path);
  if (known) return planCases(openFiles(project), known.path, known.cases, cases);
  if (scope.file === undefined && snapshot.hasFiles) {
    return planCases(openFiles(project), NEW_CASE_FILE, undefined, cases);
  }
  const reason = 'Cases are saved when a folder is open.';
  return {
    files: [],
    left: [{ tool: 'New cases', path: [], places: [], reason, code: casesAsYaml(cases.map(({ draft }) => draft)) }],
  };
}

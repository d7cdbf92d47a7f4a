import { equalJson } from '../document/json';
import { toolName } from '../formats/losses';
import type { ImportedTool } from '../formats/types';
import { groupBy } from '../group-by';
import { languageOf } from '../source/languages';
import type { ToolEdit, WriteOptions, WritePlan } from '../source/plan';
import type { Project } from '../source/project';
import { planWrite } from '../source/write';
import type { ProjectReading, ToolFile } from './reading';
import { type Scope, writeOptionsFor } from './scope';
import { type DataEdit, fieldsOf, planDataWrite } from './write-data';

interface Home {
  readonly file: ToolFile;
  readonly tool?: ImportedTool;
}

const isData = ({ path, source }: ToolFile): boolean => source !== undefined && !languageOf(path);

/** Works out the new text of each file, whether code, JSON or YAML, and writes nothing. Pass the unchanged tools too. */
export async function planProjectWrite(
  project: Project,
  scope: Scope,
  { files, parsed }: ProjectReading,
  edits: readonly ToolEdit[],
  choices: Pick<WriteOptions, 'changeShared' | 'removesTools'> = {},
): Promise<WritePlan> {
  const homes = groupBy(
    files.flatMap((file) => file.tools.map((tool) => ({ file, tool }))),
    ({ tool }) => toolName(tool.definition),
  );

  /** The data file that an edit belongs in. A saved copy beside the code is not where a tool comes from. */
  function homeOf({ base, file }: ToolEdit): Home | undefined {
    if (!base) return files.length === 1 && files[0] && isData(files[0]) ? { file: files[0] } : undefined;
    const namesakes = (homes.get(toolName(base)) ?? []).filter((home) => (file ?? home.file.path) === home.file.path);
    if (!namesakes.every((home) => isData(home.file))) return undefined;
    const alike = namesakes.filter(({ tool }) => equalJson(fieldsOf(tool), base));
    const [only, second] = namesakes.length > 1 ? alike : namesakes;
    return second ? undefined : only;
  }

  const inCode: ToolEdit[] = [];
  const inData: (DataEdit & Home)[] = [];
  for (const edit of edits) {
    const home = homeOf(edit);
    if (home) inData.push({ base: edit.base, edited: edit.edited, ...home });
    else inCode.push(edit);
  }

  const plans: WritePlan[] = [];
  for (const [{ path, source, ...rest }, own] of groupBy(inData, ({ file }) => file)) {
    if (source) plans.push(await planDataWrite(path, { ...rest, source }, own));
  }
  if (inCode.some(({ base, edited }) => !equalJson(base, edited))) {
    const options = writeOptionsFor(project, scope, parsed);
    // The search for a text must not edit a file that has a plan already.
    const taken = new Set(plans.flatMap((plan) => plan.files.map(({ path }) => path)));
    const named = options.named?.filter((path) => !taken.has(path));
    plans.push(await planWrite(project, inCode, { ...options, ...choices, named }));
  }
  return {
    files: plans.flatMap((plan) => plan.files).sort((a, b) => (a.path < b.path ? -1 : 1)),
    written: plans.flatMap((plan) => plan.written),
    left: plans.flatMap((plan) => plan.left),
  };
}

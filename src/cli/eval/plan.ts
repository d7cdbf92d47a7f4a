import { printJson } from '../../core/document/print';
import { withBaseTools } from '../../core/evals/base-plan';
import { readCases } from '../../core/evals/case-file';
import { brokenTools } from '../../core/evals/rejections';
import type { RunPlan } from '../../core/evals/run';
import { unreadLosses } from '../../core/formats/losses';
import type { CaseDraft } from '../../core/workspace/cases';
import { definitionsOf } from '../../core/workspace/tools';
import { DEFAULT_SETTINGS, newTool, type RequestSettings, type ToolEntry } from '../../core/workspace/workspace';
import { printNotes } from '../notes';
import { readInput, readToolsFile } from '../read-input';

interface PlanOptions {
  readonly model?: readonly string[];
  readonly repeat: number;
  readonly base?: string;
}

/** Reads the files, says what they lost on the way, and throws if they make no run. */
export async function readPlans(
  toolsFile: string,
  casesFile: string | undefined,
  { model, repeat, base }: PlanOptions,
): Promise<{ plan: RunPlan; basePlan?: RunPlan }> {
  if ([toolsFile, casesFile, base].filter((file) => file === '-').length > 1) {
    throw new Error('Only one of the files can be standard input.');
  }
  const { tools, ownSettings, ownCases } = await readEntries(toolsFile);
  const drafts = casesFile
    ? await readInput(casesFile, (text) => readCases(text, casesFile, definitionsOf(tools)))
    : ownCases;
  if (!drafts) throw new Error('Name a file of cases after the tools. Only a workspace file carries its own.');
  if (drafts.length === 0) throw new Error(`${casesFile ?? toolsFile} has no cases.`);

  const settings = { ...DEFAULT_SETTINGS, ...ownSettings };
  const cases = drafts.map((draft, index) => ({ ...draft, id: String(index + 1) }));
  const plan = { tools, settings, cases, models: model ?? [settings.model], repeat };
  if (base === undefined) return { plan };
  const older = await readEntries(base);
  return { plan, basePlan: { ...withBaseTools(plan, older.tools), settings: { ...settings, ...older.ownSettings } } };
}

async function readEntries(
  file: string,
): Promise<{ tools: ToolEntry[]; ownSettings: Partial<RequestSettings>; ownCases?: readonly CaseDraft[] }> {
  const imported = await readToolsFile(file);
  printNotes([...imported.losses, ...imported.tools.flatMap(unreadLosses)]);
  const tools = imported.tools.map(({ entry, definition }) => entry ?? newTool(printJson(definition)));
  if (tools.length === 0) throw new Error(`${file} has no tools that are switched on.`);
  const [broken] = brokenTools({ tools });
  if (broken) throw new Error(`${file}: ${broken.message}`);
  const { workspace, settings } = imported;
  return { tools, ownSettings: { ...workspace?.settings, ...settings }, ownCases: workspace?.cases };
}

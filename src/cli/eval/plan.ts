import { printJson } from '../../core/document/print';
import { readCases } from '../../core/evals/case-file';
import { brokenTools } from '../../core/evals/rejections';
import type { RunPlan } from '../../core/evals/run';
import { DEFAULT_SETTINGS, newTool } from '../../core/workspace/workspace';
import { printNotes } from '../notes';
import { readInput, readToolsFile } from '../read-input';

/** Reads the files, says what they lost on the way, and throws if they make no run. */
export async function readPlan(
  toolsFile: string,
  casesFile: string | undefined,
  { model, repeat }: { readonly model?: readonly string[]; readonly repeat: number },
): Promise<RunPlan> {
  if (toolsFile === '-' && casesFile === '-') throw new Error('Only one of the two files can be standard input.');
  const imported = await readToolsFile(toolsFile);
  printNotes(imported.losses);
  const tools = imported.tools.map(({ entry, definition }) => entry ?? newTool(printJson(definition)));
  if (tools.length === 0) throw new Error(`${toolsFile} has no tools that are switched on.`);
  const [broken] = brokenTools({ tools });
  if (broken) throw new Error(`${toolsFile}: ${broken.message}`);

  const drafts = casesFile
    ? await readInput(casesFile, (text) => readCases(text, casesFile))
    : imported.workspace?.cases;
  if (!drafts) throw new Error('Name a file of cases after the tools. Only a workspace file carries its own.');
  if (drafts.length === 0) throw new Error(`${casesFile ?? toolsFile} has no cases.`);

  const settings = { ...DEFAULT_SETTINGS, ...imported.workspace?.settings, ...imported.settings };
  const cases = drafts.map((draft, index) => ({ ...draft, id: String(index + 1) }));
  return { tools, settings, cases, models: model ?? [settings.model], repeat };
}

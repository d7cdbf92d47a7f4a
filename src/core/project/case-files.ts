import type { JsonObject } from '../document/json';
import { looksLikeCases, readCases } from '../evals/case-file';
import { ImportError } from '../formats/import-error';
import { ownPaths } from '../source/folder';
import type { Project } from '../source/project';
import type { CaseDraft } from '../workspace/cases';

const CASE_FILE = /\.(json[cl]?|ya?ml|[ct]sv)$/i;
/** Any other file that fails to read as cases is taken to be something else. */
const NAMED_FOR_CASES = /(case|eval)[^/]*(\/[^/]*)?$/i;

export type CaseFile = { readonly path: string } & (
  | { readonly cases: readonly CaseDraft[] }
  | { readonly error: ImportError }
);

/** The files of eval cases in a folder, among its tests too. `tools` give a table's cells their types. */
export async function findCaseFiles(
  project: Project,
  folder = '',
  tools: readonly JsonObject[] = [],
): Promise<CaseFile[]> {
  const found: CaseFile[] = [];
  for (const path of ownPaths(project, folder, (each) => CASE_FILE.test(each)).sort()) {
    const text = project.read(path) ?? '';
    if (!/prompt|history/i.test(text) || !looksLikeCases(text)) continue;
    try {
      found.push({ path, cases: await readCases(text, path, tools) });
    } catch (error) {
      if (!(error instanceof ImportError)) throw error;
      if (NAMED_FOR_CASES.test(path)) found.push({ path, error });
    }
  }
  return found;
}

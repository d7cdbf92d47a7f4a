import { asObject } from '../document/json';
import { type ParsedDocument, parseDocument } from '../document/parse';
import { printCompact } from '../document/print';
import { type Chosen, requestsToCheck } from '../formats/subjects';
import { fixAll, safeFixesFor } from '../lint/fix-all';
import type { ChangedFile, ToolEdit } from '../source/plan';
import type { Project } from '../source/project';
import { planWrite } from '../source/write';
import { sum } from '../sum';
import type { ProjectReading, ToolFile } from './reading';
import { type Scope, writeOptionsFor } from './scope';

interface Mend extends ToolEdit {
  readonly name: string;
  readonly count: number;
}

/** Works out the fixes that keep the meaning, for the tools that code declares. A tool gets all of its own, or none. */
export async function planFixes(
  project: Project,
  scope: Scope,
  { files, parsed }: ProjectReading,
  chosen: Chosen,
): Promise<{ files: readonly ChangedFile[]; count: number }> {
  let mends = files.flatMap((file) => mendsIn(file, chosen));
  while (mends.length > 0) {
    const plan = await planWrite(project, mends, writeOptionsFor(project, scope, parsed));
    // Half a fix may change the meaning, as when a keyword is removed and not said in the description.
    const failed = new Set(plan.left.map(({ tool }) => tool));
    if (failed.size === 0) return { files: plan.files, count: sum(mends.map(({ count }) => count)) };
    mends = mends.filter(({ name }) => !failed.has(name));
  }
  return { files: [], count: 0 };
}

function mendsIn(file: ToolFile, chosen: Chosen): Mend[] {
  return requestsToCheck(file, chosen).flatMap(({ tools, subjects, target }) =>
    subjects.flatMap((subject, index) => {
      const { declared } = tools[index] ?? {};
      if (!declared || safeFixesFor(subject.definition, subject, target).length === 0) {
        return [];
      }
      const { name, definition: base } = declared;
      const { document, applied } = fixAll(parseDocument(printCompact(base)) as ParsedDocument, subject, target);
      return { name, file: file.path, base, edited: asObject(document.value), count: applied.length };
    }),
  );
}

import { readCases } from '../evals/case-file';
import { ImportError } from '../formats/import-error';
import { readData } from '../formats/text/read-data';
import { languageOf } from '../source/languages';
import type { Project } from '../source/project';
import { brokenBy, type ProjectContents } from './contents';
import type { CaseFile, ProjectGap } from './snapshot';

export function usedBy({ reading, caseFiles }: ProjectContents): string[] {
  return [...reading.parsed, ...caseFiles.map(({ path }) => path)];
}

/** The files that tools or cases came from last time, and that are still there but cannot be read now. */
export async function lapsesIn(
  project: Project,
  contents: ProjectContents,
  lastGood: ReadonlyMap<string, string>,
  lastCaseFiles: readonly CaseFile[],
): Promise<ProjectGap[]> {
  const [present, used] = [new Set(project.paths), new Set(usedBy(contents))];
  const lapses: ProjectGap[] = [];
  for (const [file, before] of lastGood) {
    if (!present.has(file)) continue;
    const text = project.read(file) ?? '';
    if (text === before) continue;
    const gap = contents.gaps.find(({ place, isBroken }) => isBroken && place.file === file);
    if (gap) lapses.push(gap);
    else if (text.trim() === '') lapses.push(brokenBy(file, new ImportError('This file is empty.')));
    else if (!used.has(file) && !languageOf(file)) {
      // A data file that cannot be read is otherwise taken to be about something else.
      const heldCases = lastCaseFiles.some(({ path }) => path === file);
      await (heldCases ? readCases(text, file) : readData(text, { fileName: file })).catch((error: unknown) => {
        if (!(error instanceof ImportError)) throw error;
        lapses.push(brokenBy(file, error));
      });
    }
  }
  return lapses;
}

import { checkToolCount } from '../formats/import-error';
import type { ReadOptions } from '../formats/read';
import { isInside, searchedPaths } from '../source/folder';
import { languageOf } from '../source/languages';
import { openFiles, type Project } from '../source/project';
import { readSource } from '../source/read';
import { sum } from '../sum';
import { readDataFiles } from './data-files';
import { declaredFiles } from './declared';
import { readText } from './read-text';
import type { ProjectReading } from './reading';
import type { Scope } from './scope';

/** Reads the tools of a project, from source code and from JSON and YAML files. Nothing is run. Throws only `ImportError`. */
export async function readProject(project: Project, options: Scope & ReadOptions = {}): Promise<ProjectReading> {
  const { file, folder = '' } = options;
  const files = openFiles(project);
  if (file !== undefined) {
    if (languageOf(file)) return (await import('./code-file')).readCodeFile(files, file, options);
    return readText(files.read(file) ?? '', { ...options, fileName: file });
  }

  const paths = searchedPaths(files, folder);
  const code = await readSource(files, paths);
  const data = await readDataFiles(files, paths, options);
  const declared = code.tools.filter(({ place }) => isInside(folder, place.file));
  const found = [...declaredFiles(declared, code), ...data.files].sort((a, b) => (a.path < b.path ? -1 : 1));
  checkToolCount(sum(found.map(({ tools }) => tools.length)));
  return {
    files: found,
    missed: [...code.missed.filter(({ place }) => isInside(folder, place.file)), ...data.missed],
    parsed: [...code.parsed, ...data.files.map(({ path }) => path)],
  };
}

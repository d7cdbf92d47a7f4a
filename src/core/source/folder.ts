import ignore, { type Ignore } from 'ignore';
import { folderOf, type Project } from './project';

const DEPENDENCIES = /^(node_modules|bower_components|vendor|site-packages|__pycache__|venv|\.(?!claude$).+)$/;
const TEST_FOLDER = /(^|\/)(tests?|specs?|e2e|testdata|fixtures|coverage|__\w*(tests?|mocks|fixtures|snapshots)__)\//;
const TEST_FILE = /[._-](test|spec)\.\w+$|^(test_.*|conftest)\.py$|\.d\.[cm]?ts$/;

/** Whether a folder of this name holds other people's code or a tool's state, and need not even be listed. */
export function isDependencyFolder(name: string): boolean {
  return DEPENDENCIES.test(name);
}

/** The rules of a project's `.gitignore` files. */
export class Ignores {
  readonly #rules = new Map<string, Ignore>();

  add(folder: string, text: string): void {
    this.#rules.set(folder, ignore({ ignorecase: false, allowRelativePaths: true }).add(text));
  }

  /** The nearest file that has a word on it decides, as in Git. A folder's `ending` is a slash. */
  has(path: string, ending: '' | '/' = ''): boolean {
    for (let folder = folderOf(path); ; folder = folderOf(folder)) {
      const verdict = this.#rules.get(folder)?.test(path.slice(folder === '' ? 0 : folder.length + 1) + ending);
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
      if (folder === '') return false;
    }
  }
}

export function isInside(folder: string, path: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** The files of a folder that are its own: not dependencies, or what a `.gitignore` in the project names. */
export function ownPaths(project: Project, within = '', isWanted: (path: string) => boolean = () => true): string[] {
  const ignores = new Ignores();
  for (const path of project.paths) {
    if (nameOf(path) === '.gitignore') ignores.add(folderOf(path), project.read(path) ?? '');
  }

  const skipped = new Map([[within, false]]);
  function isSkipped(folder: string): boolean {
    const verdict =
      skipped.get(folder) ??
      (isSkipped(folderOf(folder)) || isDependencyFolder(nameOf(folder)) || ignores.has(folder, '/'));
    skipped.set(folder, verdict);
    return verdict;
  }

  return project.paths.filter(
    (path) => isInside(within, path) && isWanted(path) && !isSkipped(folderOf(path)) && !ignores.has(path),
  );
}

/** The files that are searched for tools: a folder's own, without its tests. */
export function searchedPaths(project: Project, within = ''): string[] {
  return ownPaths(
    project,
    within,
    (path) => !TEST_FOLDER.test(path.slice(within.length)) && !TEST_FILE.test(nameOf(path)),
  );
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

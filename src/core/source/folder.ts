import ignore, { type Ignore } from 'ignore';
import { folderOf, type Project } from './project';

const DEPENDENCIES = /^(node_modules|bower_components|vendor|site-packages|__pycache__|venv|\.(?!claude$).+)$/;
const TEST_FOLDER = /^(tests?|specs?|e2e|testdata|fixtures|coverage|__\w*(tests?|mocks|fixtures|snapshots)__)$/;
const TEST_FILE = /[._-](test|spec)\.\w+$|^(test_.*|conftest)\.py$|\.d\.[cm]?ts$/;

/** Whether a folder of this name holds other people's code or a tool's state, and need not even be listed. */
export function isDependencyFolder(name: string): boolean {
  return DEPENDENCIES.test(name);
}

/** The files that are searched: not dependencies, tests, or what a `.gitignore` in the project names. */
export function searchedPaths(project: Project): string[] {
  const rules = new Map<string, Ignore>();
  for (const path of project.paths) {
    if (nameOf(path) !== '.gitignore') continue;
    rules.set(folderOf(path), ignore({ ignorecase: false, allowRelativePaths: true }).add(project.read(path) ?? ''));
  }

  /** The nearest file that has a word on it decides, as in Git. */
  function isIgnored(path: string, ending = ''): boolean {
    for (let folder = folderOf(path); ; folder = folderOf(folder)) {
      const verdict = rules.get(folder)?.test(path.slice(folder === '' ? 0 : folder.length + 1) + ending);
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
      if (folder === '') return false;
    }
  }

  const skipped = new Map([['', false]]);
  function isSkipped(folder: string): boolean {
    const name = nameOf(folder);
    const verdict =
      skipped.get(folder) ??
      (isSkipped(folderOf(folder)) || isDependencyFolder(name) || TEST_FOLDER.test(name) || isIgnored(folder, '/'));
    skipped.set(folder, verdict);
    return verdict;
  }

  return project.paths.filter(
    (path) => !isSkipped(folderOf(path)) && !TEST_FILE.test(nameOf(path)) && !isIgnored(path),
  );
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

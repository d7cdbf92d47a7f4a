import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import type { ReadOptions } from '../core/formats/read';
import { checkSize, decodeText } from '../core/formats/text/decode';
import type { Show } from '../core/project/imported';
import { readProject } from '../core/project/read';
import { gapAt, type ProjectReading } from '../core/project/reading';
import type { Scope } from '../core/project/scope';
import { isDependencyFolder, isInside } from '../core/source/folder';
import type { Project } from '../core/source/project';
import { listFiles } from './list-files';

const MANIFESTS = ['package.json', 'tsconfig.json', 'deno.json', 'pyproject.toml', 'setup.py', 'requirements.txt'];

/** A file or folder on disk, in the project that it is a part of. */
export interface OpenedPath {
  /** The real path that the project's paths start from. */
  readonly root: string;
  /** Each file is read when it is first asked for, and then stays as it was. */
  readonly project: Project;
  readonly scope: Scope;
  readonly folders: readonly string[];
  /** Folders that could not be opened. */
  readonly closed: readonly string[];
  /** A path in the project, spelt as the user spelt theirs. */
  readonly show: Show;
}

/** With `isConfined`, nothing outside the folder, or outside a file's folder, can be read. */
export function openPath(path: string, { isConfined = false } = {}): OpenedPath {
  const real = realpathSync(path);
  const isFolder = statSync(real).isDirectory();
  const start = isFolder ? real : dirname(real);
  const root = isConfined ? start : rootOf(start, isFolder);
  const target = relative(root, real).replaceAll(sep, '/');
  const { paths, folders, closed } = listFiles(root, target);

  // A fault in the file that was named is the user's answer, and in any other file only a finding.
  const texts = new Map<string, string | undefined>(isFolder ? [] : [[target, textOf(real)]]);
  function read(file: string): string | undefined {
    try {
      if (!texts.has(file)) texts.set(file, textOf(join(root, file)));
    } catch {
      texts.set(file, undefined);
    }
    return texts.get(file);
  }

  function show(file: string): string {
    if (file === target) return path;
    if (isInside(target, file)) return join(path, file.slice(target.length));
    return isAbsolute(path) ? join(root, file) : relative('.', join(root, file));
  }
  return {
    root,
    project: { paths, read },
    scope: isFolder ? { folder: target } : { file: target },
    folders,
    closed,
    show,
  };
}

export async function readOpened(
  { project, scope, closed }: OpenedPath,
  options: ReadOptions = {},
): Promise<ProjectReading> {
  const reading = await readProject(project, { ...options, ...scope });
  return {
    ...reading,
    missed: [...closed.map((folder) => gapAt(folder, 'This folder could not be opened.')), ...reading.missed],
  };
}

function textOf(file: string): string {
  checkSize(statSync(file).size);
  return decodeText(readFileSync(file));
}

/** Imports, `.gitignore` and the versions of libraries are found from the repository's root, or else the package's. */
function rootOf(start: string, isFolder: boolean): string {
  const above: string[] = [];
  for (let folder = start; folder !== dirname(folder) && !isPackageStore(folder); folder = dirname(folder)) {
    above.push(folder);
  }
  const having = (...names: string[]): string | undefined =>
    above.find((folder) => names.some((name) => existsSync(join(folder, name))));
  const pythonRoot = above.find((folder) => !existsSync(join(folder, '__init__.py'))) ?? above.at(-1);
  const current = isFolder ? undefined : above.find((folder) => folder === process.cwd());
  return having('.git') ?? having(...MANIFESTS) ?? current ?? (isFolder ? start : (pythonRoot ?? start));
}

function isPackageStore(folder: string): boolean {
  return !basename(folder).startsWith('.') && isDependencyFolder(basename(folder));
}

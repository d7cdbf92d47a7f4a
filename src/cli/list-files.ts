import { type Dirent, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ImportError } from '../core/formats/import-error';
import { Ignores, isDependencyFolder, isInside } from '../core/source/folder';
import { formatCount } from '../core/words';

/** In the folder that was named. */
const MOST_FILES = 200_000;
/** In the rest of its project, which is listed only so that imports can be followed. */
const MOST_OTHERS = 20_000;

export interface Listing {
  readonly paths: string[];
  /** Every folder that was looked into, empty ones too. */
  readonly folders: string[];
  /** Folders inside the one that was named, which could not be opened. */
  readonly closed: string[];
}

/**
 * The plain files under a root, without dependencies and ignored folders. Links are never followed. `target` is the file
 * or folder that was named, and is listed even if it is ignored.
 */
export function listFiles(root: string, target: string): Listing {
  const [paths, closed]: [string[], string[]] = [[], []];
  const visited: string[] = [];
  let ignores = new Ignores();
  let others = 0;
  /** The way to the target comes first, and then its nearest neighbours. */
  const waiting: { near: string[]; far: string[][] } = { near: [''], far: [] };

  function entriesOf(folder: string): Dirent[] {
    try {
      return readdirSync(join(root, folder), { withFileTypes: true });
    } catch (error) {
      if (folder === target) throw error;
      if (isInside(target, folder)) closed.push(folder);
      return [];
    }
  }

  /** Lists a folder's files, and gives the folders in it that are worth listing. */
  function visit(folder: string): string[] {
    const entries = entriesOf(folder);
    const prefix = folder === '' ? '' : `${folder}/`;
    const isOnTheWay = isInside(folder, target);
    if (!isOnTheWay && entries.some(({ name }) => name === 'pyvenv.cfg')) return [];
    visited.push(folder);
    if (entries.some((entry) => entry.name === '.gitignore' && entry.isFile())) {
      ignores.add(folder, readFileSync(join(root, folder, '.gitignore'), 'utf8'));
    }
    for (const entry of entries) if (entry.isFile()) paths.push(prefix + entry.name);
    if (!isInside(target, folder)) others += entries.length;
    else if (paths.length - others > MOST_FILES) {
      throw new ImportError(
        `This holds more than ${formatCount(MOST_FILES)} files, which is the limit. Name a folder inside it.`,
      );
    }
    return entries
      .filter((entry) => entry.isDirectory())
      .filter(
        ({ name }) => isInside(prefix + name, target) || !(isDependencyFolder(name) || ignores.has(prefix + name, '/')),
      )
      .map(({ name }) => prefix + name);
  }

  for (const folder of waiting.near) {
    if (folder !== '' && isInside(folder, target) && ignores.has(folder, '/')) {
      // What ignores the target has no say inside it.
      ignores = new Ignores();
      paths.splice(0, paths.length, ...paths.filter((path) => !/(^|\/)\.gitignore$/.test(path)));
    }
    const inner = visit(folder);
    const isNear = (each: string): boolean => isInside(each, target) || isInside(target, each);
    for (const each of inner.filter(isNear)) waiting.near.push(each);
    if (!isInside(target, folder)) waiting.far.unshift(inner.filter((each) => !isNear(each)));
  }
  for (const folders of waiting.far) {
    for (const folder of folders) if (others < MOST_OTHERS) for (const each of visit(folder)) folders.push(each);
  }
  return { paths, folders: visited, closed };
}

import { searchedPaths } from '../source/folder';
import type { WriteOptions } from '../source/plan';
import type { Project } from '../source/project';

/** What is searched in a project: one file and what it imports, or a folder. By default it is the whole. */
export interface Scope {
  readonly file?: string;
  readonly folder?: string;
}

/** A folder's imports are followed beyond it, and nothing is written there. */
export function writeOptionsFor(
  project: Project,
  { file, folder = '' }: Scope,
  parsed: readonly string[] = [],
): WriteOptions {
  return file === undefined
    ? { named: searchedPaths(project, folder), within: folder }
    : { named: [...new Set([file, ...parsed])] };
}

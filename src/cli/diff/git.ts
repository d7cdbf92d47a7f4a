import { spawnSync } from 'node:child_process';
import { realpathSync, statSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { NoTools } from '../../core/formats/import-error';
import type { ReadOptions } from '../../core/formats/read';
import { checkSize, decodeText } from '../../core/formats/text/decode';
import { readProject } from '../../core/project/read';
import { isDependencyFolder, isInside } from '../../core/source/folder';
import { languageOf } from '../../core/source/languages';
import { folderOf, joinPath, type Project } from '../../core/source/project';
import type { PathReading } from '../read-input';

interface Blob {
  readonly id: string;
  readonly size: number;
}

/** A mode, the object's id and size, and the path. Links and submodules have other modes. */
const REGULAR_FILE = /^100\d+ blob (\w+) +(\d+)\t(.*)$/s;
const DATA_FILE = /\.(json[cl5]?|ya?ml|gitignore)$/;
/** Larger files are fetched only when they are asked for. */
const LARGEST_FETCHED_AHEAD = 1_000_000;

/** Reads a path as it was at a commit, from Git's objects. Nothing is checked out, and no hook or filter runs. */
export async function readAt(ref: string, path: string, options: ReadOptions): Promise<PathReading> {
  const real = realpathSync(path);
  const isFolder = statSync(real).isDirectory();
  const root = realpathSync(
    git(isFolder ? real : dirname(real), ['rev-parse', '--show-toplevel'])
      .toString()
      .trim(),
  );
  const target = relative(root, real).replaceAll(sep, '/');
  const project = projectAt(root, ref, target);

  const show = (file: string): string => `${ref}:${file}`;
  const nothing = { files: [], missed: [], parsed: [], show };
  if (!project.paths.some((file) => isInside(target, file))) return nothing;
  async function readNeighbour(name: string): Promise<string> {
    const text = project.read(joinPath(folderOf(target), name));
    if (text === undefined) throw new Error(`it is not in ${ref}`);
    return text;
  }
  try {
    return {
      ...(await readProject(project, {
        ...options,
        ...(isFolder ? { folder: target } : { file: target, readNeighbour }),
      })),
      show,
    };
  } catch (error) {
    if (error instanceof NoTools) return nothing;
    throw error;
  }
}

function projectAt(root: string, ref: string, target: string): Project {
  const tree = git(
    root,
    ['rev-parse', '--verify', '--end-of-options', `${ref}^{tree}`],
    undefined,
    'Git has no such commit. In a shallow clone, fetch it first.',
  );
  const blobs = new Map<string, Blob>();
  for (const entry of git(root, ['ls-tree', '-r', '-l', '-z', tree.toString().trim()]).toString().split('\0')) {
    const [, id = '', size, file] = REGULAR_FILE.exec(entry) ?? [];
    if (file) blobs.set(file, { id, size: Number(size) });
  }

  const isLikely = ([file, { size }]: [string, Blob]): boolean =>
    isInside(target, file) &&
    size < LARGEST_FETCHED_AHEAD &&
    Boolean(languageOf(file) ?? DATA_FILE.test(file)) &&
    !folderOf(file).split('/').some(isDependencyFolder);
  const fetched = fetchAll(
    root,
    [...blobs].filter(isLikely).map(([, blob]) => blob),
  );

  function read(file: string): string | undefined {
    const blob = blobs.get(file);
    try {
      if (blob) checkSize(blob.size);
      return blob && decodeText(fetched.get(blob) ?? git(root, ['cat-file', 'blob', blob.id]));
    } catch (error) {
      if (file === target) throw error;
      return undefined;
    }
  }
  return { paths: [...blobs.keys()], read };
}

/** Git answers each id with a line, the bytes, and a line break. */
function fetchAll(root: string, blobs: readonly Blob[]): Map<Blob, Buffer> {
  const output = git(root, ['cat-file', '--batch'], blobs.map(({ id }) => `${id}\n`).join(''));
  let end = -1;
  return new Map(
    blobs.map((blob) => {
      const start = output.indexOf('\n', end + 1) + 1;
      end = start + blob.size;
      return [blob, output.subarray(start, end)];
    }),
  );
}

function git(folder: string, args: readonly string[], input?: string, failure?: string): Buffer {
  const { status, stdout, stderr, error } = spawnSync('git', ['-C', folder, ...args], { input, maxBuffer: Infinity });
  if (error) throw new Error(`Git could not be run: ${error.message}`);
  if (status !== 0) {
    throw new Error(
      failure ??
        stderr
          .toString()
          .trim()
          .replace(/^fatal: /, ''),
    );
  }
  return stdout;
}

import { realpath } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import type { ChangedFile } from '../../core/source/plan';
import type { SaveResult } from '../../core/sync/snapshot';
import { messageOf } from '../../core/words';
import { NotWritten, replaceFiles } from '../replace-file';

/** Writes inside `root`, which is a real path and is kept out of the result. */
export async function writeFiles(root: string, files: readonly ChangedFile[]): Promise<SaveResult> {
  const inProject = (file: string): string => relative(root, file).replaceAll(sep, '/');
  const onDisk = files.map((file) => ({ ...file, path: join(root, file.path) }));
  try {
    for (const { path } of onDisk) {
      if ((await realpath(path).catch(() => path)) !== path) throw new NotWritten(path, [], 'it has become a link.');
    }
    await replaceFiles(onDisk);
    return { written: files.map(({ path }) => path) };
  } catch (error) {
    if (!(error instanceof NotWritten)) throw error;
    const { path, written, cause } = error;
    const reason = messageOf(cause).replaceAll(path, inProject(path));
    return { written: written.map(inProject), failure: `${inProject(path)} could not be written: ${reason}` };
  }
}

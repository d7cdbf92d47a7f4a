import { readFile, realpath, stat } from 'node:fs/promises';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { checkSize, decodeText } from '../core/formats/text/decode';

/** Reads what a document refers to. It may be a stranger's, so it reaches only data in its own folder or the current one. */
export function neighboursOf(file: string): (path: string) => Promise<string> {
  return async (path) => {
    const target = await realpath(resolve(dirname(file), path)).catch(() => undefined);
    if (!target) throw new Error('there is no such file');
    const roots = await Promise.all([dirname(file), '.'].map((folder) => realpath(folder)));
    if (!roots.some((root) => isInside(root, target))) throw new Error('run this from a folder that holds both files');
    const facts = await stat(target);
    if (!facts.isFile() || !/\.(json|ya?ml)$/i.test(target)) throw new Error('it is not a JSON or YAML file');
    checkSize(facts.size);
    return decodeText(await readFile(target));
  };
}

function isInside(root: string, path: string): boolean {
  const way = relative(root, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

import { isArray, type Json, type JsonObject, type Path } from '../../document/json';
import { inheritSpelling } from '../../document/spelling';
import { refPath, toRef } from '../../schema/refs';
import { messageOf } from '../../words';
import { checkSize } from '../text/decode';
import { readData } from '../text/read-data';
import type { ReadContext } from '../types';

/** Where the other files are kept in the joined document, by their paths. */
const FILES = 'x-toolwright-files';
const MOST_FILES = 5000;

export interface Joined {
  readonly root: JsonObject;
  /** Why each file that is missing could not be read. */
  readonly failures: ReadonlyMap<string, string>;
}

/** A document with the local files that it refers to inside it. Nothing is fetched from an address. */
export async function joinNeighbours(given: JsonObject, readNeighbour: ReadContext['readNeighbour']): Promise<Joined> {
  const wanted = new Set<string>();

  function relinked(value: Json, file: string, done = new WeakMap<object, Json>()): Json {
    if (typeof value !== 'object' || value === null) return value;
    // YAML's aliases share values, which must stay shared.
    const known = done.get(value);
    if (known) return known;
    const members = Object.entries(value).map(([key, member]): [string, Json] => [
      key,
      key === '$ref' && typeof member === 'string' ? relink(member, file) : relinked(member ?? null, file, done),
    ]);
    const isSame = members.every(([key, member]) => member === (value as JsonObject)[key]);
    const copy = isArray(value) ? members.map(([, member]) => member) : Object.fromEntries(members);
    const result = isSame ? value : inheritSpelling(copy, value);
    done.set(value, result);
    return result;
  }

  function relink(ref: string, from: string): string {
    const [path = '', pointer = ''] = ref.split('#');
    if (/^([a-z][\w+.-]*:|[/\\])/i.test(path) || (path === '' && from === '')) return ref;
    const file = path === '' ? from : pathFrom(from, path);
    wanted.add(file);
    return toRef([FILES, file]) + pointer;
  }

  const root = relinked(given, '') as JsonObject;
  const files = new Map<string, Json>();
  const failures = new Map<string, string>();
  let size = 0;
  // Reading one file may add others, which the loop then reaches too.
  for (const file of wanted) {
    try {
      if (!readNeighbour) throw new Error('open that file together with this one');
      if (files.size >= MOST_FILES) throw new Error(`there are more than ${MOST_FILES} files`);
      const text = await readNeighbour(file);
      size += text.length;
      checkSize(size);
      files.set(file, relinked((await readData(text, { fileName: file })).value, file));
    } catch (error) {
      failures.set(file, messageOf(error).replace(/\.$/, ''));
    }
  }
  return { root: files.size > 0 ? { ...root, [FILES]: Object.fromEntries(files) } : root, failures };
}

function pathFrom(file: string, relative: string): string {
  const steps = file.split('/').slice(0, -1);
  for (const step of relative.replaceAll('%20', ' ').split('/')) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  return steps.join('/');
}

/** The file that a reference in the joined document leads into, and the path within it. */
export function fileOf(ref: string): { file: string; path: Path } | undefined {
  const [holder, file, ...path] = refPath(ref) ?? [];
  return holder === FILES ? { file: String(file), path } : undefined;
}

import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { ImportError } from '../core/formats/import-error';
import type { ReadOptions } from '../core/formats/read';
import { checkSize, decodeText } from '../core/formats/text/decode';
import type { Imported } from '../core/formats/types';
import { importedOf, nothingIn, type Show } from '../core/project/imported';
import { readText } from '../core/project/read-text';
import type { ProjectReading } from '../core/project/reading';
import { languageOf } from '../core/source/languages';
import { messageOf } from '../core/words';
import { neighboursOf } from './neighbours';
import type { OpenedPath } from './open-path';

export interface PathReading extends ProjectReading {
  /** Turns a path in the reading into one that the user can open. */
  readonly show: Show;
  /** For a folder, or a file of code. */
  readonly opened?: OpenedPath;
}

/** The tools at a path, as one list. */
export function readToolsFile(path: string, from?: string): Promise<Imported> {
  return naming(path, async () => {
    const reading = await readAnything(path, { from });
    return importedOf(reading, path === '-' ? () => '' : reading.show);
  });
}

/** Reads a file of data or code, a folder, or standard input for `-`. Throws if no file there holds tools. */
export function readPath(path: string, options: ReadOptions = {}): Promise<PathReading> {
  return naming(path, () => readAnything(path, options));
}

async function readAnything(path: string, options: ReadOptions): Promise<PathReading> {
  const facts = path === '-' ? undefined : await stat(path);
  const isProject = facts?.isDirectory() || (facts?.isFile() && languageOf(path));
  const reading: PathReading = await (isProject ? readOnDisk(path, options) : readStream(path, options));
  if (reading.files.length > 0) return reading;
  const isAlone = !facts?.isDirectory() && reading.parsed.length < 2;
  throw nothingIn(reading, isAlone ? () => '' : reading.show);
}

async function readOnDisk(path: string, options: ReadOptions): Promise<PathReading> {
  // Loaded only now, so that JSON does not wait for it.
  const { openPath, readOpened } = await import('./open-path');
  const opened = openPath(path);
  return { ...(await readOpened(opened, options)), show: opened.show, opened };
}

async function readStream(file: string, options: ReadOptions): Promise<PathReading> {
  const text = decodeText(await readBytes(file));
  return {
    ...(await readText(text, { ...options, fileName: file, readNeighbour: neighboursOf(file) })),
    show: () => file,
  };
}

/** Hands the text of a file, or of standard input for `-`, to a parser. */
export function readInput<Result>(file: string, parse: (text: string) => Promise<Result>): Promise<Result> {
  return naming(file, async () => parse(decodeText(await readBytes(file))));
}

/** Any failure says which path, and where. */
export async function naming<Result>(path: string, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    throw new Error(describeFailure(path === '-' ? 'standard input' : path, error), { cause: error });
  }
}

/** Counts as it reads, because a pipe has no size to ask for. */
async function readBytes(file: string): Promise<Uint8Array> {
  const stream = file === '-' ? process.stdin : createReadStream(file, { highWaterMark: 4 * 1024 * 1024 });
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    size += chunk.length;
    checkSize(size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function describeFailure(name: string, error: unknown): string {
  if (error instanceof ImportError && error.position) {
    return `${name}:${error.position.line}:${error.position.column}: ${error.reason}`;
  }
  const { errno = 0 } = error as NodeJS.ErrnoException;
  return `${name}: ${getSystemErrorMap().get(errno)?.[1] ?? messageOf(error)}`;
}

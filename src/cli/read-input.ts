import { createReadStream } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { ImportError } from '../core/formats/import-error';
import { readTools } from '../core/formats/read';
import { checkSize, decodeText } from '../core/formats/text/decode';
import type { Imported } from '../core/formats/types';
import { messageOf } from '../core/words';
import { neighboursOf } from './neighbours';

/** The tools in a file, or on standard input for `-`. */
export function readToolsFile(file: string, from?: string): Promise<Imported> {
  return readInput(file, (text) => readTools(text, { from, fileName: file, readNeighbour: neighboursOf(file) }));
}

/** Hands the text of a file, or of standard input for `-`, to a parser. Any failure says which file, and where. */
export async function readInput<Result>(file: string, parse: (text: string) => Promise<Result>): Promise<Result> {
  try {
    return await parse(decodeText(await readBytes(file)));
  } catch (error) {
    throw new Error(describeFailure(file === '-' ? 'standard input' : file, error), { cause: error });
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

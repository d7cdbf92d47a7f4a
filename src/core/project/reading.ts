import type { Position } from '../document/locate';
import type { Imported } from '../formats/types';
import type { Gap } from '../source/tool';

/** The tools of one file. It has a `source` if they were read as data, and otherwise each is `declared`. */
export interface ToolFile extends Imported {
  readonly path: string;
}

/** What a folder, a file with its imports, or a pasted text holds. */
export interface ProjectReading {
  /** Those that hold tools, in the order of their paths. */
  readonly files: readonly ToolFile[];
  /** Declarations that were seen and not understood, and files that could not be read. */
  readonly missed: readonly Gap[];
  /** Every file that was parsed for its tools, or because one of those imports it. */
  readonly parsed: readonly string[];
}

export function readingOfOne(path: string, imported: Imported): ProjectReading {
  return { files: [{ ...imported, path }], missed: [], parsed: [path] };
}

/** For a fault that has no stretch of text to point at. */
export function gapAt(file: string, reason: string, { line, column }: Position = { line: 1, column: 1 }): Gap {
  return { reason, place: { file, start: 0, end: 0, line, column, endLine: line, endColumn: column } };
}

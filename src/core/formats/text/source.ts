import type { Json, Path } from '../../document/json';
import type { Position } from '../../document/locate';
import type { Splice } from '../../document/splice';
import type { Span } from '../../document/written';

export type Syntax = 'JSON' | 'JSON with comments' | 'JSON Lines' | 'YAML' | 'JavaScript' | 'Python' | 'Markdown';

/** A place where the value is not what its author wrote. */
export interface Unreadable extends Span {
  /** Absent when what stands here is left out of the value. */
  readonly path?: Path;
  readonly reason: string;
  /** The text is valid, and only suspected of saying less than was meant. */
  readonly isSuspicion?: boolean;
}

/** What one syntax makes of a stretch of text. Offsets count from the start of that stretch. */
export interface Parsed {
  readonly value: Json;
  readonly syntax: Syntax;
  /** A scalar with its key, or only the key of a container. A path that does not exist falls back to its nearest ancestor. */
  readonly spanOf: (path: Path) => Span;
  readonly unread: readonly Unreadable[];
  /** Those that a command sends in a header, beside the value. */
  readonly betas?: readonly string[];
  /** The edits that put another value at a path. Throws an `EditError` if that cannot be done in place. */
  readonly edit: (path: Path, value: Json) => Splice[];
}

/** Data that was read from a text, whatever its syntax. */
export interface Source extends Parsed {
  /** As it was given, byte-order mark included. */
  readonly text: string;
  readonly positionAt: (offset: number) => Position;
  /** Where a path's span starts. */
  positionOf(path: Path): Position;
}

/** Picks what the caller is after from a text that holds other things too, such as a script or a README. */
export type Wanted = (value: Json) => boolean;

export class TextFault extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** A fault in one part of a text whose other parts can still be read. */
export function leftOut({ message, offset }: TextFault): Unreadable {
  return { start: offset, end: offset + 1, reason: message };
}

/** Parses a stretch of a longer text, so that its offsets and faults count from the start of that text. */
export function parseAt(start: number, parse: () => Parsed): Parsed {
  const shifted = <Part extends Span>(part: Part): Part => ({
    ...part,
    start: start + part.start,
    end: start + part.end,
  });
  try {
    const { spanOf, unread, edit, ...rest } = parse();
    return {
      ...rest,
      spanOf: (path) => shifted(spanOf(path)),
      unread: unread.map(shifted),
      edit: (path, changed) => edit(path, changed).map(shifted),
    };
  } catch (error) {
    throw error instanceof TextFault ? new TextFault(error.message, start + error.offset) : error;
  }
}

/** Several values in one text read as a list of them. */
export function joinParts(parts: readonly Parsed[], syntax: Syntax, left: readonly Unreadable[] = []): Parsed {
  const [first] = parts;
  if (first && parts.length === 1) return { ...first, unread: [...first.unread, ...left] };
  const unread = parts.flatMap((part, index) =>
    part.unread.map((each) => ({ ...each, path: each.path && [index, ...each.path] })),
  );
  return {
    value: parts.map((part) => part.value),
    syntax,
    spanOf: ([index = 0, ...rest]) => parts[Number(index)]?.spanOf(rest) ?? { start: 0, end: 1 },
    unread: [...unread, ...left],
    edit: ([index, ...rest], value) => parts[Number(index)]?.edit(rest, value) ?? [],
  };
}

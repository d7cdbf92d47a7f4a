import type { Files, Span } from './project';
import type { Doubt, Text, Traced, TracedObject } from './traced';

/** A programming language. The descriptor is tiny, and its reader is loaded when a file needs it. */
export interface Language {
  readonly name: string;
  /** With their dots. A pasted text is given the first. */
  readonly extensions: readonly string[];
  /** A cheap test. A file that fails it is parsed only when another imports it. */
  mentionsTools(text: string): boolean;
  /** Whether a pasted text is code in this language. */
  recognises(text: string): boolean;
  load(): Promise<Reader>;
}

export interface Reader {
  /** Finds the tools that these files declare, following their imports through `files`. */
  read(files: Files, entries: readonly string[], isThorough?: boolean): Declarations | Promise<Declarations>;
  /** Every string in a file, for finding the text of a tool that came from a running server. */
  strings(files: Files, path: string): readonly WrittenText[];
}

export interface Declarations {
  readonly tools: readonly Declaration[];
  /** Declarations that were seen and not understood, and files that do not parse. */
  readonly missed: readonly Doubt[];
  /** Every file that was parsed: the entries, and what was followed from them. */
  readonly parsed: readonly string[];
  /** The objects, lists and requests that are written in a file and are no part of another. */
  readonly dataIn?: (file: string) => readonly Traced[];
}

export interface Declaration {
  /** As people call it: "MCP SDK", "FastMCP", "literal". */
  readonly framework: string;
  readonly span: Span;
  /** In Claude's shape, with a known name. Its own `doubt` puts the whole tool in doubt. */
  readonly definition: TracedObject;
  /** The fields that only MCP has, such as `title`. Present, even if empty, exactly for MCP and the Agent SDK. */
  readonly extras?: TracedObject;
}

/** A string as the program would see it. A docstring gives several: the whole, its summary, and each argument's. */
export interface WrittenText {
  readonly text: Text;
  /** The keys, variables, functions and first string arguments that it stands under, innermost first. */
  readonly context: readonly string[];
}

import type { HostId } from '../claude/hosts';
import type { Json, JsonObject, Path } from '../document/json';
import type { Together } from '../lint/rule';
import type { SourceTool } from '../source/tool';
import type { Pause } from '../steps';
import type { SourceLine, UnreadPart } from '../workspace/tool-origin';
import type { RequestSettings, ToolEntry, Workspace } from '../workspace/workspace';
import type { Picker } from './picker';
import type { Source } from './text/source';

/** Something that a conversion dropped or changed. The message names no tool, so equal losses can be grouped. */
export interface Loss {
  readonly message: string;
  /** The name of the tool. Absent when the loss concerns the whole input or output. */
  readonly tool?: string;
}

export interface ReadingLoss extends Loss {
  /** Its place in the input. */
  readonly path: Path;
  /** Part of the input was left out or could not be read. Otherwise this only says how something was converted. */
  readonly isOmission: boolean;
}

/** Where something in Claude's shape stands in the input. */
export interface Origin {
  readonly path: Path;
  /** Where each of its fields came from, starting at `path`. Absent when it was in Claude's shape already. */
  readonly fields?: Readonly<Record<string, Path>>;
}

export interface Located {
  /** In Claude's shape, but unchecked: a bad tool may be any value at all. */
  readonly definition: Json;
  readonly origin: Origin;
}

export interface ImportedTool extends Located {
  /** From a workspace file: its text and rule levels. While that text is broken, `definition` is null. */
  readonly entry?: ToolEntry;
  /** What else helps to tell it from the others, such as the route of an OpenAPI operation. */
  readonly detail?: string;
  /** MCP's fields that Claude's shape lacks, such as `annotations`. Only a tool from MCP has this. They never reach a request. */
  readonly extras?: JsonObject;
  /** Those of the reading's losses that concern this tool. */
  readonly losses?: readonly ReadingLoss[];
  /** What is in doubt, besides what its losses leave out. */
  readonly unread?: readonly UnreadPart[];
  readonly place?: SourceLine;
  /** For a tool that code declares: where each part of it is written. */
  readonly declared?: SourceTool;
}

/** Tools that are sent together. */
export interface ReadRequest {
  readonly tools: readonly ImportedTool[];
  /** A Claude request body as given, or a workspace's settings as one. */
  readonly body?: Located & { readonly definition: JsonObject };
  /** The host that its format, or its workspace, shows. */
  readonly host?: HostId;
  readonly isBatched?: boolean;
  /** Set when they are not known to be the whole of a request. */
  readonly together?: Together;
}

export interface Reading extends Stated {
  /** Those of all its requests. */
  readonly tools: readonly ImportedTool[];
  /** A batch or a log has several. */
  readonly requests: readonly ReadRequest[];
  /** The whole of a workspace file. `tools` holds only those that are switched on. */
  readonly workspace?: Workspace;
  readonly losses: readonly ReadingLoss[];
}

export interface Imported extends Reading {
  /** The id of its format, or `source` for a project or for tools that code declares. */
  readonly format: string;
  readonly source?: Source;
}

/** What was read from the data in one text. */
export interface ImportedText extends Imported {
  readonly source: Source;
}

/** A value in the input that stands where a tool should. */
export interface Slot {
  readonly value: Json;
  readonly path: Path;
}

/** Reports something that was dropped or changed. `omitted` leads from what is being read to a part that is left out. */
export type Note = (message: string, detail?: { readonly omitted: Path }) => void;

/** What a request says besides its tools. */
export interface Stated {
  /** Only the settings that the input states. */
  readonly settings: Partial<RequestSettings>;
  /** The first user message. */
  readonly prompt?: string;
}

interface FormatBase {
  /** The value of `--from`. */
  readonly id: string;
  readonly label: string;
  /** Whether an input bears its mark, which outweighs what its tools look like. */
  claims?(body: JsonObject, tools: readonly Json[]): boolean;
  /** Whether an input suits it, when none of its tools is recognised. */
  suits?(value: Json, tools: readonly Json[]): boolean;
  readonly writers?: readonly Writer[];
}

/** A format in which tools stand in a list, alone or in a request. */
export interface ListFormat extends FormatBase {
  /** Its tools and requests are what the API would get, so even a tool of another format is passed on as a fault. */
  readonly isVerbatim?: boolean;
  /** It writes a function as a name and `parameters`, as several formats do. */
  readonly hasPlainFunctions?: boolean;
  /** Several of its lists in one input are pages of one list. */
  readonly isPaged?: boolean;
  recognises(entry: JsonObject): boolean;
  /** The entries inside an entry that only groups them. */
  ungroup?(entry: JsonObject, note: Note): { key: string; entries: readonly Json[] } | undefined;
  /** The fields that an entry gives to the tool before it, if it is no tool itself. */
  amends?(entry: JsonObject): JsonObject | undefined;
  /** Gives nothing for an entry that Claude has no counterpart of. */
  readTool(entry: JsonObject, path: Path, note: Note): ImportedTool | undefined;
  /** For a format in which requests reach Claude: the body as the checker needs it. */
  sent?(body: JsonObject, path: Path): Omit<ReadRequest, 'tools'>;
  readRequest?(body: Picker, note: Note): Stated;
}

export interface ReadContext {
  readonly source: Source;
  /** For a tool that has no name of its own. */
  readonly toolName: string;
  /** The text of another file, by its path from this one's folder. It rejects with a clause that says why not. */
  readonly readNeighbour?: (path: string) => Promise<string>;
  /** Awaited between tools, so that a page can paint during a long reading. */
  readonly pause?: Pause;
}

/** A format that is read in a way of its own. */
export interface DocumentFormat extends FormatBase {
  /** It has no mark, so once chosen it gets the whole input, whatever that looks like. */
  readonly isChosenOnly?: boolean;
  /** Once chosen, it reads an input that no format recognises. */
  readonly takesAnything?: boolean;
  read(part: Slot, context: ReadContext): Reading | Promise<Reading>;
}

export type Format = ListFormat | DocumentFormat;

export interface ExportInput {
  /** In Claude's shape. They may have errors. */
  readonly tools: readonly JsonObject[];
  /** The MCP fields of those that have some. */
  readonly extras?: ReadonlyMap<JsonObject, JsonObject>;
  readonly settings: RequestSettings;
  /** May be empty. */
  readonly prompt: string;
  /** The user chose one tool, so a format that can write it without a list around it does. */
  readonly single?: boolean;
}

export interface Exported {
  /** Ends with a line break. */
  readonly text: string;
  readonly losses: readonly Loss[];
}

export interface Writer {
  /** The value of `convert --to`. */
  readonly id: string;
  readonly label: string;
  /** One sentence on what the result is for. */
  readonly summary: string;
  readonly fileName: string;
  readonly language: 'json' | 'typescript' | 'python' | 'shell';
  /** It writes `extras` too. */
  readonly carriesExtras?: boolean;
  write(input: ExportInput): Exported;
}

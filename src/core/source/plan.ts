import type { JsonObject, Path } from '../document/json';
import type { FileEdit, Place } from './project';
import type { SourceTool } from './tool';
import type { Change } from './traced';

/** A tool in Claude's shape, with any MCP fields beside its own, before and after the user's edits. */
export interface ToolEdit {
  /** Undefined for a tool that was added. */
  readonly base?: JsonObject;
  /** Undefined for a tool that was removed. */
  readonly edited?: JsonObject;
  /** Where it is declared, to tell two of one name apart. */
  readonly file?: string;
}

export interface WriteOptions {
  /** The files to search in place of the whole project. */
  readonly named?: readonly string[];
  /** Nothing outside this folder is changed. */
  readonly within?: string;
  /** Writes a string that other tools share, and so changes them too. For after the user has been told. */
  readonly changeShared?: boolean;
  /** Takes a removed tool out of its list. For when the user removed it: a file that omits one may only be partial. */
  readonly removesTools?: boolean;
}

export interface PlannedChange {
  /** The tool's name in the base. */
  readonly tool: string;
  readonly path: Path;
  /** Where it is written, or could be. */
  readonly places: readonly Place[];
}

export interface LeftChange extends PlannedChange {
  readonly reason: string;
  /** What to write by hand. */
  readonly code?: string;
  /** The tools that would change with it. `changeShared` writes it all the same. */
  readonly sharedWith?: readonly string[];
}

export interface ChangedFile {
  readonly path: string;
  /** Write `after` only if the file still holds this. */
  readonly before: string;
  readonly after: string;
  /** It is to be made, and must not exist. */
  readonly isNew?: boolean;
}

export interface WritePlan {
  /** Each has been read again, and says what was meant. */
  readonly files: readonly ChangedFile[];
  /** With no places if the source said so already. */
  readonly written: readonly PlannedChange[];
  readonly left: readonly LeftChange[];
}

/** A change with the edits that should make it, before they are confirmed. */
export interface Proposal extends PlannedChange, Change {
  readonly edits: readonly FileEdit[];
  /** The tool as read from the source, if it could be. */
  readonly source?: SourceTool;
  /** Set when the literal was found by its text: what a string in the edited file must now say. */
  readonly says?: string;
}

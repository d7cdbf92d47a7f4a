import type { Config } from '../config/read';
import type { Settings } from '../config/workspace';
import type { JsonObject } from '../document/json';
import type { WritePlan } from '../source/plan';
import type { CaseDraft } from '../workspace/cases';
import type { RuleLevels } from '../workspace/levels';
import type { SourceLine, ToolOrigin, UnreadPart } from '../workspace/tool-origin';

// What passes between the page and whoever has a project's files: `toolwright serve`, or a worker with a dropped folder.

export interface UpstreamTool {
  readonly origin: ToolOrigin;
  readonly unread?: readonly UnreadPart[];
  /** From the project's settings. */
  readonly levels?: RuleLevels;
  /** Where its declaration ends. */
  readonly endLine?: number;
  /** Set when its description is written outside the declaration. */
  readonly describedAt?: SourceLine;
}

export interface CaseFile {
  readonly path: string;
  readonly cases: readonly CaseDraft[];
}

export interface ProjectGap {
  readonly place: SourceLine;
  readonly reason: string;
  /** The whole file cannot be read, as is usual half-way through an edit. */
  readonly isBroken?: boolean;
  /** It could be read a moment ago, and that text stands in for it. */
  readonly isLapse?: boolean;
}

export interface ProjectSettings {
  readonly config: Config;
  readonly hasFile: boolean;
}

/** A project as it was read at one moment. */
export interface Snapshot {
  readonly revision: string;
  readonly tools: readonly UpstreamTool[];
  readonly caseFiles: readonly CaseFile[];
  readonly gaps: readonly ProjectGap[];
  /** Absent while their file cannot be read. */
  readonly settings?: ProjectSettings;
  /** False for a server's tools that have no source to go back to. */
  readonly hasFiles: boolean;
  /** The tools are a server's, which has not listed them yet. That is not the same as having none. */
  readonly isAwaitingList: boolean;
  /** The source's tools have changed since a server last listed them. */
  readonly isAheadOfServer?: boolean;
}

export interface EditedTool {
  /** Its place in the snapshot. Absent for a tool that was added. */
  readonly index?: number;
  /** Absent for a tool that was deleted. */
  readonly definition?: JsonObject;
  readonly extras?: JsonObject;
}

export interface EditedCaseFile {
  /** Absent when the project has no file that takes new cases. */
  readonly path?: string;
  /** All that it should hold. `index` is a case's place in it now. */
  readonly cases: readonly { readonly index?: number; readonly draft: CaseDraft }[];
}

/** Names no text to look for and no content to write, so it can reach only what the snapshot's own tools stand in. */
export interface SaveRequest {
  readonly revision: string;
  readonly tools: readonly EditedTool[];
  readonly caseFiles: readonly EditedCaseFile[];
  readonly settings?: Settings;
  readonly changeShared: boolean;
}

export interface SavePlan extends WritePlan {
  readonly id: string;
  /** The same changes, as `git apply` takes them. */
  readonly patch: string;
}

export interface SaveResult {
  readonly written: readonly string[];
  /** Why the other files are as they were. */
  readonly failure?: string;
}

export interface ProjectHost {
  read(): Promise<Snapshot>;
  /** The text of a file that holds tools or cases, or that those import. */
  text(path: string): Promise<string>;
  plan(request: SaveRequest): Promise<SavePlan>;
  /** Writes exactly what was planned. Absent where edits can only leave as a patch. */
  save?(planId: string): Promise<SaveResult>;
  close?(): void;
}

export const keyOf = ({ place, name }: ToolOrigin): string => `${place?.file ?? ''}#${name}`;

export function brokenFiles({ gaps }: Pick<Snapshot, 'gaps'>): Set<string> {
  return new Set(gaps.flatMap(({ place, isBroken }) => (isBroken ? place.file : [])));
}

/** What a drop gives, or a file picker. */
export type ChosenFolder = { readonly name: string; readonly isDirectory: boolean } | readonly File[];

export interface FolderHost {
  readonly name: string;
  readonly host: ProjectHost;
  readonly snapshot: Snapshot;
}

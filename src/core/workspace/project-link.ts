import type { JsonObject } from '../document/json';
import type { CaseDraft } from './cases';

/** A case of the workspace that stands in one of the project's files. */
export interface CaseLink {
  readonly id: string;
  readonly file: string;
  /** As it was last read. */
  readonly base: CaseDraft;
  /** What both sides started from, while they disagree on a field. */
  readonly agreed?: CaseDraft;
}

/** Ties a workspace to the project that it follows. Kept in the browser only. */
export interface ProjectLink {
  readonly id: string;
  /** Also the catalogue in its tools' origins. */
  readonly name: string;
  /** Of the snapshot that was last taken in. */
  readonly revision: string;
  /** The tools in that snapshot, which tells a new tool from one that the user deleted. */
  readonly toolKeys: readonly string[];
  /** In the order of their files. */
  readonly cases: readonly CaseLink[];
  /** What toolwright.config.json said then. */
  readonly config?: JsonObject;
}

import * as v from 'valibot';
import type { JsonObject } from '../document/json';
import { absentOr, type Fields, jsonObject, objectOf } from './validate';

export interface SourceLine {
  /** From the root of the project. */
  readonly file: string;
  readonly line: number;
}

const ORIGIN_KINDS = ['file', 'text', 'server', 'source'] as const;

/** Where a tool came from, and what it was there when last read. */
export interface ToolOrigin {
  readonly kind: (typeof ORIGIN_KINDS)[number];
  /** Names the tools that were read together: a file, a project, or what a server calls itself. Never an address, which may hold a secret. */
  readonly catalogue: string;
  readonly place?: SourceLine;
  /** What the tool is called there. */
  readonly name: string;
  /** Its definition there, as JSON. */
  readonly text: string;
  readonly extras?: JsonObject;
  readonly contest?: Contest;
}

/** What the user and a project's files both started from, kept while they disagree on a field. */
export interface Contest {
  readonly text: string;
  readonly extras?: JsonObject;
  /** Pointers to the fields that the user has chosen for. */
  readonly settled: readonly string[];
}

/** Something that a reader left out or could not work out. */
export interface UnreadPart {
  /** The part of the tool that is in doubt: `""` is all of it. Absent when what was left out has no place in it. */
  readonly pointer?: string;
  readonly reason: string;
  readonly place?: SourceLine;
}

/** The names in a catalogue when it was last read, which tell a new tool from one that the user did not want. */
export interface Catalogue {
  readonly name: string;
  readonly toolNames: readonly string[];
}

const place = absentOr(objectOf<SourceLine>({ file: v.string(), line: v.number() }));

export const ORIGIN_FIELDS: Fields<ToolOrigin> = {
  kind: v.picklist(ORIGIN_KINDS),
  catalogue: v.string(),
  place,
  name: v.string(),
  text: v.string(),
  extras: absentOr(jsonObject),
  contest: absentOr(
    objectOf<Contest>({ text: v.string(), extras: absentOr(jsonObject), settled: v.array(v.string()) }),
  ),
};

export const savedUnread = objectOf<UnreadPart>({ pointer: absentOr(v.string()), reason: v.string(), place });
export const savedCatalogue = objectOf<Catalogue>({ name: v.string(), toolNames: v.array(v.string()) });

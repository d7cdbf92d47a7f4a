import * as v from 'valibot';
import { asArray, asObject, asString, equalJson, type Json, valueAt } from '../document/json';
import { FORMAT_VERSION, migrate, type SavedKind } from './migrations';
import { savedCase, savedDeleted, savedDetails, savedTool } from './saved-fields';
import { jsonObject, type Schema, validated } from './validate';
import { type Identified, newWorkspace, sameIds, type Workspace } from './workspace';

/**
 * A workspace is stored as the records `details`, `order`, `cases`, one `tool/<id>` per tool and one `deleted/<id>` per
 * deleted item, so that a keystroke writes one small record and tabs that edit different tools never meet. Nothing found
 * in storage is trusted.
 */
export type Records = ReadonlyMap<string, unknown>;

export interface Change {
  readonly key: string;
  /** Absent deletes the record. */
  readonly data?: unknown;
  /** The revision that the tab last saw. Absent when it saw no record. */
  readonly base?: string;
}

/** Changes to one workspace, which are written all together or not at all. */
export interface Commit {
  readonly workspaceId: string;
  readonly version: number;
  readonly revision: string;
  /** The tab that made them. */
  readonly writer: string;
  readonly changes: readonly Change[];
}

export type Obstacle = 'conflict' | 'newer';

export interface Reading {
  /** All that could be read. */
  readonly workspace: Workspace;
  /** The keys of the records that could not be. */
  readonly unreadable: readonly string[];
}

const TOOL_PREFIX = 'tool/';
const DELETED_PREFIX = 'deleted/';
const UNKNOWN_NAME = 'Unnamed workspace';

/** The data of each record that differs, or `undefined` for one that is gone. Compares by identity only. */
export function changedRecords(before: Workspace | undefined, after: Workspace): Map<string, unknown> {
  const changed = new Map<string, unknown>();
  const { id: _, tools, cases, deleted, ...rest } = after;
  const fields = Object.keys(rest) as (keyof typeof rest)[];
  if (fields.some((field) => before?.[field] !== after[field])) changed.set('details', rest);
  if (before?.cases !== cases) changed.set('cases', cases);
  const order = tools.map(({ id }) => id);
  if (!before || !sameIds(before.tools, tools)) changed.set('order', order);

  function compare(prefix: string, old: readonly Identified[] | undefined, now: readonly Identified[]): void {
    const remaining = new Map(old?.filter((entry, index) => entry !== now[index]).map((entry) => [entry.id, entry]));
    for (const entry of now.filter((each, index) => each !== old?.[index])) {
      if (remaining.get(entry.id) !== entry) changed.set(prefix + entry.id, entry);
      remaining.delete(entry.id);
    }
    for (const id of remaining.keys()) changed.set(prefix + id, undefined);
  }
  compare(TOOL_PREFIX, before?.tools, tools);
  compare(DELETED_PREFIX, before?.deleted, deleted);
  return changed;
}

export function recordOf({ version, revision, writer }: Commit, data: unknown): object {
  return { version, revision, writer, data };
}

export function revisionOf(record: unknown): string | undefined {
  return asString(asObject(record)?.revision);
}

export function isNewer(record: unknown): boolean {
  const version = asObject(record)?.version;
  return typeof version === 'number' && version > FORMAT_VERSION;
}

/** Why a commit must not be written over these records, if there is a reason. */
export function obstacleTo({ changes, writer }: Commit, stored: Records): Obstacle | undefined {
  if (changes.some(({ key }) => isNewer(stored.get(key)))) return 'newer';
  const overwritesUnseenWork = ({ key, base, data }: Change): boolean => {
    if (!stored.has(key)) return base !== undefined && data !== undefined;
    const record = asObject(stored.get(key));
    // A closing tab does not learn whether its last write landed, so it cannot name that revision.
    const wasSeen = (base !== undefined && revisionOf(record) === base) || record?.writer === writer;
    return !wasSeen && !(record && equalJson(record.data, data as Json));
  };
  return changes.some(overwritesUnseenWork) ? 'conflict' : undefined;
}

export function withCommit(records: Records, commit: Commit): Records {
  const next = new Map(records);
  for (const { key, data } of commit.changes) {
    if (data === undefined) next.delete(key);
    else next.set(key, recordOf(commit, data));
  }
  return next;
}

/** A record's data in today's format. Throws when it is damaged or newer. */
export function dataOf(kind: SavedKind, record: unknown): Json {
  const { version, data = null } = validated(jsonObject, record);
  return migrate(kind, version, data);
}

export function readRecords(id: string, records: Records): Reading {
  const unreadable: string[] = [];
  function read<T>(kind: SavedKind, schema: Schema<T>, key: string = kind): T | undefined {
    try {
      return validated(schema, dataOf(kind, records.get(key)));
    } catch {
      unreadable.push(key);
      return undefined;
    }
  }

  // A tool that the order has lost goes last instead of vanishing.
  const toolKeys = new Set(read('order', v.array(v.string()))?.map((toolId) => TOOL_PREFIX + toolId));
  for (const key of records.keys()) if (key.startsWith(TOOL_PREFIX)) toolKeys.add(key);
  const workspace = {
    ...(read('details', savedDetails) ?? newWorkspace(UNKNOWN_NAME)),
    id,
    tools: [...toolKeys].flatMap((key) => read('tool', savedTool, key) ?? []),
    cases: read('cases', v.array(savedCase)) ?? [],
    deleted: [...records.keys()].flatMap(
      (key) => (key.startsWith(DELETED_PREFIX) && read('deleted', savedDeleted, key)) || [],
    ),
  };
  return { workspace, unreadable };
}

/** Lets what did not change keep its identity, so that it is neither checked nor saved again. */
export function sharingUnchanged(next: Workspace, known: Workspace, isUnchanged: (key: string) => boolean): Workspace {
  function share<Entry extends Identified>(prefix: string, entries: readonly Entry[], old: readonly Entry[]): Entry[] {
    const byId = new Map(old.map((entry) => [entry.id, entry]));
    return entries.map((entry) => (isUnchanged(prefix + entry.id) && byId.get(entry.id)) || entry);
  }
  return {
    ...(isUnchanged('details') ? known : next),
    cases: isUnchanged('cases') ? known.cases : next.cases,
    tools: share(TOOL_PREFIX, next.tools, known.tools),
    deleted: share(DELETED_PREFIX, next.deleted, known.deleted),
  };
}

/** Enough for a list of workspaces, even from records that are damaged or newer. */
export function summarize(detailsRecord: unknown, orderRecord: unknown): { name: string; toolCount: number } {
  return {
    name: asString(valueAt(asObject(detailsRecord), ['data', 'name'])) ?? UNKNOWN_NAME,
    toolCount: asArray(asObject(orderRecord)?.data).length,
  };
}

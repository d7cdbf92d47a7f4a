import * as v from 'valibot';
import { attempt, succeeds } from '../core/attempt';
import type { Json } from '../core/document/json';
import { parseJson } from '../core/document/parse';
import { printCompact } from '../core/document/print';
import type { Change, Commit } from '../core/workspace/records';
import type { Journal } from '../core/workspace/storage';
import { absentOr, objectOf, validated } from '../core/workspace/validate';

export const JOURNAL_PREFIX = 'toolwright.journal.';

const savedCommit = objectOf<Commit>({
  workspaceId: v.string(),
  version: v.number(),
  revision: v.string(),
  writer: v.string(),
  changes: v.array(objectOf<Change>({ key: v.string(), data: v.optional(v.unknown()), base: absentOr(v.string()) })),
});

/** A closing page is not given the time that IndexedDB needs, but localStorage writes at once. */
export const journal: Journal = {
  add: (commit) =>
    succeeds(() => localStorage.setItem(JOURNAL_PREFIX + commit.revision, printCompact(commit as unknown as Json))),

  read() {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    return keys
      .filter((key) => key.startsWith(JOURNAL_PREFIX))
      .flatMap((key) => attempt(() => validated(savedCommit, parseJson(localStorage.getItem(key) ?? ''))) ?? []);
  },

  remove: (revision) => attempt(() => localStorage.removeItem(JOURNAL_PREFIX + revision)),
};

import type { Json } from '../document/json';
import type { HistoryKind } from './history-store';
import { InvalidDataError } from './validate';
import { toVersion2 } from './version-2';

/** A record's kind, or `file` for a workspace file. */
export type SavedKind = 'details' | 'order' | 'cases' | 'tool' | 'deleted' | HistoryKind | 'file';

/** Takes saved data from one format version to the next. */
type Migration = (kind: SavedKind, data: Json) => Json;

/** Only ever appended to, each time with new frozen fixtures. */
const MIGRATIONS: readonly Migration[] = [toVersion2];

export const FORMAT_VERSION = MIGRATIONS.length + 1;

export class NewerFormatError extends Error {
  constructor(version: number) {
    super(`It was saved by a newer Toolwright, in format version ${version}. Update Toolwright to open it.`);
  }
}

export function migrate(kind: SavedKind, version: unknown, data: Json, migrations = MIGRATIONS): Json {
  if (typeof version !== 'number' || !Number.isInteger(version) || version < 1) {
    throw new InvalidDataError(['version'], 'should be a whole number from 1');
  }
  if (version > migrations.length + 1) throw new NewerFormatError(version);
  return migrations.slice(version - 1).reduce((older, step) => step(kind, older), data);
}

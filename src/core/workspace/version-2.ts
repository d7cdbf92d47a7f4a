import { type Json, valueAt } from '../document/json';
import type { SavedKind } from './migrations';

/** Takes version 1 data to version 2. It may be damaged: what does not fit is left for validation to refuse. */
export function toVersion2(kind: SavedKind, data: Json): Json {
  // A conversation was wrapped in a version number of its own.
  if (kind === 'conversation') return valueAt(data, ['conversation']) ?? null;
  return data;
}

import { isArray, isObject, type Json, valueAt } from '../document/json';
import type { SavedKind } from './migrations';

/** Takes version 1 data to version 2. It may be damaged: what does not fit is left for validation to refuse. */
export function toVersion2(kind: SavedKind, data: Json): Json {
  if (kind === 'tool') return withMocks(data);
  // A conversation was wrapped in a version number of its own.
  const saved = kind === 'conversation' ? (valueAt(data, ['conversation']) ?? null) : data;
  return isObject(saved) && isArray(saved.tools) ? { ...saved, tools: saved.tools.map(withMocks) } : saved;
}

/** A tool had one mock at most. */
function withMocks(tool: Json): Json {
  if (!isObject(tool)) return tool;
  const { mock, ...rest } = tool;
  return mock ? { ...rest, mocks: [mock] } : rest;
}

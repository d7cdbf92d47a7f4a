import { isArray, isObject, type Json, valueAt } from '../document/json';
import type { SavedKind } from './migrations';

/** Takes version 1 data to version 2. It may be damaged: what does not fit is left for validation to refuse. */
export function toVersion2(kind: SavedKind, data: Json): Json {
  if (kind === 'tool') return withLevels(withMocks(data));
  if (kind === 'eval-result') return withTurns(data);
  // A conversation was wrapped in a version number of its own.
  const saved = kind === 'conversation' ? (valueAt(data, ['conversation']) ?? null) : withLevels(data);
  return isObject(saved) && isArray(saved.tools)
    ? { ...saved, tools: saved.tools.map(withMocks).map(withLevels) }
    : saved;
}

/** A workspace or a tool could only switch rules off. */
function withLevels(owner: Json): Json {
  if (!isObject(owner)) return owner;
  const { mutedRules, ...rest } = owner;
  return isArray(mutedRules) ? { ...rest, levels: Object.fromEntries(mutedRules.map((id) => [id, 'off'])) } : owner;
}

/** A tool had one mock at most. */
function withMocks(tool: Json): Json {
  if (!isObject(tool)) return tool;
  const { mock, ...rest } = tool;
  return mock ? { ...rest, mocks: [mock] } : rest;
}

/** A result listed its replies flat, those that missed a strict schema and were asked for again among them. */
function withTurns(saved: Json): Json {
  if (!isObject(saved) || !isObject(saved.result) || !isArray(saved.result.turns)) return saved;
  const turns: Json[] = [];
  let replaced: Json[] = [];
  for (const result of saved.result.turns) {
    const isMisfit = valueAt(result, ['reply', 'envelope', 'stop_reason']) === 'schema_enforcement_failed';
    if (isMisfit && result !== saved.result.turns.at(-1)) {
      replaced.push(result);
    } else {
      turns.push({ result, replaced });
      replaced = [];
    }
  }
  return { ...saved, result: { ...saved.result, turns } };
}

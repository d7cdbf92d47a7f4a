import type { Json, JsonObject } from '../../document/json';

/** The builders of the rules' examples, so that each example spells out only what its rule is about. */
export function toolWith(fields: JsonObject = {}): JsonObject {
  return { name: 'track_parcel', input_schema: { type: 'object' }, ...fields };
}

export function toolTaking(properties: JsonObject, keywords: JsonObject = {}): JsonObject {
  return { name: 'book_pickup', input_schema: { type: 'object', properties, ...keywords } };
}

export function strictToolTaking(properties: JsonObject, keywords: JsonObject = {}): JsonObject {
  const closed = { required: Object.keys(properties), additionalProperties: false, ...keywords };
  return { name: 'book_pickup', strict: true, ...toolTaking(properties, closed) };
}

export function requestWith(fields: JsonObject, tools: readonly Json[] = [toolWith()]): JsonObject {
  return { ...fields, tools };
}

export const WEB_SEARCH = { type: 'web_search_20260318', name: 'web_search' };
export const TOOL_SEARCH = { type: 'tool_search_tool_bm25_20251119', name: 'tool_search_tool_bm25' };
export const CODE_EXECUTION = { type: 'code_execution_20260120', name: 'code_execution' };

export const CALL = { type: 'tool_use', id: 'toolu_1', name: 'track_parcel', input: {} };
export const RESULT = { type: 'tool_result', tool_use_id: 'toolu_1', content: 'In Leeds.' };

export function conversation(replied: readonly Json[], answered: readonly Json[]): JsonObject {
  const question = { role: 'user', content: 'Where is PX-8841?' };
  return { messages: [question, { role: 'assistant', content: replied }, { role: 'user', content: answered }] };
}

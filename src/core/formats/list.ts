import { asObject, type Json, type JsonObject } from '../document/json';
import { bedrock } from './bedrock';
import { bfcl } from './bfcl';
import { claude } from './claude';
import { example } from './example';
import { gemini } from './gemini';
import { jsonSchema } from './json-schema';
import { mcp } from './mcp';
import { openai } from './openai';
import { openaiResponses } from './openai-responses';
import { openapi } from './openapi/format';
import { slotsOf } from './slots';
import type { Format, ListFormat } from './types';
import { workspace } from './workspace';

/** A tool goes to the first that recognises it, so a particular shape comes before the one that it resembles. */
export const FORMATS: readonly Format[] = [
  claude,
  mcp,
  bedrock,
  bfcl,
  gemini,
  openaiResponses,
  openai,
  openapi,
  jsonSchema,
  example,
  workspace,
];

export const FORMAT_IDS = FORMATS.map(({ id }) => id);

export const isList = (format: Format): format is ListFormat => 'readTool' in format;
const LISTS = FORMATS.filter(isList);

export function formatOf(id: string | undefined): Format | undefined {
  return FORMATS.find((format) => format.id === id);
}

export function formatOfTool(tool: JsonObject | undefined): ListFormat | undefined {
  return tool && LISTS.find((format) => format.recognises(tool));
}

/** By its mark, or else by what most of its tools look like. Claude's shape, which heads the list, is the last resort. */
export function detectFormat(value: Json): Format | undefined {
  const tools = slotsOf({ value, path: [] }).map((slot) => slot.value);
  return (
    FORMATS.findLast((format) => format.claims?.(asObject(value) ?? {}, tools)) ??
    commonestFormat(tools) ??
    FORMATS.findLast((format) => format.suits?.(value, tools))
  );
}

function commonestFormat(tools: readonly Json[]): ListFormat | undefined {
  const votes = new Map<ListFormat | undefined, number>();
  for (const format of tools.map(asObject).map(formatOfTool)) votes.set(format, (votes.get(format) ?? 0) + 1);
  const most = Math.max(...LISTS.map((format) => votes.get(format) ?? 0));
  return LISTS.find((format) => votes.get(format) === most);
}

import { asArray, asString, isObject, type JsonObject } from '../document/json';
import { builtinOf } from './builtins';

/** The `anthropic-beta` values that a request's tools need. */
export function betasFor(body: JsonObject): string[] {
  const tools = asArray(body.tools).filter(isObject);
  return [...new Set(tools.flatMap((tool) => builtinOf(tool)?.beta ?? []))];
}

export const BETAS = {
  interleavedThinking: 'interleaved-thinking-2025-05-14',
  longBatchOutput: 'output-300k-2026-03-24',
  /** It took servers without toolsets. */
  firstMcpClient: 'mcp-client-2025-04-04',
} as const;

/** The betas that a body lists, as the SDKs or the clouds write them. Those in a header cannot be seen. */
export function betasIn(body: JsonObject): string[] {
  return [body.betas, body.anthropic_beta].flat().flatMap((entry) => asString(entry)?.split(/\s*,\s*/) ?? []);
}

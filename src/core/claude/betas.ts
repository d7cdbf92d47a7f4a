import { asArray, isObject, type JsonObject } from '../document/json';
import { builtinOf } from './builtins';

/** The `anthropic-beta` values that a request's tools need. */
export function betasFor(body: JsonObject): string[] {
  const tools = asArray(body.tools).filter(isObject);
  return [...new Set(tools.flatMap((tool) => builtinOf(tool)?.beta ?? []))];
}

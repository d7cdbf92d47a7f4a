import type { TokenUsage, Usage } from '../budget/cost';
import { asArray, asString, type Json, type Path, valueAt } from '../document/json';
import type { Reply } from './reply';

/** The API's `usage`, with 0 for whatever an endpoint leaves out. */
export function usageOf({ envelope: { usage } }: Reply): Usage {
  return {
    ...tokensIn(usage),
    web_search_requests: countIn(usage, 'server_tool_use', 'web_search_requests'),
    iterations: asArray(valueAt(usage, ['iterations'])).map((iteration) => ({
      ...tokensIn(iteration),
      model: asString(valueAt(iteration, ['model'])),
    })),
  };
}

function tokensIn(usage: Json | undefined): TokenUsage {
  return {
    input_tokens: countIn(usage, 'input_tokens'),
    output_tokens: countIn(usage, 'output_tokens'),
    cache_read_input_tokens: countIn(usage, 'cache_read_input_tokens'),
    cache_creation_input_tokens: countIn(usage, 'cache_creation_input_tokens'),
    cache_creation: { ephemeral_1h_input_tokens: countIn(usage, 'cache_creation', 'ephemeral_1h_input_tokens') },
  };
}

function countIn(usage: Json | undefined, ...path: Path): number {
  const value = valueAt(usage, path);
  return typeof value === 'number' ? value : 0;
}

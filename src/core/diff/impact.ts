import { uncachedCostOf } from '../budget/budget';
import { estimateRequest } from '../budget/estimate';
import { asObject, type JsonObject } from '../document/json';
import { printCompact } from '../document/print';
import type { Subject } from '../lint/target';
import { nameOf } from './pairs';

/** What a change does to each request, by estimate. */
export interface Impact {
  readonly tokens: { readonly before: number; readonly after: number };
  /** Dollars more for `PRICED_REQUESTS` uncached requests. Absent if the model's prices are unknown. */
  readonly cost?: number;
  /** The first loaded tool whose bytes differ. Everything cached from there on, messages too, is written again. */
  readonly cacheLostAt?: string;
}

export function impactOf(base: readonly Subject[], head: readonly Subject[], model: string, baseModel = model): Impact {
  const [old, now] = [loadedIn(base), loadedIn(head)];
  const tokensOf = (tools: readonly Subject[]): number =>
    estimateRequest({ tools: tools.map(({ definition }) => definition) }, model);
  const tokens = { before: tokensOf(old), after: tokensOf(now) };
  const [from, to] = [uncachedCostOf(tokens.before, model), uncachedCostOf(tokens.after, model)];

  // A respelling or a new order changes no meaning, but it does change the prompt. Models share no cache.
  const isSame = (tool: Subject, other?: Subject): boolean =>
    baseModel === model && other !== undefined && promptOf(tool) === promptOf(other);
  const first = now.find((tool, index) => !isSame(tool, old[index])) ?? old[now.length];
  return {
    tokens,
    cost: from === undefined || to === undefined ? undefined : to - from,
    cacheLostAt: first && nameOf(first),
  };
}

const loadedIn = (tools: readonly Subject[]): Subject[] =>
  tools.filter(({ definition }) => asObject(definition)?.defer_loading !== true);

function promptOf({ definition }: Subject): string {
  const { cache_control: _moves, name, description, input_schema, ...rest }: JsonObject = asObject(definition) ?? {};
  return printCompact([name ?? null, description ?? null, input_schema ?? null, rest]);
}

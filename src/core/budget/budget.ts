import { asObject, type JsonObject } from '../document/json';
import { sum } from '../sum';
import { requestBody } from '../workspace/request';
import { definitionOf, enabledTools, labelOf } from '../workspace/tools';
import type { RequestSettings, ToolEntry } from '../workspace/workspace';
import { costOfUsage, type Usage } from './cost';
import { estimateContent, estimateOverhead, estimateTool } from './estimate';
import { cacheMinimumOf, type Figure } from './published';

export interface BudgetLine {
  readonly id: string;
  readonly name: string;
  readonly definition: JsonObject;
  readonly tokens: number;
  readonly isDeferred: boolean;
}

/** The estimated input tokens that every request spends before its first message. */
export interface Budget {
  readonly model: string;
  /** The tools that are on, in request order. */
  readonly lines: readonly BudgetLine[];
  readonly loaded: readonly BudgetLine[];
  /** How many tools are on but left out, because their JSON is broken. */
  readonly unreadable: number;
  readonly overhead: Figure;
  readonly system: number;
  readonly total: number;
}

export function budgetOf(tools: readonly ToolEntry[], settings: RequestSettings): Budget {
  const { model } = settings;
  const enabled = enabledTools({ tools });
  const lines = enabled.flatMap((entry): BudgetLine[] => {
    const definition = definitionOf(entry);
    if (!definition) return [];
    const isDeferred = definition.defer_loading === true;
    return [{ id: entry.id, name: labelOf(entry), definition, tokens: estimateTool(definition, model), isDeferred }];
  });
  const loaded = lines.filter(({ isDeferred }) => !isDeferred);
  const definitions = lines.map(({ definition }) => definition);
  const overhead = estimateOverhead(requestBody(settings, definitions, []), model);
  const system = estimateContent(settings.system, model);
  const total = overhead.tokens + system + tokensIn(loaded);
  return { model, lines, loaded, unreadable: enabled.length - lines.length, overhead, system, total };
}

export function tokensIn(lines: readonly BudgetLine[]): number {
  return sum(lines.map(({ tokens }) => tokens));
}

export interface Caching {
  readonly minimum: Figure;
  /** The last loaded tool that has `cache_control`. */
  readonly breakpoint?: BudgetLine;
  /** The tokens up to the breakpoint. */
  readonly prefix: number;
  /** The tokens up to the last loaded tool, where a breakpoint saves the most. */
  readonly longestPrefix: number;
}

/** Prefixes count the tools alone: how much of the overhead falls before a breakpoint is not published. */
export function cachingOf({ loaded, model }: Pick<Budget, 'loaded' | 'model'>): Caching {
  const end = loaded.findLastIndex(({ definition }) => asObject(definition.cache_control));
  return {
    minimum: cacheMinimumOf(model),
    breakpoint: loaded[end],
    prefix: tokensIn(loaded.slice(0, end + 1)),
    longestPrefix: tokensIn(loaded),
  };
}

export const PRICED_REQUESTS = 1000;

export interface Costs {
  readonly uncached: number;
  /** With the breakpoint where it is, or else on the last tool. Absent when that prefix is too short to cache. */
  readonly cached?: number;
}

/** Dollars for `PRICED_REQUESTS` requests, of which the first writes the cache and the rest read it. */
export function costsOf(budget: Pick<Budget, 'loaded' | 'model' | 'total'>): Costs | undefined {
  const { model, total } = budget;
  const uncached = uncachedCostOf(total, model);
  if (uncached === undefined) return undefined;
  const { minimum, breakpoint, prefix, longestPrefix } = cachingOf(budget);
  const kept = breakpoint ? prefix : longestPrefix;
  if (kept < minimum.tokens) return { uncached };
  const isKeptAnHour = asObject(breakpoint?.definition.cache_control)?.ttl === '1h';
  const costWith = (cache: Partial<Usage>): number => costOfUsage({ input_tokens: total - kept, ...cache }, model) ?? 0;
  const first = costWith({
    cache_creation_input_tokens: kept,
    cache_creation: { ephemeral_1h_input_tokens: isKeptAnHour ? kept : 0 },
  });
  return { uncached, cached: first + (PRICED_REQUESTS - 1) * costWith({ cache_read_input_tokens: kept }) };
}

/** Dollars for `PRICED_REQUESTS` requests of this many input tokens. */
export function uncachedCostOf(tokens: number, model: string): number | undefined {
  const each = costOfUsage({ input_tokens: tokens }, model);
  return each === undefined ? undefined : each * PRICED_REQUESTS;
}

/** What those requests cost less with some tokens gone. The rest may then fall to a lower price. */
export function savingOf(tokens: number, { total, model }: Budget): number | undefined {
  const before = uncachedCostOf(total, model);
  return before === undefined ? undefined : before - (uncachedCostOf(total - tokens, model) ?? 0);
}

import { CACHE_WRITE_MULTIPLIER, WEB_SEARCH_FEE } from '../claude/limits';
import { modelFacts } from '../claude/models';
import { sum } from '../sum';
import { formatCount } from '../words';

export interface TokenUsage {
  /** Input that was neither read from the cache nor written to it. */
  readonly input_tokens: number;
  readonly output_tokens: number;
  readonly cache_read_input_tokens: number;
  readonly cache_creation_input_tokens: number;
  readonly cache_creation: { readonly ephemeral_1h_input_tokens: number };
}

/** A response's `usage`. */
export interface Usage extends TokenUsage {
  readonly web_search_requests: number;
  /** Each time that a model ran. The totals leave out an advisor's runs, which have a model of their own. */
  readonly iterations: readonly (TokenUsage & { readonly model?: string })[];
}

/** What one request costs in US dollars, or nothing if the prices of a model are not known. */
export function costOfUsage(usage: Partial<Usage>, model: string): number | undefined {
  const runs: readonly Partial<Usage['iterations'][number]>[] = usage.iterations?.length ? usage.iterations : [usage];
  const costs = runs.map((run) => costOfTokens(run, run.model ?? model));
  if (!costs.every((cost) => cost !== undefined)) return undefined;
  return sum(costs) + (usage.web_search_requests ?? 0) * WEB_SEARCH_FEE;
}

function costOfTokens(usage: Partial<TokenUsage>, model: string): number | undefined {
  const { price, longPrompt } = modelFacts(model) ?? {};
  if (!price) return undefined;
  const { input_tokens: fresh = 0, cache_read_input_tokens: read = 0, cache_creation_input_tokens: kept = 0 } = usage;
  const keptAnHour = usage.cache_creation?.ephemeral_1h_input_tokens ?? 0;
  const written =
    keptAnHour * CACHE_WRITE_MULTIPLIER['1h'] + Math.max(0, kept - keptAnHour) * CACHE_WRITE_MULTIPLIER['5m'];
  const perMillion =
    (fresh + written) * price.input + read * price.cacheRead + (usage.output_tokens ?? 0) * price.output;
  const factor = longPrompt && fresh + read + kept > longPrompt.above ? longPrompt.factor : 1;
  return (perMillion * factor) / 1_000_000;
}

/** "$1,204", "$3.20", "$0.0042": small sums keep two significant digits. */
export function formatCost(dollars: number): string {
  if (dollars >= 100) return `$${formatCount(dollars)}`;
  if (dollars >= 0.1 || dollars === 0) return `$${dollars.toFixed(2)}`;
  return dollars < 0.00001 ? '<$0.00001' : `$${dollars.toPrecision(2)}`;
}

/** Unknown if any part is. */
export function totalCost(costs: readonly (number | undefined)[]): number | undefined {
  return costs.every((cost) => cost !== undefined) ? sum(costs) : undefined;
}

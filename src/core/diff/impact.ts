import { uncachedCostOf } from '../budget/budget';
import { estimateRequest } from '../budget/estimate';
import { asObject, type JsonObject, toPointer } from '../document/json';
import { printCompact } from '../document/print';
import { groupBy } from '../group-by';
import type { Problem } from '../lint/report';
import type { Subject } from '../lint/target';
import { nameOf, type Pair } from './pairs';

/** What a change does to each request, by estimate. */
export interface Impact {
  readonly tokens: { readonly before: number; readonly after: number };
  /** Dollars more for `PRICED_REQUESTS` uncached requests. Absent if the model's prices are unknown. */
  readonly cost?: number;
  /** The first loaded tool whose bytes differ. Everything cached from there on, messages too, is written again. */
  readonly cacheLostAt?: string;
}

export function impactOf(base: readonly Subject[], head: readonly Subject[], model: string): Impact {
  const [old, now] = [loadedIn(base), loadedIn(head)];
  const tokensOf = (tools: readonly Subject[]): number =>
    estimateRequest({ tools: tools.map(({ definition }) => definition) }, model);
  const tokens = { before: tokensOf(old), after: tokensOf(now) };
  const [from, to] = [uncachedCostOf(tokens.before, model), uncachedCostOf(tokens.after, model)];

  // A respelling or a new order changes no meaning, but it does change the prompt.
  const isSame = (tool: Subject, other?: Subject): boolean => other !== undefined && promptOf(tool) === promptOf(other);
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

/** The problems that only one side has. One that moved with its tool, or only changed a figure, is on both. */
export function problemChanges<Found extends Problem>(
  pairs: readonly Pair[],
  before: readonly Found[],
  after: readonly Found[],
): { added: Found[]; gone: Found[] } {
  const keyFor = (side: keyof Pair): ((problem: Problem) => string) => {
    const tools = new Map(pairs.map((pair, index) => [pair[side]?.id, index]));
    return ({ toolId, rule, severity, path }) =>
      [toolId === undefined ? '' : tools.get(toolId), rule, severity, toPointer(path).replace(/\/\d+\b/g, '')].join(
        ' ',
      );
  };
  const [old, keyOf] = [groupBy(before, keyFor('base')), keyFor('head')];
  const added = after.filter((problem) => !old.get(keyOf(problem))?.pop());
  return { added, gone: [...old.values()].flat() };
}

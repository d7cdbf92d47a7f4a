import { isToolSearch, type Search } from '../budget/deferral';
import { asString, type JsonObject, valueAt } from '../document/json';
import { type CaseDraft, expectedCalls } from '../workspace/cases';
import type { Call, Grade } from './grade';
import { blocksOf, referencedTools } from './history';
import { toolsByName } from './offered';
import type { Step } from './steps';

const CAUSES = {
  'no-search': 'is deferred, and the model never searched for tools.',
  'not-found': 'is deferred, and search never found it.',
  'passed-over': 'is deferred. Search found it, and the model passed it over.',
} as const;

export const SEARCH_CAUSES = Object.keys(CAUSES) as (keyof typeof CAUSES)[];

/** Why a deferred tool was missed. Its words need mending for search in one case, and for the model in the other. */
export interface DeferredMiss {
  readonly tool: string;
  readonly cause: keyof typeof CAUSES;
}

export function withDeferredMisses(
  verdict: Grade,
  evalCase: CaseDraft,
  { steps, calls }: { readonly steps: readonly Step[]; readonly calls: readonly Call[] },
  tools: readonly JsonObject[],
): Grade {
  if (!['missed-call', 'wrong-tool', 'turn-limit'].includes(verdict.outcome)) return verdict;
  const offered = toolsByName(tools);
  const missed = [...new Set(expectedCalls(evalCase).map(({ tool }) => tool))].filter(
    (tool) => offered.get(tool)?.defer_loading === true && !calls.some((call) => call.tool === tool),
  );
  if (missed.length === 0) return verdict;

  const blocks = steps.flatMap((step) => step.blocks.map(({ content }) => content));
  const results = steps.flatMap(({ answers }) => answers.map(({ content }) => ({ content })));
  const foundNow = [...blocks, ...results].flatMap(referencedTools);
  const found = [...foundNow, ...(evalCase.history ?? []).flatMap(blocksOf).flatMap(referencedTools)];
  const hasSearched =
    foundNow.length > 0 || blocks.some(({ name }) => isToolSearch(offered.get(asString(name) ?? '') ?? {}));
  const deferred = missed.map((tool): DeferredMiss => {
    if (found.includes(tool)) return { tool, cause: 'passed-over' };
    return { tool, cause: hasSearched ? 'not-found' : 'no-search' };
  });
  const reason = [verdict.reason, ...deferred.map(({ tool, cause }) => `${tool} ${CAUSES[cause]}`)].join(' ');
  return { ...verdict, reason, deferred };
}

/** What the model gave the API's tool search in these steps. */
export function searchesIn(steps: readonly Step[]): Search[] {
  return steps
    .flatMap(({ blocks }) => blocks)
    .flatMap(({ content: { type, name, input } }) => {
      if (type !== 'server_tool_use' || !asString(name)?.startsWith('tool_search_tool_')) return [];
      const text = asString(valueAt(input, ['pattern']) ?? valueAt(input, ['query']));
      return text ? [{ kind: name === 'tool_search_tool_regex' ? 'pattern' : 'query', text } as const] : [];
    });
}

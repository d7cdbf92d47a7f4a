import { type BudgetLine, costsOf, PRICED_REQUESTS, tokensIn } from '../budget/budget';
import { formatCost } from '../budget/cost';
import { searchTokens } from '../budget/deferral';
import { canDefer } from '../budget/edits';
import { estimateRequest, estimateTool } from '../budget/estimate';
import { largestResult } from '../budget/result-size';
import { asArray, asObject, type Json } from '../document/json';
import { modelOf } from '../lint/context';
import { mapInSteps, type Steps } from '../steps';
import { sum } from '../sum';
import { formatCount, nameList, plural } from '../words';
import { type Action, fewerTokens, type Item, itemOf, type Survey, type Surveyed, WEIGHTS } from './action';
import { SAVINGS, type Saving, savingsIn, tokensSaved } from './savings';

/** A saving below either is not worth anyone's click. */
const LEAST_SAVING = { tokens: 30, share: 0.005 };
/** Claude's choice is said to get worse from about here. */
const TOO_MANY_LOADED = 30;

interface Line extends BudgetLine {
  readonly tool: Surveyed;
}

interface Spending extends Survey {
  readonly model: string;
  readonly lines: readonly Line[];
  readonly loaded: readonly Line[];
  readonly total: number;
}

/** What would make each request smaller or cheaper. */
export function* costActions(survey: Survey): Steps<Action[]> {
  const { model, request } = survey.target;
  const found = yield* mapInSteps(survey.tools, (tool): Line[] => {
    const definition = tool.fault ? undefined : asObject(tool.definition);
    if (!definition) return [];
    const isDeferred = definition.defer_loading === true;
    return [{ tool, id: tool.id, name: tool.name, definition, tokens: estimateTool(definition, model), isDeferred }];
  });
  const lines = found.flat();
  const total = estimateRequest({ ...request, messages: [], tools: lines.map((line) => line.definition) }, model);
  const spending = { ...survey, model, lines, loaded: lines.filter((line) => !line.isDeferred), total };
  // Claude Code builds the request itself.
  const ownsRequest = modelOf(survey.target).host.id !== 'claude-code';
  const savings: (Action | undefined)[] = [];
  for (const saving of SAVINGS) savings.push(yield* save(saving, spending));
  return [
    ...savings,
    switchOff(spending),
    shrinkResults(spending),
    ...(ownsRequest ? [cache(spending), defer(spending)] : []),
  ].filter((action) => action !== undefined);
}

export const tokensOfItems = (items: readonly Item[]): number => sum(items.map(({ tokens = 0 }) => tokens));

function* save(saving: Saving, { lines, model, total }: Spending): Steps<Action | undefined> {
  const items: Item[] = [];
  let fromCode = 0;
  yield* mapInSteps(lines, ({ tool, definition, isDeferred }) => {
    const found = isOffered(saving, tool) && savingsIn(definition).find((each) => each.saving === saving);
    if (!found) return;
    const fixes = [{ label: saving.title, operations: found.operations, keepsMeaning: !saving.needsReview }];
    items.push({ ...itemOf(tool), tokens: isDeferred ? 0 : tokensSaved(definition, found, model), fixes });
    if (tool.isFromCode) fromCode++;
  });
  const tokens = tokensOfItems(items);
  if (tokens < Math.max(LEAST_SAVING.tokens, total * LEAST_SAVING.share)) return undefined;
  const { id, title, needsReview } = saving;
  const percent = (tokens / total) * 100;
  const which = fromCode === items.length ? 'these tools' : `${formatCount(fromCode)} of these tools`;
  return {
    id,
    kind: 'fix',
    title,
    size: fewerTokens(tokens),
    detail: `${Math.round(percent)}% of the request, in ${plural(items.length, 'tool')}. ${saving.detail}`,
    caveat:
      fromCode > 0
        ? `Code makes ${which}. What a library such as Zod or Pydantic generates, or the code's own layout adds, cannot be written back: that part reaches only what you export.`
        : undefined,
    items,
    needsReview,
    weight: WEIGHTS.saving + percent * (1 - fromCode / items.length / 2),
  };
}

/** Nothing is taken from a tool that was read only in part, unless a rule has judged it safe. */
function isOffered({ rule }: Saving, { problems, unread }: Surveyed): boolean {
  return rule ? problems.some((problem) => problem.rule === rule) : !unread?.some(({ path }) => path);
}

function switchOff({ lines, total }: Spending): Action | undefined {
  const deprecated = lines.filter(({ tool }) => tool.problems.some(({ rule }) => rule === 'deprecated-tool'));
  const items = deprecated.map(({ tool, tokens, isDeferred }) => ({
    ...itemOf(tool),
    tokens: isDeferred ? 0 : tokens,
  }));
  // Without any tool the overhead would go too, and there would be nothing left to design.
  if (items.length === 0 || items.length === lines.length) return undefined;
  const tokens = tokensOfItems(items);
  return {
    id: 'deprecated-tool',
    kind: 'switch-off',
    title: `Switch off ${plural(items.length, 'deprecated tool')}`,
    size: tokens > 0 ? fewerTokens(tokens) : plural(items.length, 'tool'),
    detail: `Claude may still call ${nameList(items.map(({ name }) => name))}.`,
    caveat: deprecated.some(({ tool }) => tool.isFromCode)
      ? 'This is not written back. To stop offering a tool for good, remove it from the code.'
      : undefined,
    items,
    needsReview: true,
    weight: WEIGHTS.deprecated + (tokens / total) * 100,
  };
}

function shrinkResults({ tools, model }: Spending): Action | undefined {
  const large = tools
    .flatMap((tool) => {
      const size = largestResult(tool.mocks, model);
      return size?.advice ? { tool, tokens: size.tokens, advice: size.advice } : [];
    })
    .sort((a, b) => b.tokens - a.tokens);
  if (!large[0]) return undefined;
  return {
    id: 'large-results',
    kind: 'results',
    title: `Return less from ${nameList(large.map(({ tool }) => tool.name))}`,
    size: `${large.length > 1 ? 'up to ' : ''}${formatCount(large[0].tokens)} tokens a result`,
    detail: large[0].advice,
    items: large.map(({ tool }) => itemOf(tool)),
    weight: WEIGHTS.largeResult,
  };
}

function cache(spending: Spending): Action | undefined {
  const { loaded, target } = spending;
  const { system, messages } = target.request ?? {};
  const blocks = asArray(messages).flatMap((message) => asArray(asObject(message)?.content));
  const holders: (Json | undefined)[] = [target.request, ...asArray(system), ...blocks];
  if ([...holders, ...loaded.map(({ definition }) => definition)].some(hasBreakpoint)) return undefined;
  const { uncached = 0, cached } = costsOf(spending) ?? {};
  if (cached === undefined) return undefined;
  return {
    id: 'cache',
    kind: 'cache',
    title: 'Cache the tools',
    size: `${formatCost(uncached - cached)} less per ${formatCount(PRICED_REQUESTS)} requests`,
    detail: `With cache_control on the last tool they cost ${formatCost(cached)}, not ${formatCost(uncached)}, while requests are under five minutes apart.`,
    caveat: requestCaveat(loaded),
    items: [],
    weight: WEIGHTS.cache,
  };
}

const hasBreakpoint = (holder: Json | undefined): boolean => Boolean(asObject(holder)?.cache_control);

function defer({ lines, loaded, request, target, model }: Spending): Action | undefined {
  // A forced tool has to be in the prompt.
  const forced = asObject(target.request?.tool_choice)?.name;
  const deferrable = loaded.filter(({ definition, name }) => canDefer(definition) && name !== forced);
  const isReported = request.some(({ rule }) => rule === 'many-loaded-tools');
  if (!isReported || deferrable.length <= TOO_MANY_LOADED) return undefined;
  const addedTokens = searchTokens(
    lines.map(({ definition }) => definition),
    model,
  );
  return {
    id: 'defer',
    kind: 'defer',
    title: `Defer ${plural(deferrable.length, 'tool')} behind tool search`,
    size: fewerTokens(tokensIn(deferrable) - addedTokens),
    detail: `Claude chooses worse among more than ${TOO_MANY_LOADED}. A search takes a step and tokens of its own, so keep the most used loaded.`,
    caveat: requestCaveat(deferrable),
    items: deferrable.map(({ tool, tokens }) => ({ ...itemOf(tool), tokens })),
    addedTokens,
    needsReview: true,
    weight: WEIGHTS.defer,
  };
}

function requestCaveat(lines: readonly Line[]): string | undefined {
  return lines.some(({ tool }) => tool.isFromCode && tool.extras)
    ? 'An MCP server cannot set this, so it is not written back. It belongs in the request that your agent sends.'
    : undefined;
}

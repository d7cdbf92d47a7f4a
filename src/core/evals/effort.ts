import { formatCost } from '../budget/cost';
import { equalJson } from '../document/json';
import { groupBy } from '../group-by';
import { triesOf } from '../run/conversation';
import { usageOf } from '../run/usage';
import { sum } from '../sum';
import { formatCount } from '../words';
import { type EvalCase, expectedCalls, isTask } from '../workspace/cases';
import { costOfResults } from './cost';
import { countedTools } from './describe';
import type { Call } from './grade';
import { isGraded } from './outcome';
import type { TrialResult } from './run';
import type { CaseSummary } from './summary';

export const DETOUR_LABELS = {
  needless: 'Called needlessly',
  repeated: 'Repeated',
  retried: 'Retried after an error',
} as const;

export type Detour = keyof typeof DETOUR_LABELS;
export const DETOURS = Object.keys(DETOUR_LABELS) as Detour[];

/** What one try took, or several on average. */
export interface Effort {
  readonly calls: number;
  readonly turns: number;
  readonly tokens: number;
  /** In US dollars. Absent if the model's prices are unknown. */
  readonly cost?: number;
  /** The calls of all the tries, by the detour that they were. */
  readonly detours: ReadonlyMap<Detour | undefined, readonly Call[]>;
}

export function tokensOf({ turns }: TrialResult): { input_tokens: number; output_tokens: number } {
  const usages = triesOf(turns).map(({ reply }) => usageOf(reply));
  const inputs = usages.flatMap((usage) => [
    usage.input_tokens,
    usage.cache_read_input_tokens,
    usage.cache_creation_input_tokens,
  ]);
  return { input_tokens: sum(inputs), output_tokens: sum(usages.map((usage) => usage.output_tokens)) };
}

/** For each call of a task, the detour that it was, if any. Only a case that lists its calls shows which are needless. */
export function detoursOf(evalCase: EvalCase, calls: readonly Call[]): (Detour | undefined)[] {
  if (!isTask(evalCase)) return [];
  const { eventually = [] } = evalCase;
  const needed = new Set(expectedCalls(evalCase).map(({ tool }) => tool));
  return calls.map(({ tool, input, step = 1 }, index) => {
    const earlier = calls.slice(0, index).filter((call) => call.tool === tool);
    const lastStep = earlier.findLast((call) => (call.step ?? 1) < step)?.step;
    if (earlier.some((call) => call.step === lastStep && call.isError)) return 'retried';
    const isAskedAgain = eventually.filter((call) => call.tool === tool).length > earlier.length;
    if (!isAskedAgain && earlier.some((call) => equalJson(call.input, input))) return 'repeated';
    return eventually.length > 0 && !needed.has(tool) ? 'needless' : undefined;
  });
}

/** Over the graded tries of these cases. Nothing if there are none. */
export function effortOf(cases: readonly Pick<CaseSummary, 'evalCase' | 'results'>[]): Effort | undefined {
  const tries = cases.flatMap(({ evalCase, results }) =>
    results.filter(({ outcome }) => isGraded(outcome)).map((result) => ({ evalCase, result })),
  );
  if (tries.length === 0) return undefined;
  const results = tries.map(({ result }) => result);
  const mean = (measure: (result: TrialResult) => number): number => sum(results.map(measure)) / results.length;
  const taken = tries.flatMap(({ evalCase, result: { calls } }) => {
    const detours = detoursOf(evalCase, calls);
    return calls.map((call, index) => ({ ...call, detour: detours[index] }));
  });
  const cost = costOfResults(results);
  return {
    calls: mean(({ calls }) => calls.length),
    turns: mean(({ turns }) => turns.length),
    tokens: mean((result) => sum(Object.values(tokensOf(result)))),
    cost: cost && cost / results.length,
    detours: groupBy(taken, ({ detour }) => detour),
  };
}

const TOOLS_NAMED = 5;
const tenths = (value: number): string => String(Math.round(value * 10) / 10);

/** The figures as the rows of a table, in the same order for every effort. A Dry run has no tokens or cost. */
export function effortRows({ calls, turns, tokens, cost, detours }: Effort, isDryRun = false): [string, string][] {
  const paid: [string, string][] = [
    ['Tokens', formatCount(Math.round(tokens))],
    ['Cost', cost === undefined ? 'not known' : formatCost(cost)],
  ];
  return [
    ['Calls', tenths(calls)],
    ['Turns', tenths(turns)],
    ...(isDryRun ? [] : paid),
    ...DETOURS.map((kind): [string, string] => [DETOUR_LABELS[kind], describeCounts(detours.get(kind))]),
  ];
}

/** Two efforts side by side, without the detours that neither took. */
export function effortChanges(before: Effort, after: Effort, isDryRun = false): [string, string, string][] {
  const earlier = new Map(effortRows(before, isDryRun));
  return effortRows(after, isDryRun)
    .filter(([label, now]) => now || earlier.get(label))
    .map(([label, now]) => [label, earlier.get(label) || 'none', now || 'none']);
}

function describeCounts(calls: readonly Call[] = []): string {
  const commonestFirst = [...groupBy(calls, ({ tool }) => tool).values()].sort((a, b) => b.length - a.length);
  const more = commonestFirst.length - TOOLS_NAMED;
  return [...countedTools(commonestFirst.slice(0, TOOLS_NAMED).flat()), ...(more > 0 ? [`${more} more`] : [])].join(
    ', ',
  );
}

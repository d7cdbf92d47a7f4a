import { type EvalCase, isTask } from '../workspace/cases';
import { alignTools, type Call } from './grade';
import { isGraded } from './outcome';
import type { CaseSummary } from './summary';

/** A tool's name, or null for "no call". */
export type Choice = string | null;

export interface ConfusionCell {
  readonly expected: Choice;
  readonly called: Choice;
  readonly count: number;
  readonly caseIds: ReadonlySet<string>;
}

export type Confusion = ReadonlyMap<Choice, ReadonlyMap<Choice, ConfusionCell>>;

export interface ToolScore {
  readonly tool: string;
  readonly expected: number;
  readonly called: number;
  /** Calls that were both expected and made, whatever their arguments. */
  readonly matched: number;
  /** Of its calls, the share that were wanted. Absent if it was never called. */
  readonly precision?: number;
  /** Of the calls wanted of it, the share that were made. Absent if none was wanted. */
  readonly recall?: number;
}

/** Counts calls, by the tool that was expected and then by the tool that was called in its place. */
export function confusionOf(cases: readonly CaseSummary[]): Confusion {
  const rows = new Map<Choice, Map<Choice, ConfusionCell & { count: number; caseIds: Set<string> }>>();

  function add(expected: Choice, called: Choice, caseId: string): void {
    const row = rows.get(expected) ?? new Map();
    const cell = row.get(called) ?? { expected, called, count: 0, caseIds: new Set() };
    cell.count++;
    cell.caseIds.add(caseId);
    rows.set(expected, row.set(called, cell));
  }

  for (const { evalCase, results } of cases) {
    for (const { outcome, calls } of results) {
      if (!isGraded(outcome)) continue;
      const { matched, missed, unwanted } = alignCase(evalCase, calls);
      if (missed.length === 0 && calls.length === 0) add(null, null, evalCase.id);
      for (const tool of matched) add(tool, tool, evalCase.id);
      for (let index = 0; index < Math.max(missed.length, unwanted.length); index++) {
        add(missed[index] ?? null, unwanted[index] ?? null, evalCase.id);
      }
    }
  }
  return rows;
}

/** A task allows other calls, so one is unwanted only if it is forbidden, in the first reply, or in place of another. */
function alignCase(evalCase: EvalCase, calls: readonly Call[]): ReturnType<typeof alignTools> {
  const { expect, eventually = [], never = [] } = evalCase;
  if (!isTask(evalCase)) return alignTools(expect ?? [], calls);
  const firstCalls = expect ? calls.filter(({ step }) => step === 1) : [];
  const first = alignTools(expect ?? [], firstCalls);
  const stillWanted = alignTools(eventually, expect ?? []).missed.map((tool) => ({ tool }));
  const { matched, missed, unwanted } = alignTools(stillWanted, calls.slice(firstCalls.length));
  const others = unwanted.filter((tool) => !never.includes(tool) && !eventually.some((call) => call.tool === tool));
  return {
    matched: [...first.matched, ...matched],
    missed: [...first.missed, ...missed],
    unwanted: [
      ...first.unwanted,
      ...unwanted.filter((tool) => never.includes(tool)),
      ...others.slice(0, missed.length),
    ],
  };
}

export function cellsOf(confusion: Confusion): ConfusionCell[] {
  return [...confusion.values()].flatMap((row) => [...row.values()]);
}

/** The tools that were expected or called, those with the most mistakes first. */
export function toolScores(confusion: Confusion): ToolScore[] {
  const totals = new Map<string, { expected: number; called: number }>();
  for (const cell of cellsOf(confusion)) {
    for (const side of ['expected', 'called'] as const) {
      const tool = cell[side];
      if (tool === null) continue;
      const total = totals.get(tool) ?? { expected: 0, called: 0 };
      total[side] += cell.count;
      totals.set(tool, total);
    }
  }
  const scores = [...totals].map(([tool, { expected, called }]) => {
    const matched = confusion.get(tool)?.get(tool)?.count ?? 0;
    return { tool, expected, called, matched, precision: share(matched, called), recall: share(matched, expected) };
  });
  return scores.sort((a, b) => mistakesOf(b) - mistakesOf(a) || (a.tool < b.tool ? -1 : 1));
}

function mistakesOf({ expected, called, matched }: ToolScore): number {
  return expected + called - 2 * matched;
}

function share(part: number, whole: number): number | undefined {
  return whole > 0 ? part / whole : undefined;
}

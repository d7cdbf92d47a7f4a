import { sum } from '../sum';
import { expectedCalls } from '../workspace/cases';
import { labelOf } from '../workspace/tools';
import type { Workspace } from '../workspace/workspace';
import type { RunRecord } from './run';
import { isSameCase } from './same-case';
import { type RunSide, sidesOf } from './summary';

/** How far the cases cover one tool. */
export interface Coverage {
  /** The cases that expect a call to it. */
  readonly cases: number;
  /** How many of them have a result. */
  readonly graded: number;
  readonly passRate?: number;
  /** The tool has been edited since one of those results. */
  readonly isOutdated: boolean;
}

export interface CoverageByTool {
  /** By the tool's id. A tool with no case is not here. */
  readonly tools: ReadonlyMap<string, Coverage>;
  /** The latest of the runs that the rates come from. */
  readonly latest?: RunSide;
}

/** Each case counts with its latest result, so a run of a few cases does not hide the rest. */
export function coverageOf(
  { tools, cases, settings }: Pick<Workspace, 'tools' | 'cases' | 'settings'>,
  newestFirst: readonly RunRecord[],
): CoverageByTool {
  if (cases.length === 0) return { tools: new Map() };
  const sides = comparableSides(newestFirst, settings.model);
  const byId = new Map(cases.map((evalCase) => [evalCase.id, evalCase]));
  const results = new Map<string, { rate: number; texts: ReadonlyMap<string, string> }>();
  for (const { run, summary } of sides) {
    const texts = new Map(run.tools.map(({ id, text }) => [id, text]));
    for (const { evalCase: then, rate } of summary.cases) {
      const now = byId.get(then.id);
      if (rate === undefined || !now || results.has(now.id)) continue;
      if (isSameCase(then, run.tools, now, tools)) results.set(now.id, { rate, texts });
    }
  }

  const caseIds = new Map<string, Set<string>>();
  for (const evalCase of cases) {
    for (const { tool } of expectedCalls(evalCase)) {
      caseIds.set(tool, (caseIds.get(tool) ?? new Set()).add(evalCase.id));
    }
  }
  const covered = new Map<string, Coverage>();
  for (const tool of tools) {
    const own = caseIds.get(labelOf(tool));
    if (!own) continue;
    const graded = [...own].flatMap((id) => results.get(id) ?? []);
    covered.set(tool.id, {
      cases: own.size,
      graded: graded.length,
      passRate: graded.length > 0 ? sum(graded.map(({ rate }) => rate)) / graded.length : undefined,
      isOutdated: graded.some(({ texts }) => texts.get(tool.id) !== tool.text),
    });
  }
  return { tools: covered, latest: results.size > 0 ? sides[0] : undefined };
}

/** One model's, and Dry runs only while there is no real one. An experiment tested other definitions. */
function comparableSides(newestFirst: readonly RunRecord[], model: string): RunSide[] {
  const all = newestFirst.flatMap(sidesOf).filter(({ run, summary }) => !run.note && summary.passRate);
  const real = all.filter(({ run }) => !run.dryRun);
  const sides = real.length > 0 ? real : all;
  const chosen = sides.some((side) => side.model === model) ? model : sides[0]?.model;
  return sides.filter((side) => side.model === chosen);
}

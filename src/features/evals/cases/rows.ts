import { titleOf } from '../../../core/evals/describe';
import { mentionsIn } from '../../../core/evals/rename';
import { isSameCase } from '../../../core/evals/same-case';
import type { CaseSummary, RunSide } from '../../../core/evals/summary';
import type { EvalCase } from '../../../core/workspace/cases';
import type { ToolEntry } from '../../../core/workspace/workspace';

export interface CaseRow {
  readonly evalCase: EvalCase;
  /** How it did in the run shown, if it was in it. */
  readonly summary?: CaseSummary;
  /** What has become of it since that run. */
  readonly since?: 'edited' | 'deleted';
}

/** The workspace's cases, and after them those that live on only in the run shown. */
export function rowsOf(cases: readonly EvalCase[], tools: readonly ToolEntry[], viewed?: RunSide): CaseRow[] {
  const unclaimed = new Map(viewed?.summary.cases.map((summary) => [summary.evalCase.id, summary]));
  const rows = cases.map((evalCase): CaseRow => {
    const summary = unclaimed.get(evalCase.id);
    unclaimed.delete(evalCase.id);
    const isEdited = viewed && summary && !isSameCase(summary.evalCase, viewed.run.tools, evalCase, tools);
    return { evalCase, summary, since: isEdited ? 'edited' : undefined };
  });
  const deleted = [...unclaimed.values()].map(
    (summary): CaseRow => ({ evalCase: summary.evalCase, summary, since: 'deleted' }),
  );
  return [...rows, ...deleted];
}

export function matchesSearch(evalCase: EvalCase, search: string): boolean {
  const wanted = search.trim().toLowerCase();
  if (!wanted) return true;
  const texts = [titleOf(evalCase), evalCase.prompt, ...mentionsIn(evalCase).map(({ tool }) => tool)];
  return texts.some((text) => text.toLowerCase().includes(wanted));
}

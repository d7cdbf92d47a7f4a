import { useMemo } from 'react';
import { type StrictLimit, type StrictUsage, strictUsage } from '../../core/budget/strict-usage';
import { STRICT_LIMITS } from '../../core/claude/limits';
import { asObject } from '../../core/document/json';
import { modelContext } from '../../core/lint/context';
import { makeStrict, type StrictOptions, type StrictOutcome } from '../../core/lint/strict/make-strict';
import { memoize } from '../../core/memoize';
import { documentOf, labelOf } from '../../core/workspace/tools';
import type { ToolEntry } from '../../core/workspace/workspace';
import { type Mapped, useMapInSlices } from '../../store/long-work';

export interface StrictPlan extends StrictOutcome {
  readonly tool: ToolEntry;
  readonly status: 'ready' | 'blocked' | 'unchanged';
  /** What it would spend of the request's limits, beyond what the tool spends now. */
  readonly added: StrictUsage;
}

export const LIMITS = Object.keys(STRICT_LIMITS) as StrictLimit[];

/** Follows the tools, so that what is applied is always what is shown. Only one that changes is planned again. */
export function useStrictPlans(tools: readonly ToolEntry[], model: string, options: StrictOptions): Mapped<StrictPlan> {
  const plan = useMemo(() => memoize((tool: ToolEntry) => planFor(tool, model, options)), [model, options]);
  return useMapInSlices(tools, plan);
}

export function planFor(tool: ToolEntry, model: string, options: StrictOptions): StrictPlan {
  const document = documentOf(tool);
  if (document.fault) throw new Error(`The JSON of ${labelOf(tool)} is broken.`);
  const outcome = makeStrict(document, modelContext(model), options);
  const isSame = outcome.document.text === tool.text;
  const status = outcome.obstacles.length > 0 ? 'blocked' : isSame ? 'unchanged' : 'ready';
  const [before, after] = [document, outcome.document].map(({ value }) =>
    strictUsage(tool.enabled ? (asObject(value) ?? {}) : {}),
  );
  const added = usageFrom((limit) => (after?.[limit] ?? 0) - (before?.[limit] ?? 0));
  return { ...outcome, tool, status, added };
}

function usageFrom(countOf: (limit: StrictLimit) => number): StrictUsage {
  return { tools: countOf('tools'), optional: countOf('optional'), unions: countOf('unions') };
}

export function withPlan(spent: StrictUsage, { added }: StrictPlan): StrictUsage {
  return usageFrom((limit) => spent[limit] + added[limit]);
}

/** As many tools as stay within the limits beside what is spent already, the thriftiest first. */
export function plansThatFit(plans: readonly StrictPlan[], spent: StrictUsage): StrictPlan[] {
  const cost = ({ added }: StrictPlan): number =>
    added.optional / STRICT_LIMITS.optional + added.unions / STRICT_LIMITS.unions;
  let total = spent;
  return plans
    .toSorted((a, b) => cost(a) - cost(b))
    .filter((plan) => {
      const next = withPlan(total, plan);
      const fits = LIMITS.every((limit) => plan.added[limit] <= 0 || next[limit] <= STRICT_LIMITS[limit]);
      if (fits) total = next;
      return fits;
    });
}

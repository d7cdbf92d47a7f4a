import type { JsonObject } from '../../core/document/json';
import { printJson } from '../../core/document/print';
import { type CasePair, type Comparison, verdictOf } from '../../core/evals/compare';
import { effortReport, reportOf } from '../../core/evals/report';
import { sidesOf } from '../../core/evals/summary';
import { comparisonFor, type Evaluation } from './evaluation';

export function jsonReport(evaluation: Evaluation): string {
  const { head, base } = evaluation;
  const comparisons = sidesOf(head).flatMap((side) => {
    const comparison = comparisonFor(evaluation, side);
    return comparison ? { model: side.model, ...comparisonReport(comparison) } : [];
  });
  const compared = base && { comparisons, base: reportOf(base.run, base.results) };
  return `${printJson({ ...reportOf(head.run, head.results), ...compared })}\n`;
}

function comparisonReport(comparison: Comparison): JsonObject {
  const { before, after, fixed, broken, unchanged, leftOut, pValue, effort } = comparison;
  const numbersOf = (pairs: readonly CasePair[]): number[] => pairs.map((pair) => Number(pair.after.evalCase.id));
  return {
    verdict: verdictOf(comparison).direction,
    p_value: pValue,
    fixed: numbersOf(fixed),
    broken: numbersOf(broken),
    unchanged,
    left_out: leftOut,
    before: { pass_rate: before?.rate ?? null, per_try: effortReport(effort?.before) },
    after: { pass_rate: after?.rate ?? null, per_try: effortReport(effort?.after) },
  };
}

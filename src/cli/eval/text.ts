import { formatCost } from '../../core/budget/cost';
import { type CasePair, type Comparison, describeRates, verdictOf } from '../../core/evals/compare';
import { confusionOf, toolScores } from '../../core/evals/confusion';
import { titleOf } from '../../core/evals/describe';
import { effortChanges, effortRows } from '../../core/evals/effort';
import { isGraded, OUTCOME_LABELS } from '../../core/evals/outcome';
import { formatRate } from '../../core/evals/statistics';
import {
  type CaseSummary,
  describePassRate,
  describeTally,
  leadingResult,
  type RunSide,
  sidesOf,
  taskEffort,
} from '../../core/evals/summary';
import { groupBy } from '../../core/group-by';
import { clipped, formatCount, plural } from '../../core/words';
import { printable } from '../terminal';
import { comparisonFor, costOf, type Evaluation } from './evaluation';

export function textReport(evaluation: Evaluation): string {
  const sections = sidesOf(evaluation.head).flatMap((side) => sideSections(side, comparisonFor(evaluation, side)));
  const cost = costOf(evaluation);
  if (cost) sections.push([`Cost: about ${formatCost(cost)}`]);
  const paragraphs = sections.filter((lines) => lines.length > 0).map((lines) => lines.map(printable).join('\n'));
  return `${paragraphs.join('\n\n')}\n`;
}

export function oneLine(text: string, width = 100): string {
  return clipped(text.replace(/\s+/g, ' ').trim(), width);
}

function sideSections({ model, summary }: RunSide, comparison?: Comparison): string[][] {
  const { cases, passRate } = summary;
  const totals = [`${model}: ${describeTally(summary)}`, ...(passRate ? [describePassRate(passRate)] : [])];
  const effort = taskEffort(summary);
  const figures = effort && !comparison?.effort ? effortRows(effort).filter(([, value]) => value) : [];
  return [
    cases.flatMap(failureLines),
    ungradedLines(cases),
    scoreLines(cases),
    titled(
      'For each task',
      figures.map(([label, value]) => `${label}: ${value}`),
    ),
    totals,
    ...(comparison ? comparisonSections(comparison) : []),
  ];
}

function comparisonSections(comparison: Comparison): string[][] {
  const { fixed, broken, leftOut, effort } = comparison;
  const { headline, explanation } = verdictOf(comparison);
  const linesOf = (pairs: readonly CasePair[]): string[] => pairs.map(({ after }) => caseLine(after));
  const changes = effort ? effortChanges(effort.before, effort.after) : [];
  const notCompared = leftOut > 0 ? `, ${formatCount(leftOut)} left out as not graded on both` : '';
  return [
    titled('Fixed', linesOf(fixed)),
    titled('Broken', linesOf(broken)),
    titled(
      'For each case',
      changes.map(([label, before, after]) => `${label}: ${before} → ${after}`),
    ),
    [
      `Against the base: ${formatCount(fixed.length)} fixed, ${formatCount(broken.length)} broken${notCompared}`,
      [`${headline}.`, describeRates(comparison), explanation].filter(Boolean).join(' '),
    ],
  ];
}

function titled(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)] : [];
}

function caseLine({ evalCase }: CaseSummary): string {
  return `Case ${evalCase.id}: ${oneLine(titleOf(evalCase))}`;
}

function failureLines(summary: CaseSummary): string[] {
  const { passed, failed, isFlaky } = summary;
  const result = leadingResult(summary);
  if (failed === 0 || !result) return [];
  const where = result.step ? ` at step ${result.step}` : '';
  const flaky = isFlaky ? ` (flaky: ${passed} of ${passed + failed} passed)` : '';
  return titled(caseLine(summary), [`${OUTCOME_LABELS[result.outcome]}${where}${flaky}. ${result.reason}`]);
}

/** Grouped by cause, because one cause usually strikes many cases. */
function ungradedLines(cases: readonly CaseSummary[]): string[] {
  const ungraded = cases.flatMap(({ results }) => results).filter(({ outcome }) => !isGraded(outcome));
  return [...groupBy(ungraded, ({ reason }) => reason)].flatMap(([reason, results]) => {
    const [first, ...others] = new Set(results.map(({ caseId }) => caseId));
    const which = others.length > 0 ? `${first} and ${plural(others.length, 'other')}` : first;
    return titled(`Case ${which}: ${results[0]?.outcome.replaceAll('-', ' ')}`, [reason]);
  });
}

/** Only the tools that were mistaken or missed. */
function scoreLines(cases: readonly CaseSummary[]): string[] {
  const scores = toolScores(confusionOf(cases)).filter((score) => score.precision !== 1 || score.recall !== 1);
  if (scores.length === 0) return [];
  const cell = (rate: number | undefined): string => (rate === undefined ? '-' : formatRate(rate));
  const rows = scores.map(
    ({ tool, precision, recall }) => `${cell(precision).padStart(9)}  ${cell(recall).padStart(6)}  ${tool}`,
  );
  return ['Precision  Recall  Tool', ...rows];
}

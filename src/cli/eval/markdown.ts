import { formatCost } from '../../core/budget/cost';
import { type CasePair, type Comparison, describeRates, verdictOf } from '../../core/evals/compare';
import { titleOf } from '../../core/evals/describe';
import { effortChanges, effortRows } from '../../core/evals/effort';
import { OUTCOME_LABELS } from '../../core/evals/outcome';
import {
  type CaseSummary,
  describePassRate,
  describeTally,
  leadingResult,
  type RunSide,
  sidesOf,
  taskEffort,
} from '../../core/evals/summary';
import { formatCount, plural } from '../../core/words';
import { printable } from '../terminal';
import { comparisonFor, costOf, type Evaluation } from './evaluation';
import { oneLine } from './text';

/** A comment on a pull request holds 65,536 characters. */
const ROWS_SHOWN = 25;

export function markdownReport(evaluation: Evaluation): string {
  const cost = costOf(evaluation);
  const sections = sidesOf(evaluation.head).flatMap((side) => sideSections(side, comparisonFor(evaluation, side)));
  return `${[...sections, cost && `Cost: about ${formatCost(cost)}`].filter(Boolean).join('\n\n')}\n`;
}

function sideSections({ model, summary }: RunSide, comparison?: Comparison): string[] {
  const rate = summary.passRate ? ` ${describePassRate(summary.passRate)}.` : '';
  const broken = new Set(comparison?.broken.map(({ after }) => after));
  const failed = summary.cases.filter((each) => each.failed > 0 && !broken.has(each));
  const ungraded = summary.cases.filter((each) => each.failed === 0 && each.errored > 0);
  const effort = taskEffort(summary);
  const efforts = effort && !comparison?.effort ? effortRows(effort).filter(([, value]) => value) : [];
  return [
    `### Evals on ${literal(model)}`,
    `${describeTally(summary)}.${rate}`,
    ...(comparison ? comparisonSections(comparison) : []),
    table([comparison ? 'Still failing' : 'Failed', 'Outcome', 'Why'], failed.map(caseRow)),
    table(['Not graded', 'Outcome', 'Why'], ungraded.map(caseRow)),
    table(
      ['For each task', ''],
      efforts.map(([label, value]) => [label, literal(value)]),
    ),
  ];
}

function comparisonSections(comparison: Comparison): string[] {
  const { fixed, broken, unchanged, leftOut, effort } = comparison;
  const { headline, explanation } = verdictOf(comparison);
  const counts = `${formatCount(fixed.length)} fixed, ${formatCount(broken.length)} broken, ${formatCount(unchanged)} unchanged`;
  const rowsOf = (pairs: readonly CasePair[], side: 'before' | 'after'): string[][] =>
    pairs.map((pair) => caseRow(pair[side]));
  const changes = effort ? effortChanges(effort.before, effort.after) : [];
  return [
    `**${headline}.** ${describeRates(comparison)} ${explanation}`,
    `Against the base: ${counts}${leftOut > 0 ? `, ${plural(leftOut, 'case')} left out` : ''}.`,
    table(['Broken', 'Outcome', 'Why'], rowsOf(broken, 'after')),
    table(['Fixed', 'Outcome before', 'Why'], rowsOf(fixed, 'before')),
    table(
      ['For each case', 'Base', 'Now'],
      changes.map(([label, ...values]) => [label, ...values.map(literal)]),
    ),
  ];
}

function caseRow(summary: CaseSummary): string[] {
  const { evalCase, outcome = 'could-not-run' } = summary;
  const { step, reason = '' } = leadingResult(summary) ?? {};
  const where = step ? ` at step ${step}` : '';
  return [`${evalCase.id}. ${literal(titleOf(evalCase))}`, `${OUTCOME_LABELS[outcome]}${where}`, literal(reason)];
}

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  if (rows.length === 0) return '';
  const lines = [head, head.map(() => '---'), ...rows.slice(0, ROWS_SHOWN)].map((cells) => `| ${cells.join(' | ')} |`);
  const more = rows.length > ROWS_SHOWN ? `\n\nAnd ${formatCount(rows.length - ROWS_SHOWN)} more.` : '';
  return `${lines.join('\n')}${more}`;
}

/** As code, where a prompt or a model's text cannot make a link, a tag or a mention. */
function literal(text: string): string {
  const line = printable(oneLine(text, 300));
  const fence = '`'.repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const pad = line.includes('`') ? ' ' : '';
  // A backslash before the bar would undo its escape.
  return line && `${fence}${pad}${line.replace(/(\\*)\|/g, '$1$1\\|')}${pad}${fence}`;
}

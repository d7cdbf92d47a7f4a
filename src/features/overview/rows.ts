import type { Budget, BudgetLine } from '../../core/budget/budget';
import { largestResult, type ResultSize } from '../../core/budget/result-size';
import { isCustomTool } from '../../core/claude/tool-fields';
import type { Coverage } from '../../core/evals/by-tool';
import { countBySeverity, type Problem, type Report } from '../../core/lint/report';
import { type Checklist, checklistOf } from '../../core/wording/checklist';
import type { ToolEntry } from '../../core/workspace/workspace';

export interface Row extends BudgetLine {
  readonly position: number;
  /** Absent until the tools have been checked. */
  readonly problems?: readonly Problem[];
  /** Absent for a tool that Anthropic defines. */
  readonly checklist?: Checklist;
  readonly result?: ResultSize;
  readonly coverage?: Coverage;
}

export function rowsOf(
  { lines, model }: Budget,
  tools: readonly ToolEntry[],
  report: Report | undefined,
  coverage: ReadonlyMap<string, Coverage>,
): Row[] {
  const mocks = new Map(tools.filter((tool) => tool.mocks).map((tool) => [tool.id, tool.mocks]));
  return lines.map((line, position) => ({
    ...line,
    position,
    problems: report?.byTool.get(line.id),
    checklist: isCustomTool(line.definition) ? checklistOf(line.definition) : undefined,
    result: largestResult(mocks.get(line.id), model),
    coverage: coverage.get(line.id),
  }));
}

interface Column {
  readonly label: string;
  readonly help: string;
  /** Nothing for an empty cell, which sorts last either way. */
  keyOf(row: Row): number | string | undefined;
  /** The first click puts on top what needs attention. */
  readonly startsDescending?: boolean;
}

export const COLUMNS = {
  position: { label: '#', help: 'Its place in the request', keyOf: ({ position }) => position },
  name: { label: 'Tool', help: 'Its name', keyOf: ({ name }) => name.toLowerCase() },
  problems: { label: 'Problems', help: 'Errors, warnings and hints', keyOf: gravityOf, startsDescending: true },
  aspects: {
    label: 'Description',
    help: 'What it does, when to use it, when not, what it returns, and its limits',
    keyOf: ({ checklist }) => (checklist?.isEnglish ? Object.keys(checklist.evidence).length : undefined),
  },
  tokens: {
    label: 'Tokens',
    help: 'The estimated tokens of its definition, in each request',
    keyOf: ({ tokens, isDeferred }) => (isDeferred ? 0 : tokens),
    startsDescending: true,
  },
  result: {
    label: 'Result',
    help: 'The estimated tokens of its largest mock',
    keyOf: ({ result }) => result?.tokens,
    startsDescending: true,
  },
  cases: { label: 'Cases', help: 'The eval cases that expect it', keyOf: ({ coverage }) => coverage?.cases ?? 0 },
  passRate: { label: 'Pass', help: 'The pass rate of those cases', keyOf: ({ coverage }) => coverage?.passRate },
} satisfies Record<string, Column>;

export type ColumnId = keyof typeof COLUMNS;

export interface Order {
  readonly by: ColumnId;
  readonly isDescending: boolean;
}

/** The order after a click on a column's heading. */
export function orderBy(by: ColumnId, current?: Order): Order {
  const column: Column = COLUMNS[by];
  return { by, isDescending: current?.by === by ? !current.isDescending : Boolean(column.startsDescending) };
}

export function sorted(rows: readonly Row[], { by, isDescending }: Order): Row[] {
  const column: Column = COLUMNS[by];
  const sign = isDescending ? -1 : 1;
  return rows
    .map((row) => ({ row, key: column.keyOf(row) }))
    .sort(({ key: a }, { key: b }) => {
      if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
      return sign * (Number(a > b) - Number(a < b));
    })
    .map(({ row }) => row);
}

function gravityOf({ problems = [] }: Row): number {
  const { error, warning, hint } = countBySeverity(problems);
  return error * 1e8 + warning * 1e4 + hint;
}

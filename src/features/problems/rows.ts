import type { Path } from '../../core/document/json';
import { groupBy } from '../../core/group-by';
import { type Problem, SEVERITIES } from '../../core/lint/report';

export interface Group {
  readonly key: string;
  readonly problems: readonly Problem[];
  readonly isOpen: boolean;
}

export type Row = { readonly group: Group } | { readonly problem: Problem; readonly isNested: boolean };

/** Fewer repeats than this are quicker to read than to unfold. */
const FOLD_FROM = 4;
const MOST_NAMES = 4;

/** Worst first, with the repeats of one rule folded into a single row. */
export function rowsOf(problems: readonly Problem[], openKeys: ReadonlySet<string>): Row[] {
  const bySeverity = groupBy(problems, ({ severity }) => severity);
  return SEVERITIES.flatMap((severity) => {
    const byRule = groupBy(bySeverity.get(severity) ?? [], ({ rule }) => rule);
    return [...byRule].flatMap(([rule, repeats]): Row[] => {
      if (repeats.length < FOLD_FROM) return repeats.map((problem) => ({ problem, isNested: false }));
      const key = `${severity} ${rule}`;
      const isOpen = openKeys.has(key);
      const members = isOpen ? repeats.map((problem) => ({ problem, isNested: true })) : [];
      return [{ group: { key, problems: repeats, isOpen } }, ...members];
    });
  });
}

/** The parameters on the way to a place, or else the field of the tool: what a person would call it. */
export function namesOnPath(path: Path): string[] {
  if (path[0] !== 'input_schema') {
    return path
      .slice(0, 1)
      .filter((key) => key !== 'name' && key !== 'description')
      .map(String);
  }
  const names: string[] = [];
  for (let index = 1; index < path.length - 1; index++) {
    if (['properties', '$defs', 'definitions'].includes(String(path[index]))) names.push(String(path[++index]));
  }
  return names.length > MOST_NAMES ? ['…', ...names.slice(-MOST_NAMES)] : names;
}

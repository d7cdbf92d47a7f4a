import type { Action, Survey } from '../../core/advice/action';
import { actionsFor, firstOf } from '../../core/advice/first-actions';
import { asString, valueAt } from '../../core/document/json';
import type { RequestToCheck } from '../../core/formats/subjects';
import type { ImportedTool } from '../../core/formats/types';
import { groupBy } from '../../core/group-by';
import type { Problem } from '../../core/lint/report';
import { allAtOnce } from '../../core/steps';
import { nameList, plural } from '../../core/words';
import { paint, printable } from '../terminal';
import type { FileFinding, FileReport } from './report';
import { lineFor, summaryOf } from './text';

/** A hint that comes up this often is shown once. */
const FEWEST_GROUPED = 3;

interface Placed {
  readonly path: string;
  readonly finding: FileFinding;
}

/** For a person to read: repeated hints are grouped, and the end says what to do first. */
export function terminalReport(reports: readonly FileReport[]): string {
  if (reports.length === 0) return '';
  const all = reports.flatMap(({ path, findings }) => findings.map((finding) => ({ path, finding })));
  const hints = all.filter(({ finding }) => finding.severity === 'hint');
  const groups = [...groupBy(hints, ({ finding }) => finding.rule).values()].filter(
    (group) => group.length >= FEWEST_GROUPED,
  );
  const grouped = new Set(groups.flat());
  const lines = all.filter((each) => !grouped.has(each)).map(({ path, finding }) => lineFor(path, finding));
  const pipe = groups.length > 0 ? paint('dim', 'Piped, as in `| less`, every hint has a line.\n') : '';
  const findings = [...lines, ...groups.map(groupLines), pipe].join('');
  return [findings, `${summaryOf(reports)}\n`, actionLines(reports)].filter(Boolean).join('\n');
}

function groupLines([first, ...others]: readonly Placed[]): string {
  const names = others.flatMap(({ finding }) => finding.toolName ?? []);
  const more = `and ${plural(others.length, 'more', 'more')} like it${names.length > 0 ? `, in ${nameList(names)}` : ''}`;
  return first ? `${lineFor(first.path, first.finding)}    ${paint('dim', printable(more))}\n` : '';
}

function actionLines(reports: readonly FileReport[]): string {
  // A file of data is a request of its own, while code spreads one set of tools over many files.
  const sets = groupBy(reports, ({ file, path }) => (file?.source ? path : ''));
  const actions = [...sets]
    .flatMap(([path, set]) => actionsIn(set).map((action) => ({ ...action, path })))
    .sort((a, b) => b.weight - a.weight);
  // A list that is generated from the code beside it calls for the same actions.
  const keyOf = ({ title, items }: Action): string => [title, ...items.map(({ name }) => name).sort()].join();
  const distinct = [...groupBy(actions, keyOf).values()];
  const lines = firstOf(distinct.flatMap((same) => same.slice(0, 1))).map(
    ({ title, size, detail, caveat, path }, index) => {
      const where = sets.size > 1 && path ? ` (${path})` : '';
      const notes = [detail, caveat].flatMap((note) => (note ? `     ${paint('dim', printable(note))}\n` : []));
      return `  ${index + 1}. ${paint('bold', printable(title))}: ${printable(size + where)}\n${notes.join('')}`;
    },
  );
  if (lines.length === 0) return '';
  return `Do first (tokens and costs are estimates):\n${lines.join('')}\nIn the page that \`toolwright serve\` opens, Overview has a button for each.\n`;
}

function actionsIn(reports: readonly FileReport[]): Action[] {
  // The requests of a log or a batch mostly repeat their tools, so the one with the most speaks for all.
  const requests = reports.flatMap(({ requests: own, file }) =>
    file?.source ? own.toSorted((a, b) => b.tools.length - a.tools.length).slice(0, 1) : own,
  );
  const [first] = requests;
  const findings = reports.flatMap((report) => report.findings);
  return first ? allAtOnce(actionsFor({ ...surveyOf(requests, findings), target: first.target })) : [];
}

function surveyOf(requests: readonly RequestToCheck[], findings: readonly FileFinding[]): Omit<Survey, 'target'> {
  const members = requests.flatMap(({ subjects, tools }) =>
    subjects.map((subject, index) => ({ subject, tool: tools[index] as ImportedTool })),
  );
  const ids = new Map<ImportedTool | undefined, string>(members.map(({ tool }, index) => [tool, String(index)]));
  const problems = findings.flatMap(({ problem, rule, severity, message, fixes }): Problem | [] => {
    const [toolId, relatedToolId] = [ids.get(problem?.tool), ids.get(problem?.relatedTool)];
    const isElsewhere = problem?.tool && toolId === undefined;
    return isElsewhere && severity !== 'error'
      ? []
      : { rule, severity, message, fixes, path: [], toolId, relatedToolId };
  });
  const byTool = groupBy(problems, ({ toolId }) => toolId);
  return {
    tools: members.map(({ subject, tool }, index) => ({
      ...subject,
      id: String(index),
      name: asString(valueAt(subject.definition, ['name'])) ?? 'unnamed',
      problems: byTool.get(String(index)) ?? [],
      mocks: tool.entry?.mocks,
      isFromCode: tool.declared !== undefined,
    })),
    request: byTool.get(undefined) ?? [],
  };
}

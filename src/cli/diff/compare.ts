import { DEFAULT_MODEL } from '../../core/claude/models';
import { diffTools, type ToolDiff } from '../../core/diff/diff';
import { type FindingChanges, findingChanges } from '../../core/diff/findings';
import { type Impact, impactOf } from '../../core/diff/impact';
import { toolsToCompare } from '../../core/diff/inputs';
import { nameOf } from '../../core/diff/pairs';
import type { Chosen } from '../../core/formats/subjects';
import { JSON_SYNTAX, UNREAD } from '../../core/lint/catalogue';
import { type FileFinding, type FileReport, reportOn } from '../lint/report';
import type { PathReading } from '../read-input';

export interface PlacedFinding extends FileFinding {
  readonly file: string;
}

export interface Comparison {
  readonly tools: readonly ToolDiff[];
  readonly model: string;
  readonly impact: Impact;
  readonly findings: FindingChanges<PlacedFinding>;
  /** How many parts of either side could not be read. A change in those is not seen. */
  readonly unread: number;
}

export async function compare(base: PathReading, head: PathReading, chosen: Chosen): Promise<Comparison> {
  const [before, after] = [await reportOn(base, chosen), await reportOn(head, chosen)];
  const [old, now] = [before.flatMap(({ requests }) => requests), after.flatMap(({ requests }) => requests)];
  const [oldTools, newTools] = [toolsToCompare(old), toolsToCompare(now)];
  const tools = diffTools(oldTools, newTools);
  const model = now[0]?.target.model || DEFAULT_MODEL;

  const newNames = new Map(tools.flatMap(({ base: was, name }) => (was ? [[nameOf(was), name]] : [])));
  const sides = [findingsIn(before), findingsIn(after)] as const;
  const findings = findingChanges(
    ...sides,
    ({ toolName = '' }, side) => (side === 'base' && newNames.get(toolName)) || toolName,
  );
  const unread = sides.map((side) => side.filter(({ rule }) => rule === UNREAD.id || rule === JSON_SYNTAX.id).length);
  // A bare list names no model, so it cannot have changed one.
  const areRequests = [old, now].every(([first]) => first?.target.request?.model);
  const impact = impactOf(oldTools, newTools, model, areRequests ? old[0]?.target.model : model);
  return { tools, model, impact, findings, unread: Math.max(...unread) };
}

function findingsIn(reports: readonly FileReport[]): PlacedFinding[] {
  return reports.flatMap(({ path, findings }) => findings.map((finding) => ({ ...finding, file: path })));
}

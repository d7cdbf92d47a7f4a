import { asString, existingPart, type Path, startsWith, toPointer, valueAt } from '../../core/document/json';
import type { Position } from '../../core/document/locate';
import type { Span } from '../../core/document/written';
import { sourcePath } from '../../core/formats/origin';
import { type Chosen, levelsOfTool, type RequestToCheck } from '../../core/formats/subjects';
import type { Source } from '../../core/formats/text/source';
import type { Located, ReadingLoss } from '../../core/formats/types';
import { groupBy } from '../../core/group-by';
import { JSON_SYNTAX, UNREAD } from '../../core/lint/catalogue';
import { safeFixOf } from '../../core/lint/fix-all';
import type { Finding } from '../../core/lint/rule';
import { type CheckedFile, checkFiles, type FileProblem } from '../../core/project/check';
import type { Show } from '../../core/project/imported';
import type { ToolFile } from '../../core/project/reading';
import type { CheckInput } from '../../core/schema/check-input';
import type { Place } from '../../core/source/project';
import type { Gap } from '../../core/source/tool';
import type { PathReading } from '../read-input';

/** Lines and columns count from one, and the end is the place just after the last character. */
export interface Stretch extends Position {
  readonly endLine: number;
  readonly endColumn: number;
}

export interface FileFinding extends Pick<Finding, 'rule' | 'severity' | 'message' | 'fixes'>, Stretch {
  readonly pointer: string;
  readonly toolName?: string;
  /** As the checker found it. Absent for what a reader reports. */
  readonly problem?: FileProblem;
  /** Set when the part at fault is imported from another file. The finding itself then stands at its tool. */
  readonly writtenAt?: Stretch & { readonly path: string };
}

export interface FileReport {
  readonly path: string;
  /** Absent for a file in which no tool could be read. */
  readonly file?: ToolFile;
  readonly requests: readonly RequestToCheck[];
  /** In the order of the file. */
  readonly findings: readonly FileFinding[];
}

/** Most files have no examples, and then neither Ajv nor a thread is ever loaded. */
const checkInput: CheckInput = async (schema, input) => (await import('../input-checker')).checkInput(schema, input);

export const isFixable = (finding: FileFinding): boolean => safeFixOf(finding) !== undefined;

/** One report for each file that has tools, or a declaration that was not understood. */
export async function reportOn({ files, missed, show }: PathReading, chosen: Chosen): Promise<FileReport[]> {
  const checked = new Map((await checkFiles(files, chosen, checkInput)).map((each) => [each.file.path, each]));
  const gaps = groupBy(missed, ({ place }) => place.file);
  return [...new Set([...checked.keys(), ...gaps.keys()])].sort().map((path) => {
    const own = checked.get(path);
    const unread = [
      ...(gaps.get(path) ?? []).map(missedFinding),
      ...(own?.file.source ? unreadIn(own.file.source, own.file.losses) : []),
    ];
    const findings = [
      ...unread.flatMap((finding) => atItsLevel(finding, chosen)),
      ...(own ? findingsIn(own, show) : []),
    ];
    findings.sort((a, b) => a.line - b.line || a.column - b.column);
    return { path: show(path), file: own?.file, requests: own?.requests ?? [], findings };
  });
}

function findingsIn({ file: { source }, problems }: CheckedFile, show: Show): FileFinding[] {
  const findings: FileFinding[] = [];
  // The requests of a log share their tools.
  const seen = new Set<string>();
  for (const problem of problems) {
    const place = source ? placeInData(problem, source) : placeInCode(problem, show);
    const { rule, severity, message, fixes, tool } = problem;
    const key = `${place?.pointer} ${rule} ${message}`;
    if (!place || seen.has(key)) continue;
    seen.add(key);
    findings.push({
      rule,
      severity,
      message,
      fixes,
      problem,
      toolName: asString(valueAt(tool?.definition, ['name'])),
      ...place,
    });
  }
  return findings;
}

/** For what a reader found, which the checker has not seen. */
function atItsLevel(finding: FileFinding, chosen: Chosen): FileFinding | [] {
  const { rule, severity, toolName = '' } = finding;
  const level =
    severity === 'error' ? severity : (levelsOfTool(chosen, toolName)[rule] ?? chosen.rules?.[rule] ?? severity);
  return level === 'off' ? [] : { ...finding, severity: level };
}

function missedFinding({ place, reason }: Gap): FileFinding {
  return { rule: UNREAD.id, severity: UNREAD.severity, message: reason, fixes: [], pointer: '', ...stretchOf(place) };
}

/** What the syntax could not read, and what the format left out. */
function unreadIn(source: Source, losses: readonly ReadingLoss[]): FileFinding[] {
  const inSyntax = source.unread.map(({ path = [], reason, isSuspicion, ...span }) => {
    const { id, severity } = isSuspicion ? UNREAD : JSON_SYNTAX;
    return { rule: id, severity, message: reason, fixes: [], ...placeOf(source, path, span) };
  });
  const inFormat = losses
    .filter(({ isOmission }) => isOmission)
    .map(({ path, message, tool }) => {
      const place = placeOf(source, existingPart(source.value, path));
      return { rule: UNREAD.id, severity: UNREAD.severity, message, fixes: [], toolName: tool, ...place };
    });
  return [...inSyntax, ...inFormat];
}

type Placed = Pick<FileFinding, 'pointer' | 'writtenAt' | keyof Stretch>;

/** Nothing for a problem with a value that was misread, since it may be false. */
function placeInData({ severity, tool, request, path: own }: FileProblem, source: Source): Placed | undefined {
  const subject = tool ?? request.body;
  const list = !tool && own[0] === 'tools' ? listOf(request.tools) : undefined;
  // A finding about something missing points at the place that lacks it.
  const path = existingPart(source.value, list ?? (subject ? sourcePath(source, subject, own) : []));
  const isMisread = source.unread.some((part) => part.path && startsWith(path, part.path));
  return severity !== 'error' && isMisread ? undefined : placeOf(source, path);
}

/** The pointer leads into the list of the file's tools. */
function placeInCode({ rule, message, tool, path }: FileProblem, show: Show): Placed {
  if (!tool?.declared) return { pointer: '', line: 1, column: 1, endLine: 1, endColumn: 1 };
  const { declared, origin } = tool;
  const isThisGap = ({ pointer, reason }: (typeof declared.unread)[number]): boolean =>
    reason === message && pointer === toPointer(path);
  const gap = rule === UNREAD.id ? declared.unread.find(isThisGap) : undefined;
  const place = gap?.place ?? declared.placeOf(path);
  const pointer = toPointer([
    ...origin.path,
    ...(gap ? path : existingPart({ ...declared.extras, ...declared.definition }, path)),
  ]);
  if (place.file === declared.place.file) return { pointer, ...stretchOf(place) };
  return { pointer, ...stretchOf(declared.place), writtenAt: { path: show(place.file), ...stretchOf(place) } };
}

const stretchOf = ({ line, column, endLine, endColumn }: Place): Stretch => ({ line, column, endLine, endColumn });

function placeOf(source: Source, path: Path, { start, end }: Span = source.spanOf(path)): Placed {
  const { line, column } = source.positionAt(start);
  const last = source.positionAt(end);
  return { pointer: toPointer(path), line, column, endLine: last.line, endColumn: last.column };
}

/** The list that holds the tools, wherever the format keeps it. */
function listOf([first]: readonly Located[]): Path | undefined {
  const path = first?.origin.path;
  const index = path?.findLastIndex((key) => typeof key === 'number') ?? 0;
  return path?.slice(0, Math.max(0, index));
}

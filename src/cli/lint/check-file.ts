import { asString, existingPart, type Path, startsWith, toPointer, valueAt } from '../../core/document/json';
import type { Position } from '../../core/document/locate';
import type { Span } from '../../core/document/written';
import { sourcePath } from '../../core/formats/origin';
import { type Chosen, type RequestToCheck, requestsToCheck } from '../../core/formats/subjects';
import type { Source } from '../../core/formats/text/source';
import type { Imported, Located } from '../../core/formats/types';
import { JSON_SYNTAX, UNREAD } from '../../core/lint/catalogue';
import { check } from '../../core/lint/check';
import { safeFixOf } from '../../core/lint/fix-all';
import type { Problem } from '../../core/lint/report';
import type { Finding } from '../../core/lint/rule';
import type { CheckInput } from '../../core/schema/check-input';

/** Lines and columns count from one, and the end is the place just after the last character. */
interface Place extends Position {
  readonly pointer: string;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface FileFinding extends Pick<Finding, 'rule' | 'severity' | 'message' | 'fixes'>, Place {
  readonly toolName?: string;
}

export interface FileReport {
  readonly path: string;
  readonly requests: readonly RequestToCheck[];
  /** In the order of the file. */
  readonly findings: readonly FileFinding[];
}

/** Most files have no examples, and then neither Ajv nor a thread is ever loaded. */
const checkInput: CheckInput = async (schema, input) => (await import('../input-checker')).checkInput(schema, input);

export const isFixable = (finding: FileFinding): boolean => safeFixOf(finding) !== undefined;

export async function checkFile(path: string, imported: Imported, chosen: Chosen): Promise<FileReport> {
  const requests = requestsToCheck(imported, chosen);
  const findings = unreadIn(imported);
  // The requests of a log share their tools.
  const seen = new Set<string>();
  for (const request of requests) {
    for (const problem of await check(request.subjects, request.target, checkInput)) {
      const finding = placed(problem, request, imported.source);
      const key = `${finding?.pointer} ${problem.rule} ${problem.message}`;
      if (finding && !seen.has(key)) findings.push(finding);
      seen.add(key);
    }
  }
  findings.sort((a, b) => a.line - b.line || a.column - b.column);
  return { path, requests, findings };
}

/** What the syntax could not read, and what the format left out. */
function unreadIn({ source, losses }: Imported): FileFinding[] {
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

/** Nothing for a problem with a value that was misread, since it may be false. */
function placed(problem: Problem, { tools, body }: RequestToCheck, source: Source): FileFinding | undefined {
  const { rule, severity, message, fixes } = problem;
  const tool = tools[Number(problem.toolId)];
  const subject = tool ?? body;
  const list = !tool && problem.path[0] === 'tools' ? listOf(tools) : undefined;
  // A finding about something missing points at the place that lacks it.
  const path = existingPart(source.value, list ?? (subject ? sourcePath(source, subject, problem.path) : []));
  if (severity !== 'error' && source.unread.some((part) => part.path && startsWith(path, part.path))) return undefined;
  const toolName = asString(valueAt(tool?.definition, ['name']));
  return { rule, severity, message, fixes, toolName, ...placeOf(source, path) };
}

function placeOf(source: Source, path: Path, { start, end }: Span = source.spanOf(path)): Place {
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

import { betasFor } from '../../core/claude/betas';
import { DEFAULT_MODEL } from '../../core/claude/models';
import {
  asObject,
  asString,
  existingPart,
  type JsonObject,
  type Path,
  toPointer,
  valueAt,
} from '../../core/document/json';
import type { Position } from '../../core/document/locate';
import { sourcePath } from '../../core/formats/origin';
import type { Imported, ImportedTool, Located, ReadRequest } from '../../core/formats/types';
import { check } from '../../core/lint/check';
import type { Finding } from '../../core/lint/rule';
import { subjectOf, switchedOff } from '../../core/lint/target';
import type { CheckInput } from '../../core/schema/check-input';

export interface FileFinding extends Pick<Finding, 'rule' | 'severity' | 'message' | 'fixes'>, Position {
  readonly pointer: string;
  /** The tool or the request that the paths of the fixes start at. */
  readonly subject?: Located;
  readonly toolName?: string;
}

export interface CheckedRequest {
  /** In Claude's shape, with its tools. */
  readonly body: JsonObject;
  readonly model: string;
  readonly tools: readonly ImportedTool[];
  readonly settings?: ReadRequest['body'];
}

export interface FileReport {
  readonly path: string;
  readonly imported: Imported;
  readonly requests: readonly CheckedRequest[];
  /** In the order of the file. */
  readonly findings: readonly FileFinding[];
}

/** Most files have no examples, and then neither Ajv nor a thread is ever loaded. */
const checkInput: CheckInput = async (schema, input) => (await import('../input-checker')).checkInput(schema, input);

export async function checkFile(path: string, imported: Imported, model?: string): Promise<FileReport> {
  const requests = imported.requests.map((part) => toRequest(part, imported, model));
  const findings: FileFinding[] = [];
  for (const request of requests) {
    const subjects = request.tools.map(({ definition, entry }, index) => ({
      ...(entry ? subjectOf(entry) : { definition }),
      id: String(index),
    }));
    const levels = switchedOff(imported.workspace?.mutedRules ?? []);
    for (const problem of await check(subjects, { model: request.model, request: request.body, levels }, checkInput)) {
      findings.push(placed(problem, request.tools[Number(problem.toolId)], request, imported));
    }
  }
  findings.sort((a, b) => a.line - b.line || a.column - b.column);
  return { path, imported, requests, findings };
}

function toRequest(
  { tools, body: settings }: ReadRequest,
  { workspace }: Imported,
  chosenModel?: string,
): CheckedRequest {
  const given: JsonObject = {
    ...asObject(settings?.definition),
    ...(chosenModel && { model: chosenModel }),
    ...(tools.length > 0 && { tools: tools.map((tool) => tool.definition) }),
  };
  // The page adds the beta headers that a workspace's tools need.
  const body = workspace ? { ...given, betas: betasFor(given) } : given;
  return { body, model: asString(body.model) ?? DEFAULT_MODEL, tools, settings };
}

function placed(
  finding: Finding,
  tool: ImportedTool | undefined,
  request: CheckedRequest,
  { source }: Imported,
): FileFinding {
  const { rule, severity, message, fixes } = finding;
  const subject = tool ?? request.settings;
  const list = !tool && finding.path[0] === 'tools' ? listOf(request.tools) : undefined;
  // A finding about something missing points at the place that lacks it.
  const path = existingPart(source.value, list ?? (subject ? sourcePath(source, subject, finding.path) : []));
  const { line, column } = source.positionOf(path);
  const toolName = asString(valueAt(tool?.definition, ['name']));
  return { rule, severity, pointer: toPointer(path), line, column, message, fixes, subject, toolName };
}

/** The list that holds the tools, wherever the format keeps it. */
function listOf([first]: readonly Located[]): Path | undefined {
  const path = first?.origin.path;
  return path?.slice(
    0,
    Math.max(
      0,
      path.findLastIndex((key) => typeof key === 'number'),
    ),
  );
}

import { CODE_WRITERS } from '../../core/codegen';
import { WRITERS } from '../../core/codegen/writers';
import { exportErrors } from '../../core/formats/export-errors';
import { describeLosses } from '../../core/formats/losses';
import type { Writer } from '../../core/formats/types';
import { DATA_WRITERS, exportTools, writesRequest } from '../../core/formats/write';
import type { Problem } from '../../core/lint/report';
import { subjectOf } from '../../core/lint/target';
import { workspaceFileName, writeWorkspaceFile } from '../../core/workspace/file';
import { definitionOf, labelOf } from '../../core/workspace/tools';
import type { RequestSettings, ToolEntry, Workspace } from '../../core/workspace/workspace';

export const WORKSPACE_FORMAT = {
  id: 'workspace',
  label: 'Workspace file',
  summary: 'Every tool, on or off, with its drafts, settings and eval cases. Import opens it again with nothing lost.',
} as const;

export const FORMAT_GROUPS: readonly { title: string; formats: readonly Pick<Writer, 'id' | 'label'>[] }[] = [
  { title: 'Data', formats: DATA_WRITERS },
  { title: 'Code', formats: CODE_WRITERS },
  { title: 'Backup', formats: [WORKSPACE_FORMAT] },
];

export interface ExportFile {
  readonly name: string;
  readonly language: Writer['language'];
  readonly text: string;
  readonly lineCount: number;
  readonly losses: readonly string[];
}

export interface ExportOrder {
  readonly formatId: string;
  readonly workspace: Workspace;
  /** None of them is broken. */
  readonly tools: readonly ToolEntry[];
  readonly single: boolean;
}

export type ExportError = Pick<Problem, 'toolId' | 'path' | 'message'>;

export interface ExportResult {
  readonly file: ExportFile;
  /** What the Claude API would reject in it, examples aside. */
  readonly errors: readonly ExportError[];
}

export const countLines = (text: string): number => text.split('\n').length - 1;

export function runExport({ formatId, workspace, tools, single }: ExportOrder): ExportResult {
  const writer = WRITERS.find(({ id }) => id === formatId);
  const file = writer
    ? toolsFile(writer, workspace, tools, single)
    : ({
        name: workspaceFileName(workspace),
        language: 'json',
        text: writeWorkspaceFile(workspace),
        losses: [],
      } as const);
  // One tool may leave without the others, or while it is switched off.
  const subjects = tools.map((tool) => subjectOf(tool.enabled ? tool : { ...tool, enabled: true }));
  const problems = writer ? exportErrors(writer, subjects, settingsFor(workspace, tools, single)) : [];
  const errors = problems.map(({ toolId, path, message }) => ({ toolId, path, message }));
  return { file: { ...file, lineCount: countLines(file.text) }, errors };
}

/** A request that forces a tool which it does not hold would be refused. */
function settingsFor({ settings }: Workspace, tools: readonly ToolEntry[], single: boolean): RequestSettings {
  const forcesAnother =
    single && settings.toolChoice === 'tool' && !tools.some((tool) => labelOf(tool) === settings.forcedTool);
  return forcesAnother ? { ...settings, toolChoice: 'auto' } : settings;
}

function toolsFile(
  writer: Writer,
  workspace: Workspace,
  tools: readonly ToolEntry[],
  single: boolean,
): Omit<ExportFile, 'lineCount'> {
  const settings = settingsFor(workspace, tools, single);
  const prompt = workspace.prompt.trim() ? workspace.prompt : (workspace.suggestedPrompts[0] ?? '');
  const written = tools.map((tool) => ({ ...tool, definition: definitionOf(tool) ?? {} }));
  const { text, losses } = exportTools(writer, written, { settings, prompt, single });
  const relaxed =
    settings !== workspace.settings && writesRequest(writer)
      ? ['tool_choice is auto, because the playground forces another tool.']
      : [];
  return { name: writer.fileName, language: writer.language, text, losses: [...relaxed, ...describeLosses(losses)] };
}

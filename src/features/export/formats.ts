import { CODE_WRITERS } from '../../core/codegen';
import { describeLosses } from '../../core/formats/losses';
import type { Writer } from '../../core/formats/types';
import { DATA_WRITERS, exportTools, writesRequest } from '../../core/formats/write';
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
  readonly losses: readonly string[];
}

export function workspaceFile(workspace: Workspace): ExportFile {
  return { name: workspaceFileName(workspace), language: 'json', text: writeWorkspaceFile(workspace), losses: [] };
}

/** A request that forces a tool which it does not hold would be refused. */
export function settingsFor({ settings }: Workspace, tools: readonly ToolEntry[], single: boolean): RequestSettings {
  const forcesAnother =
    single && settings.toolChoice === 'tool' && !tools.some((tool) => labelOf(tool) === settings.forcedTool);
  return forcesAnother ? { ...settings, toolChoice: 'auto' } : settings;
}

export function toolsFile(
  writer: Writer,
  workspace: Workspace,
  tools: readonly ToolEntry[],
  single: boolean,
): ExportFile {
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

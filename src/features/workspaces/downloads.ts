import { type JsonObject } from '../../core/document/json';
import { printJson } from '../../core/document/print';
import { workspaceFileName, writeWorkspaceFile } from '../../core/workspace/file';
import type { Workspace } from '../../core/workspace/workspace';
import type { UnreadableWorkspace } from '../../store/saving/saver';
import { download } from '../../ui/download';

export function downloadWorkspace(workspace: Workspace): void {
  download(workspaceFileName(workspace), writeWorkspaceFile(workspace));
}

/** The records exactly as they are in storage, to be mended by hand or kept for a newer Toolwright. */
export function downloadRecords({ workspace, records }: UnreadableWorkspace): void {
  const fileName = workspaceFileName({ name: `${workspace.name} records` });
  download(fileName, printJson(Object.fromEntries(records) as JsonObject));
}

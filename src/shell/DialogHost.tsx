import type { ComponentType, ReactNode } from 'react';
import { useActions, useAppState } from '../store/hooks';
import type { DialogProps } from '../store/state';
import { Dialog } from '../ui/Dialog';
import { lazy } from '../ui/lazy';

function FailureDialog({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Dialog title={title} onClose={useActions().closeDialog}>
      {children}
    </Dialog>
  );
}

function dialog<Props extends object>(name: string, load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  return lazy(name, load, { frame: (content) => <FailureDialog title={name}>{content}</FailureDialog> });
}

const DIALOGS: { readonly [Kind in keyof DialogProps]: ComponentType<DialogProps[Kind]> } = {
  'api-error': dialog(
    'The error finder',
    async () => (await import('../features/problems/ApiErrorDialog')).ApiErrorDialog,
  ),
  builtins: dialog(
    'The tool picker',
    async () => (await import('../features/tool-list/BuiltinsDialog')).BuiltinsDialog,
  ),
  changes: dialog('What changed', async () => (await import('../features/changes/ChangesDialog')).ChangesDialog),
  call: dialog('The call', async () => (await import('../features/live/CallDialog')).CallDialog),
  compare: dialog('The comparison', async () => (await import('../features/compare/CompareDialog')).CompareDialog),
  connection: dialog(
    'The connection form',
    async () => (await import('../features/connection/ConnectionDialog')).ConnectionDialog,
  ),
  deleted: dialog('Recently deleted', async () => (await import('../features/workspaces/DeletedDialog')).DeletedDialog),
  draft: dialog('Draft a tool', async () => (await import('../features/assist/DraftDialog')).DraftDialog),
  export: dialog('Export', async () => (await import('../features/export/ExportDialog')).ExportDialog),
  import: dialog('Import', async () => (await import('../features/import/ImportDialog')).ImportDialog),
  improve: dialog(
    'Improve with Claude',
    async () => (await import('../features/assist/improve/ImproveDialog')).ImproveDialog,
  ),
  'make-strict': dialog(
    'Make strict',
    async () => (await import('../features/problems/MakeStrictDialog')).MakeStrictDialog,
  ),
  'new-workspace': dialog(
    'New workspace',
    async () => (await import('../features/workspaces/NameDialog')).NewWorkspaceDialog,
  ),
  'rename-workspace': dialog('Rename', async () => (await import('../features/workspaces/NameDialog')).RenameDialog),
  'open-project': dialog('Open a project', async () => (await import('../features/project/OpenDialog')).OpenDialog),
  'project-gaps': dialog('What was not read', async () => (await import('../features/project/GapsDialog')).GapsDialog),
  'save-to-files': dialog('Save to files', async () => (await import('../features/project/SaveDialog')).SaveDialog),
  palette: dialog('The command palette', async () => (await import('../features/palette/Palette')).Palette),
  rules: dialog('The rule help', async () => (await import('../features/problems/RulesDialog')).RulesDialog),
  server: dialog('The MCP server', async () => (await import('../features/live/ServerDialog')).ServerDialog),
  share: dialog('Sharing', async () => (await import('../features/share/ShareDialog')).ShareDialog),
  shortcuts: dialog(
    'The list of shortcuts',
    async () => (await import('../features/palette/ShortcutsDialog')).ShortcutsDialog,
  ),
  'suggest-cases': dialog(
    'Suggest cases',
    async () => (await import('../features/assist/SuggestDialog')).SuggestDialog,
  ),
  'tool-search': dialog(
    'Tool search',
    async () => (await import('../features/tool-search/ToolSearchDialog')).ToolSearchDialog,
  ),
};

export function DialogHost(): ReactNode {
  const request = useAppState((state) => state.dialog);
  if (!request) return null;
  const { kind, ...props } = request;
  // The compiler cannot see that the component and the props come from the same kind.
  const Requested = DIALOGS[kind] as ComponentType<typeof props>;
  return <Requested {...props} />;
}

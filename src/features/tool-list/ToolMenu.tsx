import { ArrowDown, ArrowUp, Clipboard, CopyPlus, Download, Ellipsis, Link, ShieldCheck, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { isCustomTool } from '../../core/claude/tool-fields';
import { printJson } from '../../core/document/print';
import { definitionOf, labelOf } from '../../core/workspace/tools';
import { useActions, useAppState } from '../../store/hooks';
import { Menu, MenuItem, MenuSeparator } from '../../ui/Menu';

export function ToolMenu({ toolId }: { toolId: string }): ReactNode {
  return (
    <Menu variant="quiet" small icon={Ellipsis} aria-label="Tool actions" title="Tool actions" align="end">
      <Items toolId={toolId} />
    </Menu>
  );
}

function Items({ toolId }: { toolId: string }): ReactNode {
  const tools = useAppState((state) => state.workspace.tools);
  const { duplicateTool, deleteTools, moveTool, openDialog, notify } = useActions();
  const index = tools.findIndex(({ id }) => id === toolId);
  const tool = tools[index];
  if (!tool) return null;
  const definition = definitionOf(tool);
  const broken = !definition && 'Mend its JSON first';

  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(printJson(definition ?? {}));
      notify(`Copied ${labelOf(tool)}.`);
    } catch {
      notify('The browser refused to copy. Download the tool from Export instead.');
    }
  };

  return (
    <>
      <MenuItem icon={Clipboard} disabledBecause={broken} onSelect={() => void copy()}>
        Copy JSON
      </MenuItem>
      <MenuItem icon={Link} onSelect={() => openDialog({ kind: 'share', toolIds: [toolId] })}>
        Copy link…
      </MenuItem>
      <MenuItem icon={Download} disabledBecause={broken} onSelect={() => openDialog({ kind: 'export', toolId })}>
        Export this tool…
      </MenuItem>
      {definition && isCustomTool(definition) && (
        <MenuItem icon={ShieldCheck} onSelect={() => openDialog({ kind: 'make-strict', toolIds: [toolId] })}>
          Make strict…
        </MenuItem>
      )}
      <MenuSeparator />
      <MenuItem icon={CopyPlus} onSelect={() => duplicateTool(toolId)}>
        Duplicate
      </MenuItem>
      <MenuItem
        icon={ArrowUp}
        disabledBecause={index === 0 && 'It is first'}
        onSelect={() => moveTool(toolId, index - 1)}
      >
        Move up
      </MenuItem>
      <MenuItem
        icon={ArrowDown}
        disabledBecause={index === tools.length - 1 && 'It is last'}
        onSelect={() => moveTool(toolId, index + 1)}
      >
        Move down
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Trash2} onSelect={() => deleteTools([toolId])}>
        Delete
      </MenuItem>
    </>
  );
}

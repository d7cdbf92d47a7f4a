import {
  ArrowDownAZ,
  Blocks,
  Ellipsis,
  FileInput,
  Link,
  Plus,
  ShieldCheck,
  Sparkles,
  Square,
  SquareCheck,
  Trash2,
  Wrench,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useActions } from '../../store/hooks';
import { Menu, MenuItem, MenuSeparator } from '../../ui/Menu';
import styles from './ToolList.module.css';

export function NewToolMenu(): ReactNode {
  const { addTool, openDialog } = useActions();
  return (
    <Menu icon={Plus} label="New" aria-label="New tool" className={styles.add}>
      <MenuItem icon={Wrench} onSelect={() => addTool()}>
        Blank tool
      </MenuItem>
      <MenuItem icon={Blocks} onSelect={() => openDialog({ kind: 'builtins' })}>
        Anthropic-defined tool…
      </MenuItem>
      <MenuItem icon={Sparkles} onSelect={() => openDialog({ kind: 'draft' })}>
        Draft with Claude…
      </MenuItem>
      <MenuItem icon={FileInput} onSelect={() => openDialog({ kind: 'import' })}>
        From a file, text or MCP server…
      </MenuItem>
    </Menu>
  );
}

export function ListMenu({ shown, isFiltered }: { shown: readonly ToolEntry[]; isFiltered: boolean }): ReactNode {
  const { sortTools, setEnabled, deleteTools, openDialog } = useActions();
  const ids = (): string[] => shown.map((tool) => tool.id);
  const which = isFiltered ? 'these' : 'all';
  const empty = shown.length === 0 && 'No tool is listed';
  return (
    <Menu variant="quiet" small icon={Ellipsis} aria-label="List actions" title="List actions">
      <MenuItem icon={ArrowDownAZ} disabledBecause={empty} onSelect={() => sortTools(ids())}>
        Sort {isFiltered && 'these '}by name
      </MenuItem>
      <MenuItem icon={SquareCheck} disabledBecause={empty} onSelect={() => setEnabled(ids(), true)}>
        Switch {which} on
      </MenuItem>
      <MenuItem icon={Square} disabledBecause={empty} onSelect={() => setEnabled(ids(), false)}>
        Switch {which} off
      </MenuItem>
      <MenuItem
        icon={ShieldCheck}
        disabledBecause={empty}
        onSelect={() => openDialog({ kind: 'make-strict', toolIds: isFiltered ? ids() : undefined })}
      >
        Make {which} strict…
      </MenuItem>
      <MenuItem
        icon={Sparkles}
        disabledBecause={empty}
        onSelect={() => openDialog({ kind: 'improve', toolIds: ids() })}
      >
        Improve {which} with Claude…
      </MenuItem>
      <MenuItem icon={Link} disabledBecause={empty} onSelect={() => openDialog({ kind: 'share', toolIds: ids() })}>
        Copy link to {which}…
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Trash2} disabledBecause={empty} onSelect={() => deleteTools(ids())}>
        Delete {which}
      </MenuItem>
    </Menu>
  );
}

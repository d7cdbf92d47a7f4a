import {
  ArchiveRestore,
  Copy,
  Download,
  FolderOpen,
  GitCompareArrows,
  Lightbulb,
  Link,
  Pencil,
  Plus,
  Trash2,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf, plural } from '../../core/words';
import { useApp, useAppState } from '../../store/hooks';
import { usePersistence, useSavingState } from '../../store/persistence';
import { Menu, MenuItem, MenuSeparator } from '../../ui/Menu';
import styles from './workspaces.module.css';

export function WorkspaceMenu(): ReactNode {
  const name = useAppState(({ workspace }) => workspace.name);
  const { refresh } = usePersistence();

  return (
    <Menu
      variant="quiet"
      className={styles.menuButton}
      label={<span>{name}</span>}
      hasChevron
      aria-label={`Workspace: ${name}`}
      onClick={refresh}
    >
      <Items />
    </Menu>
  );
}

function Items(): ReactNode {
  const { actions } = useApp();
  const { open, addExample, duplicate, remove } = usePersistence();
  const workspace = useAppState((state) => state.workspace);
  const all = useSavingState((state) => state.workspaces);
  const kept = all.filter(({ deletedAt }) => deletedAt === undefined);
  const deletedCount = all.length - kept.length + workspace.deleted.length;
  const report = (error: unknown): void => actions.notify(`That could not be done: ${messageOf(error)}`);
  const download = async (): Promise<void> => (await import('./downloads')).downloadWorkspace(workspace);

  return (
    <>
      {kept.map(({ id, name, toolCount }) => (
        <MenuItem
          key={id}
          checked={id === workspace.id}
          detail={plural(id === workspace.id ? workspace.tools.length : toolCount, 'tool')}
          onSelect={() => id === workspace.id || open(id)}
        >
          {name}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={Plus} onSelect={() => actions.openDialog({ kind: 'new-workspace' })}>
        New workspace…
      </MenuItem>
      <MenuItem icon={Lightbulb} onSelect={addExample}>
        New from the example
      </MenuItem>
      <MenuItem icon={FolderOpen} onSelect={() => actions.openDialog({ kind: 'import' })}>
        Open a workspace file…
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={GitCompareArrows} onSelect={() => actions.openDialog({ kind: 'changes' })}>
        What changed…
      </MenuItem>
      <MenuItem icon={Pencil} onSelect={() => actions.openDialog({ kind: 'rename-workspace' })}>
        Rename…
      </MenuItem>
      <MenuItem icon={Copy} onSelect={duplicate}>
        Duplicate
      </MenuItem>
      <MenuItem icon={Download} onSelect={() => download().catch(report)}>
        Download as a file
      </MenuItem>
      <MenuItem icon={Link} onSelect={() => actions.openDialog({ kind: 'share' })}>
        Copy link…
      </MenuItem>
      <MenuItem icon={Trash2} onSelect={() => remove(workspace.id)}>
        Delete
      </MenuItem>
      {deletedCount > 0 && (
        <>
          <MenuSeparator />
          <MenuItem
            icon={ArchiveRestore}
            detail={deletedCount}
            onSelect={() => actions.openDialog({ kind: 'deleted' })}
          >
            Recently deleted…
          </MenuItem>
        </>
      )}
    </>
  );
}

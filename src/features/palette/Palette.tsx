import { Command } from 'cmdk';
import { type ReactNode, useState } from 'react';
import { labelOf } from '../../core/workspace/tools';
import type { App } from '../../store/app';
import { type Command as AppCommand, COMMANDS } from '../../store/commands';
import { useApp, useAppState } from '../../store/hooks';
import { Dialog } from '../../ui/Dialog';
import { Keys } from './Keys';
import styles from './palette.module.css';

const TOOLS_SHOWN = { browsing: 5, searching: 30 };

function workspaceCommands(app: App): AppCommand[] {
  const { state, open, add, duplicate } = app.persistence;
  const current = app.store.getState().workspace.id;
  const others = state.getState().workspaces.filter(({ id, deletedAt }) => id !== current && !deletedAt);
  return [
    { label: 'New workspace', run: () => add() },
    { label: 'Duplicate this workspace', run: () => duplicate() },
    ...others.map(({ id, name }) => ({ label: `Open the workspace ${name}`, run: () => void open(id) })),
  ];
}

export function Palette(): ReactNode {
  const app = useApp();
  const { closeDialog, reveal } = app.actions;
  const tools = useAppState((state) => state.workspace.tools);
  const hasTool = useAppState((state) => state.selectedId !== undefined);
  const [query, setQuery] = useState('');

  // Filtered here, since cmdk would need every one of thousands of tools in the page to filter them.
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (label: string): boolean => words.every((word) => label.toLowerCase().includes(word));
  const foundTools = tools
    .filter((tool) => matches(labelOf(tool)))
    .slice(0, query ? TOOLS_SHOWN.searching : TOOLS_SHOWN.browsing);
  const commands = [...COMMANDS, ...workspaceCommands(app)].filter(
    ({ label, needsTool, shortcut }) => matches(label) && (hasTool || !needsTool) && shortcut !== 'Mod+K',
  );

  return (
    <Dialog title="Search or run a command" onClose={closeDialog} flush>
      <Command label="Tool or command" shouldFilter={false} loop className={styles.palette}>
        <Command.Input
          data-autofocus
          placeholder="Type a tool's name or a command"
          value={query}
          onValueChange={setQuery}
        />
        <Command.List label="Matches" tabIndex={0}>
          <Command.Empty>Nothing matches. Try fewer words.</Command.Empty>
          {foundTools.length > 0 && (
            <Command.Group heading="Tools">
              {foundTools.map((tool) => (
                <Command.Item key={tool.id} value={tool.id} onSelect={() => reveal(tool.id, ['description'])}>
                  <code>{labelOf(tool)}</code>
                </Command.Item>
              ))}
            </Command.Group>
          )}
          {commands.length > 0 && (
            <Command.Group heading="Commands">
              {commands.map((command, index) => (
                <Command.Item
                  key={index}
                  value={`${index} ${command.label}`}
                  onSelect={() => {
                    closeDialog();
                    command.run(app);
                  }}
                >
                  {command.label}
                  {command.shortcut && <Keys shortcut={command.shortcut} />}
                </Command.Item>
              ))}
            </Command.Group>
          )}
        </Command.List>
      </Command>
    </Dialog>
  );
}

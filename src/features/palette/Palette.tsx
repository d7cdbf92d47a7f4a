import { Command } from 'cmdk';
import { type ReactNode, useState } from 'react';
import { labelOf } from '../../core/workspace/tools';
import { useApp, useAppState } from '../../store/hooks';
import { Dialog } from '../../ui/Dialog';
import { buttonsOnScreen, commandsOf, type Findable } from './commands';
import { Keys } from './Keys';
import styles from './palette.module.css';

const TOOLS_SHOWN = { aboveCommands: 6, alone: 30 };

export function Palette(): ReactNode {
  const app = useApp();
  const { closeDialog, reveal } = app.actions;
  const tools = useAppState((state) => state.workspace.tools);
  const hasTool = useAppState((state) => state.selectedId !== undefined);
  const [buttons] = useState(buttonsOnScreen);
  const [query, setQuery] = useState('');

  // Filtered here, since cmdk would need every one of thousands of tools in the page to filter them.
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = (label: string): boolean => words.every((word) => label.toLowerCase().includes(word));
  // A match in the label comes before one in the other words.
  const found = (all: readonly Findable[]): Findable[] =>
    all
      .filter(({ label, alsoKnownAs = '', needsTool }) => matches(`${label} ${alsoKnownAs}`) && (hasTool || !needsTool))
      .sort((a, b) => Number(matches(b.label)) - Number(matches(a.label)));
  const commands = found(commandsOf(app));
  const isNew = ({ label }: Findable): boolean => !commands.some((other) => other.label.startsWith(label));
  const groups = { Commands: commands, 'On this screen': query ? found(buttons).filter(isNew) : [] };
  const foundTools = tools
    .filter((tool) => matches(labelOf(tool)))
    .slice(0, commands.length > 0 ? TOOLS_SHOWN.aboveCommands : TOOLS_SHOWN.alone);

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
          {Object.entries(groups)
            .filter(([, members]) => members.length > 0)
            .map(([heading, members]) => (
              <Command.Group key={heading} heading={heading}>
                {members.map((command, index) => (
                  <Command.Item
                    key={index}
                    value={`${heading} ${index} ${command.label}`}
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
            ))}
        </Command.List>
      </Command>
    </Dialog>
  );
}

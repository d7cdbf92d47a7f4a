import type { App } from '../../store/app';
import { COMMANDS, type Command, onTool, opening } from '../../store/commands';

export interface Findable extends Command {
  /** Other words that people look for. */
  readonly alsoKnownAs?: string;
}

const OTHER_WORDS: Readonly<Record<string, string>> = {
  'New tool': 'add create blank write',
  'Import tools': 'open file paste upload load mcp server openapi project',
  'Export tools': 'save download copy code json',
  Undo: 'restore revert',
  'Delete this tool': 'remove',
  'Switch all tools on': 'enable',
  'Switch all tools off': 'disable',
  'Go to Evals': 'run tests cases results compare restore',
  'Go to Overview': 'budget first savings table tokens cost count cache breakpoint defer relax',
  'Browse the rules': 'mute lint switch off',
  'Change the connection': 'api key dry run server connect',
};

const indexOf = ({ store }: App, id: string): number =>
  store.getState().workspace.tools.findIndex((tool) => tool.id === id);

async function fix(app: App, toolId?: string): Promise<void> {
  const { fixAllIn } = await import('../../store/problems/fixing');
  const byTool = app.store.getState().report?.byTool;
  if (!byTool) return app.actions.notify('The tools are still being checked.');
  await fixAllIn(app, toolId ? (byTool.get(toolId) ?? []) : [...byTool.values()].flat());
}

const TOOL_COMMANDS: readonly Findable[] = [
  onTool('Rename this tool', ({ actions }, id) => actions.reveal(id, ['name'])),
  { label: 'Fix all problems that are safe to fix', run: (app) => void fix(app) },
  onTool("Fix this tool's problems", (app, id) => void fix(app, id)),
  onTool('Move this tool up', (app, id) => app.actions.moveTool(id, indexOf(app, id) - 1)),
  onTool('Move this tool down', (app, id) => app.actions.moveTool(id, indexOf(app, id) + 1)),
  { ...onTool('Switch this tool on', ({ actions }, id) => actions.setEnabled([id], true)), alsoKnownAs: 'enable' },
  { ...onTool('Switch this tool off', ({ actions }, id) => actions.setEnabled([id], false)), alsoKnownAs: 'disable' },
  {
    label: 'Delete all tools',
    alsoKnownAs: 'remove clear',
    needsTool: true,
    run: ({ store, actions }) => actions.deleteTools(store.getState().workspace.tools.map(({ id }) => id)),
  },
  {
    label: 'Go to the playground',
    alsoKnownAs: 'try send system prompt conversation settings',
    run: ({ actions }) => actions.showPane('playground'),
  },
];

function workspaceCommands({ persistence, store }: App): Findable[] {
  const { state, open, addExample, duplicate, remove } = persistence;
  const current = store.getState().workspace.id;
  const others = state.getState().workspaces.filter(({ id, deletedAt }) => id !== current && !deletedAt);
  return [
    { label: 'New workspace', run: () => persistence.add() },
    { label: 'New workspace from the example', run: addExample },
    opening('Rename this workspace', { kind: 'rename-workspace' }),
    { label: 'Duplicate this workspace', run: () => duplicate() },
    { label: 'Delete this workspace', alsoKnownAs: 'remove', run: () => void remove(current) },
    { ...opening('Restore from Recently deleted', { kind: 'deleted' }), alsoKnownAs: 'tool workspace trash erase' },
    ...others.map(({ id, name }) => ({ label: `Open the workspace ${name}`, run: () => void open(id) })),
  ];
}

export function commandsOf(app: App): Findable[] {
  const withShortcuts = COMMANDS.filter(({ shortcut }) => shortcut !== 'Mod+K');
  return [
    ...withShortcuts.map((command) => ({ ...command, alsoKnownAs: OTHER_WORDS[command.label] })),
    ...TOOL_COMMANDS,
    ...workspaceCommands(app),
  ];
}

/** What a menu holds, by the start of its button's name, where no command does the same. */
const MENU_WORDS: Readonly<Record<string, string>> = {
  Model: 'choose change',
  Workspace: 'download save backup file',
  'Tool actions': 'copy json',
};

/** The page's own buttons, so that no action goes unfound for want of a command. Those of a list's rows are left out. */
export function buttonsOnScreen(): Findable[] {
  const buttons = document.querySelectorAll<HTMLElement>(
    ':is(header, main) button:not([aria-disabled], li *, dialog *)',
  );
  const byLabel = new Map(
    [...buttons]
      .filter((button) => button.checkVisibility())
      .map((button) => [(button.ariaLabel ?? button.textContent).trim(), button]),
  );
  return [...byLabel]
    .filter(([label]) => label && !label.startsWith('Search or run'))
    .map(([label, button]) => ({
      label,
      alsoKnownAs: MENU_WORDS[label.split(':')[0] ?? ''],
      // The page is inert until the palette has closed.
      run: () =>
        requestAnimationFrame(() => {
          button.focus();
          button.click();
        }),
    }));
}

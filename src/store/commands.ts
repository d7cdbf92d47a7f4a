import { SEVERITIES } from '../core/lint/report';
import type { App } from './app';
import type { DialogRequest } from './state';

export interface Command {
  readonly label: string;
  /** Keys joined by +, where Mod is Ctrl or ⌘. A single key works only outside text fields. */
  readonly shortcut?: string;
  /** Whether it acts on the selected tool. */
  readonly needsTool?: true;
  run(app: App): void;
}

export const opening = (label: string, dialog: DialogRequest, shortcut?: string): Command => ({
  label,
  shortcut,
  run: ({ actions }) => actions.openDialog(dialog),
});

export const onTool = (label: string, run: (app: App, toolId: string) => void, shortcut?: string): Command => ({
  label,
  shortcut,
  needsTool: true,
  run(app) {
    const { selectedId } = app.store.getState();
    if (selectedId) run(app, selectedId);
  },
});

const allIds = ({ store }: App): string[] => store.getState().workspace.tools.map((tool) => tool.id);

function selectNeighbour(app: App, toolId: string, step: number): void {
  const ids = allIds(app);
  app.actions.select(ids[ids.indexOf(toolId) + step] ?? toolId);
}

/** Goes through the problems of the worst level that there is, tool by tool. */
function nextProblem(app: App): void {
  const { report, reveal } = app.store.getState();
  const all = allIds(app).flatMap((id) => report?.byTool.get(id) ?? []);
  const worst =
    SEVERITIES.map((level) => all.filter(({ severity }) => severity === level)).find((some) => some.length > 0) ?? [];
  const current = worst.findLastIndex(({ toolId, path }) => toolId === reveal?.toolId && path === reveal?.path);
  const next = worst[(current + 1) % worst.length];
  if (next?.toolId) app.actions.reveal(next.toolId, next.path, next.range);
  else app.actions.notify(report ? 'No tool has a problem.' : 'The tools are still being checked.');
}

/** The palette, the list of shortcuts and the key handler all read this. */
export const COMMANDS: readonly Command[] = [
  opening('Search or run a command', { kind: 'palette' }, 'Mod+K'),
  { label: 'New tool', shortcut: 'Alt+N', run: ({ actions }) => actions.addTool() },
  opening('Add an Anthropic-defined tool', { kind: 'builtins' }),
  opening('Draft a tool with Claude', { kind: 'draft' }),
  opening('Suggest eval cases with Claude', { kind: 'suggest-cases' }),
  opening('Import tools', { kind: 'import' }, 'Mod+O'),
  opening('Copy link to share tools', { kind: 'share' }),
  opening('Open a project or server', { kind: 'open-project' }),
  opening('Export tools', { kind: 'export' }),
  {
    label: 'Save to the project’s files, or else export',
    shortcut: 'Mod+S',
    run: ({ store, actions }) =>
      actions.openDialog({ kind: store.getState().workspace.project ? 'save-to-files' : 'export' }),
  },
  { label: 'Undo', shortcut: 'Mod+Z', run: ({ actions }) => actions.undo() },
  { label: 'Redo', shortcut: 'Mod+Shift+Z', run: ({ actions }) => actions.redo() },
  { label: 'Go to the next problem', shortcut: 'F8', run: nextProblem },
  onTool('Go to the next tool', (app, id) => selectNeighbour(app, id, 1), 'Alt+J'),
  onTool('Go to the previous tool', (app, id) => selectNeighbour(app, id, -1), 'Alt+K'),
  onTool('Add a parameter', ({ actions }, id) => actions.addParameter(id), 'Alt+P'),
  onTool('Duplicate this tool', ({ actions }, id) => actions.duplicateTool(id)),
  onTool('Delete this tool', ({ actions }, id) => actions.deleteTools([id])),
  onTool('Export this tool', ({ actions }, toolId) => actions.openDialog({ kind: 'export', toolId })),
  onTool('Improve this description with Claude', ({ actions }, toolId) =>
    actions.openDialog({ kind: 'improve', toolIds: [toolId] }),
  ),
  {
    label: 'Improve many descriptions with Claude',
    run: (app) => app.actions.openDialog({ kind: 'improve', toolIds: allIds(app) }),
  },
  onTool('Make this tool strict', ({ actions }, id) => actions.openDialog({ kind: 'make-strict', toolIds: [id] })),
  opening('Make all tools strict', { kind: 'make-strict' }),
  { label: 'Sort tools by name', run: ({ actions }) => actions.sortTools() },
  { label: 'Switch all tools on', run: (app) => app.actions.setEnabled(allIds(app), true) },
  { label: 'Switch all tools off', run: (app) => app.actions.setEnabled(allIds(app), false) },
  { label: 'Go to Design', shortcut: 'Alt+1', run: ({ actions }) => actions.showView('design') },
  { label: 'Go to Evals', shortcut: 'Alt+2', run: ({ actions }) => actions.showView('evals') },
  { label: 'Go to Overview', shortcut: 'Alt+3', run: ({ actions }) => actions.showView('budget') },
  { label: 'Show the form only', run: ({ actions }) => actions.setEditorMode('form') },
  { label: 'Show the JSON only', run: ({ actions }) => actions.setEditorMode('json') },
  { label: 'Show the form and the JSON', run: ({ actions }) => actions.setEditorMode('both') },
  { label: 'Show or hide the tool list', run: ({ actions }) => actions.togglePane('tools') },
  { label: 'Show or hide Problems', run: ({ actions }) => actions.togglePane('problems') },
  { label: 'Show or hide the playground', run: ({ actions }) => actions.togglePane('playground') },
  opening('Show what changed (diff)', { kind: 'changes' }),
  opening('Try tool search', { kind: 'tool-search' }),
  opening('Find the cause of an API error', { kind: 'api-error' }),
  opening('Browse the rules', { kind: 'rules' }),
  opening('Change the connection', { kind: 'connection' }),
  opening('Keyboard shortcuts', { kind: 'shortcuts' }, '?'),
];

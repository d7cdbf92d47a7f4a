import type { StoreApi } from 'zustand/vanilla';
import { EditError } from '../core/document/edit';
import type { JsonObject } from '../core/document/json';
import { type Operation, set } from '../core/document/operations';
import { printJson } from '../core/document/print';
import type { Fix } from '../core/lint/rule';
import { plural, uniqueName } from '../core/words';
import { definitionOf, labelOf, withOperations } from '../core/workspace/tools';
import { newId, newTool, type ToolEntry } from '../core/workspace/workspace';
import { followRenames, RenameTrail } from './follow-renames';
import type { ScreenActions } from './screen-actions';
import type { AppState } from './state';
import type { ChangeOptions, WorkspaceActions } from './workspace-actions';

export interface EditOptions extends ChangeOptions {
  readonly label?: string;
}

export interface ToolActions {
  /** Applies operations to a tool's text, all or none. */
  editTool: (id: string, operations: readonly Operation[], options?: EditOptions) => void;
  setToolText: (id: string, text: string, options?: EditOptions) => void;
  applyFix: (id: string, fix: Fix) => void;
  /** Changes what is kept about a tool outside its definition. */
  updateTool: (id: string, patch: Partial<Pick<ToolEntry, 'mocks' | 'mutedRules'>>, options?: EditOptions) => void;
  setEnabled: (ids: readonly string[], enabled: boolean) => void;
  /** Adds a tool at the end and goes to it. Without a definition, a blank one. */
  addTool: (definition?: JsonObject) => void;
  duplicateTool: (id: string) => void;
  deleteTools: (ids: readonly string[]) => void;
  moveTool: (id: string, to: number) => void;
  sortTools: () => void;
}

export function toolActions(
  { getState }: StoreApi<AppState>,
  { change }: WorkspaceActions,
  screen: ScreenActions,
): ToolActions {
  const renames = new RenameTrail();
  const tools = (): readonly ToolEntry[] => getState().workspace.tools;
  const indexOf = (id: string): number => tools().findIndex((tool) => tool.id === id);
  const freeName = (name: string): string =>
    uniqueName(name, (candidate) => tools().some((tool) => labelOf(tool) === candidate));

  function setTools(label: string, next: readonly ToolEntry[], options?: ChangeOptions): void {
    change(label, (workspace) => ({ ...workspace, tools: next }), options);
  }

  function replaceTool(
    id: string,
    update: (tool: ToolEntry) => ToolEntry,
    options: EditOptions = {},
    operations: readonly Operation[] = [],
  ): void {
    const index = indexOf(id);
    const before = tools()[index];
    const after = before && update(before);
    if (!before || !after || after === before) return;
    change(
      options.label ?? `Edit ${labelOf(before)}`,
      (workspace) =>
        followRenames({ ...workspace, tools: workspace.tools.with(index, after) }, before, after, operations, renames),
      { ...options, coalesce: options.coalesce && `${id} ${options.coalesce}` },
    );
  }

  function editTool(id: string, operations: readonly Operation[], options?: EditOptions): void {
    try {
      replaceTool(id, (tool) => withOperations(tool, operations), options, operations);
    } catch (error) {
      if (!(error instanceof EditError)) throw error;
      screen.notify(`Nothing was changed. ${error.message}`);
    }
  }

  return {
    editTool,
    setToolText: (id, text, options) =>
      replaceTool(id, (tool) => (tool.text === text ? tool : { ...tool, text }), options),
    applyFix: (id, fix) => editTool(id, fix.operations, { label: fix.label }),
    updateTool: (id, patch, options) => replaceTool(id, (tool) => ({ ...tool, ...patch }), options),

    setEnabled(ids, enabled) {
      const chosen = new Set(ids);
      const next = tools().map((tool) =>
        chosen.has(tool.id) && tool.enabled !== enabled ? { ...tool, enabled } : tool,
      );
      setTools(`Switch ${enabled ? 'on' : 'off'} ${plural(ids.length, 'tool')}`, next);
    },

    addTool(definition) {
      const blank = { name: freeName('new_tool'), description: '', input_schema: { type: 'object', properties: {} } };
      const tool = newTool(printJson(definition ?? blank));
      setTools(`Add ${labelOf(tool)}`, [...tools(), tool], { select: tool.id });
      screen.reveal(tool.id, definition ? [] : ['name']);
    },

    duplicateTool(id) {
      const original = tools()[indexOf(id)];
      if (!original) return;
      const name = definitionOf(original)?.name;
      const twin = { ...original, id: newId() };
      const copy = typeof name === 'string' ? withOperations(twin, [set(['name'], freeName(`${name}_copy`))]) : twin;
      setTools(`Duplicate ${labelOf(original)}`, tools().toSpliced(indexOf(id) + 1, 0, copy), { select: copy.id });
    },

    deleteTools(ids) {
      const doomed = new Set(ids);
      const first = tools().findIndex((tool) => doomed.has(tool.id));
      const only = ids.length === 1 ? tools()[first] : undefined;
      const what = only ? labelOf(only) : plural(ids.length, 'tool');
      const kept = tools().filter((tool) => !doomed.has(tool.id));
      const select = doomed.has(getState().selectedId ?? '') ? (kept[first] ?? kept.at(-1))?.id : undefined;
      setTools(`Delete ${what}`, kept, { select, announce: `Deleted ${what}.` });
    },

    moveTool(id, to) {
      const from = indexOf(id);
      const tool = tools()[from];
      if (!tool || to === from || to < 0 || to >= tools().length) return;
      setTools(`Move ${labelOf(tool)}`, tools().toSpliced(from, 1).toSpliced(to, 0, tool));
    },

    sortTools() {
      const { compare } = new Intl.Collator('en', { numeric: true });
      const sorted = tools().toSorted((a, b) => compare(labelOf(a), labelOf(b)));
      setTools('Sort by name', sorted, { announce: 'Sorted by name.' });
    },
  };
}

import type { StoreApi } from 'zustand/vanilla';
import { addParameter, freeParameterName } from '../core/authoring/parameters';
import { EditError } from '../core/document/edit';
import { isObject, type JsonObject, type Path, valueAt } from '../core/document/json';
import { type Operation, set } from '../core/document/operations';
import { printJson } from '../core/document/print';
import type { Fix } from '../core/lint/rule';
import { plural, uniqueName } from '../core/words';
import { definitionOf, documentOf, labelOf, withOperations } from '../core/workspace/tools';
import { newId, newTool, type ToolEntry, type Workspace } from '../core/workspace/workspace';
import { beginEntry, type Edit, type Entry } from './entry';
import { followRenames, RenameTrail } from './follow-renames';
import type { ScreenActions } from './screen-actions';
import type { AppState } from './state';
import type { ChangeOptions, WorkspaceActions } from './workspace-actions';

export interface EditOptions extends ChangeOptions {
  readonly label?: string;
}

export interface ToolActions {
  /** Applies operations to a tool's text, all or none. */
  editTool: (id: string, edit: Edit, options?: EditOptions) => void;
  beginEntry: (id: string) => Entry;
  setToolText: (id: string, text: string, options?: EditOptions) => void;
  /** Adds a parameter to the input schema, or a field to an object in it, and goes there. */
  addParameter: (id: string, objectPath?: Path) => void;
  applyFix: (id: string, fix: Fix) => void;
  /** Changes what is kept about a tool outside its definition. */
  updateTool: (id: string, patch: Partial<Pick<ToolEntry, 'mocks' | 'levels'>>, options?: EditOptions) => void;
  setEnabled: (ids: readonly string[], enabled: boolean) => void;
  /** Adds a tool at the end and goes to it. Without a definition, a blank one. */
  addTool: (definition?: JsonObject) => void;
  duplicateTool: (id: string) => void;
  deleteTools: (ids: readonly string[]) => void;
  moveTool: (id: string, to: number) => void;
  /** Sorts these tools among the places that they have. Without ids, all of them. */
  sortTools: (ids?: readonly string[]) => void;
}

export function toolActions(
  store: StoreApi<AppState>,
  { change }: WorkspaceActions,
  screen: ScreenActions,
): ToolActions {
  const { getState } = store;
  const renames = new RenameTrail();
  const tools = (): readonly ToolEntry[] => getState().workspace.tools;
  const indexOf = (id: string): number => tools().findIndex((tool) => tool.id === id);
  const freeName = (name: string): string =>
    uniqueName(name, (candidate) => tools().some((tool) => labelOf(tool) === candidate));

  function setTools(label: string, next: readonly ToolEntry[], options?: ChangeOptions): void {
    change(label, (workspace) => ({ ...workspace, tools: next }), options);
  }

  /** Says whether the tool changed. */
  function replaceTool(
    id: string,
    update: (tool: ToolEntry) => ToolEntry,
    options: EditOptions = {},
    base: Workspace = getState().workspace,
  ): boolean {
    const index = indexOf(id);
    const before = base.tools[index];
    const after = before && update(before);
    if (!before || !after || after === before) return false;
    change(
      options.label ?? `Edit ${labelOf(before)}`,
      () => followRenames({ ...base, tools: base.tools.with(index, after) }, before, after, renames),
      { ...options, coalesce: options.coalesce && `${id} ${options.coalesce}` },
    );
    return true;
  }

  function editTool(id: string, edit: Edit, options?: EditOptions, base = getState().workspace): boolean {
    const tool = base.tools[indexOf(id)];
    try {
      const operations = tool ? operationsOf(edit, tool) : [];
      return replaceTool(id, (before) => withOperations(before, operations), options, base);
    } catch (error) {
      if (!(error instanceof EditError)) throw error;
      screen.notify(`Nothing was changed. ${error.message}`);
      return false;
    }
  }

  return {
    editTool,
    beginEntry: (id) => beginEntry(store, id, (edit, base, coalesce) => editTool(id, edit, { coalesce }, base)),
    setToolText: (id, text, options) =>
      replaceTool(id, (tool) => (tool.text === text ? tool : { ...tool, text }), options),
    addParameter(id, objectPath = ['input_schema']) {
      let name = '';
      const isAdded = editTool(id, (tool) => {
        name = freeParameterName(tool, objectPath);
        return isObject(valueAt(tool, objectPath)) ? addParameter(tool, objectPath, name) : [];
      });
      if (isAdded) screen.reveal(id, [...objectPath, 'properties', name]);
      else screen.notify('This tool has no input schema to add a parameter to.');
    },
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
      const twin = { ...original, id: newId(), origin: undefined };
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

    sortTools(ids) {
      const { compare } = new Intl.Collator('en', { numeric: true });
      const chosen = ids && new Set(ids);
      const isChosen = ({ id }: ToolEntry): boolean => chosen?.has(id) ?? true;
      const sorted = tools()
        .filter(isChosen)
        .sort((a, b) => compare(labelOf(a), labelOf(b)));
      let taken = 0;
      const next = tools().map((tool) => (isChosen(tool) ? (sorted[taken++] as ToolEntry) : tool));
      setTools('Sort by name', next, { announce: `Sorted ${plural(sorted.length, 'tool')} by name.` });
    },
  };
}

function operationsOf(edit: Edit, tool: ToolEntry): readonly Operation[] {
  if (typeof edit !== 'function') return edit;
  const document = documentOf(tool);
  return !document.fault && isObject(document.value) ? edit(document.value, document) : [];
}

import * as v from 'valibot';
import { asArray, asObject, asString, entriesOf } from '../../core/document/json';
import { ifValid } from '../../core/workspace/validate';
import type { AppCore } from '../app';
import { type DesignPane, type EditorMode, MOST_TURNS, type SidePane, type View } from '../state';

// Where a tab was, so that a reload returns there. Anything that is not recognised is left at its default.

const VIEWS: readonly View[] = ['design', 'evals', 'budget'];
const EDITOR_MODES: readonly EditorMode[] = ['form', 'both', 'json'];
const SIDE_PANES: readonly SidePane[] = ['tools', 'problems', 'playground'];
const PANES: readonly DesignPane[] = [...SIDE_PANES, 'editor'];

/** Says whether all unsent text was kept. */
export function rememberPlace({ store, services: { storage } }: AppCore): boolean {
  const { workspace, selectedId, view, editorMode, narrowPane, collapsed, panelSizes, autoRun, unsent } =
    store.getState();
  const place = { workspaceId: workspace.id, selectedId, view, editorMode, narrowPane, collapsed, panelSizes, autoRun };
  if (storage.rememberPlace({ ...place, unsent })) return true;
  storage.rememberPlace(place);
  return !Object.values(unsent).flatMap(Object.values).some(Boolean);
}

export function restoreUnsent({ store }: AppCore, place: unknown): void {
  const unsent = ifValid(v.record(v.string(), v.record(v.string(), v.string())), asObject(place)?.unsent);
  if (unsent) store.setState({ unsent });
}

export function workspaceIdIn(place: unknown): string | undefined {
  return asString(asObject(place)?.workspaceId);
}

export function returnTo({ store }: AppCore, place: unknown): void {
  const saved = asObject(place) ?? {};
  const { answersWithMocks, maxTurns } = asObject(saved.autoRun) ?? {};
  store.setState((state) => ({
    selectedId: state.workspace.tools.find(({ id }) => id === saved.selectedId)?.id ?? state.selectedId,
    view: VIEWS.find((view) => view === saved.view) ?? state.view,
    editorMode: EDITOR_MODES.find((mode) => mode === saved.editorMode) ?? state.editorMode,
    narrowPane: PANES.find((pane) => pane === saved.narrowPane) ?? state.narrowPane,
    collapsed: SIDE_PANES.filter((pane) => asArray(saved.collapsed).includes(pane)),
    panelSizes: Object.fromEntries(
      entriesOf(saved.panelSizes).flatMap(([id, size]) => (isCount(size) ? [[id, size]] : [])),
    ),
    autoRun: {
      answersWithMocks: answersWithMocks === true,
      maxTurns: isCount(maxTurns) ? Math.min(maxTurns, MOST_TURNS) : state.autoRun.maxTurns,
    },
  }));
}

function isCount(value: unknown): value is number {
  return Number.isInteger(value) && Number(value) > 0;
}

import * as v from 'valibot';
import { ifValid, type Schema } from '../../core/workspace/validate';
import type { AppCore } from '../app';
import { type AppState, MOST_TURNS } from '../state';

// Where a tab was and what it had typed, so that a reload returns there.

const count = v.pipe(v.number(), v.integer(), v.minValue(1));
const SIDE_PANES = ['tools', 'problems', 'playground'] as const;

const KEPT = {
  selectedId: v.string(),
  view: v.picklist(['design', 'evals', 'budget']),
  editorMode: v.picklist(['form', 'both', 'json']),
  narrowPane: v.picklist([...SIDE_PANES, 'editor']),
  collapsed: v.array(v.picklist(SIDE_PANES)),
  panelSizes: v.record(v.string(), count),
  autoRun: v.object({ answersWithMocks: v.boolean(), maxTurns: v.pipe(count, v.toMaxValue(MOST_TURNS)) }),
  unsent: v.record(v.string(), v.record(v.string(), v.string())),
} satisfies { [Key in keyof AppState]?: Schema<AppState[Key]> };

/** Says whether all unsent text was kept. */
export function rememberPlace({ store, services: { storage } }: AppCore): boolean {
  const state = store.getState();
  const kept = Object.entries(state).filter(([key]) => key in KEPT);
  const place = { ...Object.fromEntries(kept), workspaceId: state.workspace.id };
  if (storage.rememberPlace(place)) return true;
  storage.rememberPlace({ ...place, unsent: {} });
  return !Object.values(state.unsent).flatMap(Object.values).some(Boolean);
}

/** Gives the id of the workspace to open. Anything that is not recognised is left at its default. */
export function returnToPlace({ store, services: { storage } }: AppCore): string | undefined {
  const place = ifValid(v.looseObject({ workspaceId: v.string() }), storage.recallPlace());
  for (const [key, schema] of Object.entries<Schema<unknown>>(KEPT)) {
    const value = ifValid(schema, place?.[key]);
    if (value !== undefined) store.setState({ [key]: value });
  }
  return place?.workspaceId;
}

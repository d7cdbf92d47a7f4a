import { MODELS } from '../core/claude/models';
import { withModel } from '../core/run/settings';
import type { Connection, ListedModel } from '../core/run/transport';
import type { App } from './app';
import { useAppState } from './hooks';
import type { ModelList } from './state';

export function useModelList(): ModelList {
  return useAppState(({ modelList }) => modelList);
}

export async function fetchModels({ services }: App, connection: Connection): Promise<ListedModel[]> {
  const transport = await services.connect(connection);
  return transport.listModels();
}

/** Asks the endpoint for its models, once. It is called when the user opens a list, and never unprompted. */
export async function loadModels(app: App): Promise<void> {
  if (app.store.getState().modelList.status !== 'listed') await askForModels(app);
}

export async function askForModels(app: App): Promise<void> {
  const { getState, setState } = app.store;
  const { connection, modelList } = getState();
  if (connection.kind === 'dry-run' || modelList.status === 'loading') return;
  setState({ modelList: { ...modelList, status: 'loading' } });
  const models = await fetchModels(app, connection).catch(() => []);
  // A slow answer must not land under the next connection.
  if (getState().connection !== connection) return;
  setState({ modelList: { status: models.length > 0 ? 'listed' : 'failed', models } });
}

/** The endpoint's models once it has listed them, and otherwise the ones in our data. */
export function modelIdsOf({ status, models }: ModelList): string[] {
  // A stand-in list would be replaced under the pointer, and the click would choose another model.
  if (status === 'loading') return [];
  return status === 'listed' ? [...new Set(models.map(({ id }) => id))] : Object.keys(MODELS);
}

export function chooseModel({ store, actions }: App, model: string): void {
  const { modelList, workspace } = store.getState();
  actions.updateSettings(withModel(workspace.settings, model, modelList.models));
}

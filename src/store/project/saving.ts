import { ServeError } from '../../core/served';
import { saveRequestOf } from '../../core/sync/edits';
import type { SavePlan, SaveResult } from '../../core/sync/snapshot';
import type { App } from '../app';
import { PROJECTS, type Reached } from './project';

/** Files that are being written to may change again between reading and planning. */
const ATTEMPTS = 3;

function reachedBy(app: App): Reached {
  const reached = app.part(PROJECTS).state.getState()[app.store.getState().workspace.project?.id ?? ''];
  if (!reached) throw new Error('This tab cannot reach the project’s files. Open the project again.');
  return reached;
}

/** What saving would write, against the files as they are now. */
export async function planSaving(app: App, changeShared: boolean, attempt = 1): Promise<SavePlan> {
  await app.part(PROJECTS).pull();
  const { host, snapshot, failure } = reachedBy(app);
  const { workspace } = app.store.getState();
  if (failure || !snapshot || !workspace.project) throw new Error(failure);
  try {
    return await host.plan({ ...saveRequestOf(workspace, workspace.project, snapshot), changeShared });
  } catch (error) {
    const isOutOfDate = error instanceof ServeError && error.status === 409;
    if (isOutOfDate && attempt < ATTEMPTS) return planSaving(app, changeShared, attempt + 1);
    throw error;
  }
}

/** An edit stops counting as unsaved only when the files, read again, say it. So whatever fails, none is lost. */
export async function save(app: App, { id }: SavePlan): Promise<SaveResult> {
  try {
    return (await reachedBy(app).host.save?.(id)) ?? { written: [] };
  } finally {
    await app.part(PROJECTS).pull();
  }
}

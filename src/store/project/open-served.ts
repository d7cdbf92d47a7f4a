import type { ProjectIdentity } from '../../core/served';
import type { ProjectHost } from '../../core/sync/snapshot';
import type { App } from '../app';
import { tabPart } from '../parts';
import { SERVED } from '../served';
import { PROJECTS } from './project';

const SERVED_HOST = tabPart((app, { signal }): ProjectHost => {
  const served = app.part(SERVED);
  served.on('project', () => void app.part(PROJECTS).pull(), signal);
  return {
    read: () => served.call('GET /project'),
    text: (path) => served.call('POST /project/text', { path }),
    plan: (request) => served.call('POST /project/plan', request),
    save: (id) => served.call('POST /project/save', { id }),
  };
});

/** A link goes to its project. A reload stays in whichever workspace the tab had. */
export async function openServed(app: App, identity: ProjectIdentity, isFromLink: boolean): Promise<void> {
  const projects = app.part(PROJECTS);
  projects.attach(identity.id, app.part(SERVED_HOST));
  if (isFromLink) await projects.open(identity);
  await projects.pull();
}

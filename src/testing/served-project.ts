import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { serveProject } from '../cli/serve/project';
import { set } from '../core/document/operations';
import { parseJson } from '../core/document/parse';
import { printCompact } from '../core/document/print';
import { conflictsOf, unsavedIn } from '../core/sync/edits';
import { definitionOf, labelOf } from '../core/workspace/tools';
import { openServed } from '../store/project/open-served';
import { PROJECTS } from '../store/project/project';
import { planSaving, save } from '../store/project/saving';
import { untilTestEnds } from './lifetime';
import { SHOP, temporaryProject } from './project';
import { browserProfile } from './tabs';

const overWire = (value) => parseJson(printCompact(value ?? null));

/** The real server's routes and the real store, with the disk looked at only when a test says. */
export async function setUp(files = SHOP, { path = '', command = [] } = {}) {
  const disk = temporaryProject(files);
  onTestFinished(() => disk.remove());
  const start = () => serveProject(join(disk.root, path), command, { emit() {} }, untilTestEnds());
  let server = await start();
  const profile = browserProfile();
  let isLocked = false;

  async function unlessInAnotherTab(_name, task) {
    if (isLocked) return false;
    isLocked = true;
    await task().finally(() => (isLocked = false));
    return true;
  }

  async function connect(app, isFromLink = true) {
    const call = async (route, body) => overWire(await server.routes[route](overWire(body)));
    Object.assign(app.services, { unlessInAnotherTab, localServer: async () => ({ call }) });
    await openServed(app, server.offer.project, isFromLink);
    const workspace = () => app.store.getState().workspace;
    const tool = (name) => workspace().tools.find((each) => labelOf(each) === name);
    const snapshot = () => app.part(PROJECTS).state.getState()[workspace().project.id].snapshot;
    return {
      app,
      workspace,
      tool,
      snapshot,
      names: () => workspace().tools.map(labelOf),
      says: (name, at = ['description']) => at.reduce((value, key) => value[key], definitionOf(tool(name))),
      edit: (name, value, at = ['description']) => app.actions.editTool(tool(name).id, [set(at, value)]),
      setCases: (change) => app.actions.change('Edit', (now) => ({ ...now, cases: change(now.cases) })),
      pull: () => app.part(PROJECTS).pull(),
      unsaved: () =>
        unsavedIn(workspace(), workspace().project, snapshot()).map(({ label, status }) => `${label} ${status}`),
      conflicts: () => conflictsOf(workspace()),
      settle: (side) => app.actions.change('Choose', (now) => conflictsOf(now)[0].settle(now, side)),
      plan: (changeShared = false) => planSaving(app, changeShared),
      saveAll: async () => save(app, await planSaving(app, false)),
      reload: async () => connect(await app.reload(), false),
    };
  }
  const openTab = async () => connect(await profile.openTab());
  return { disk, openTab, page: await openTab(), server: () => server, restart: async () => (server = await start()) };
}

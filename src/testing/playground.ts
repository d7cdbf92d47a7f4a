import { expect, onTestFinished } from 'vitest';
import { connect } from '../api/connect';
import { validateInput } from '../core/schema/validate-input';
import { newTool, newWorkspace } from '../core/workspace/workspace';
import { createApp } from '../store/app';
import { PLAYGROUND } from '../store/playground/playground';
import { currentOf } from '../store/playground/state';
import { startFakeApi } from './fake-api';

/** A playground on a fake API, with a tool `a` that has a mock and a tool `b`. `openTab` is also a reload. */
export async function startPlayground(options) {
  const api = await startFakeApi(options);
  onTestFinished(() => api.close());
  const records = new Map();
  const locks = new Set();
  const services = {
    history: {
      list: async (workspaceId) =>
        [...records].filter(([key]) => key.startsWith(workspaceId)).map(([, saved]) => saved),
      put: async (workspaceId, _kind, id, record) => void records.set(workspaceId + id, structuredClone(record)),
      remove: async (workspaceId, _kind, ids) => ids.forEach((id) => records.delete(workspaceId + id)),
    },
    async unlessInAnotherTab(name, task) {
      if (locks.has(name)) return false;
      locks.add(name);
      await task().finally(() => locks.delete(name));
      return true;
    },
    connect: async (connection) => connect(connection),
    checkInput: async (schema, input) => validateInput(schema, input),
  };

  function tabOn(workspace) {
    const app = createApp(workspace, services);
    app.actions.setConnection({ kind: 'api-key', apiKey: 'sk-test-not-a-real-key', baseUrl: api.url });
    const { store, actions } = app.part(PLAYGROUND);
    const current = () => currentOf(app.part(PLAYGROUND).store.getState());
    /** Resolves once the streaming reply shows these words. */
    const shows = (words) => expect.poll(() => JSON.stringify([...store.getState().running])).toContain(words);
    async function openTab() {
      const tab = tabOn(app.store.getState().workspace);
      tab.app.store.setState({ unsent: structuredClone(app.store.getState().unsent) });
      await expect.poll(tab.current).toBeDefined();
      return tab;
    }
    return { api, app, workspace, records, store, actions, current, turns: () => current().turns, shows, openTab };
  }

  const tool = (name) => newTool(`{"name":"${name}","input_schema":{"type":"object"}}`);
  const tools = [{ ...tool('a'), mocks: [{ content: 'Ok', isError: false }] }, tool('b')];
  return tabOn({ ...newWorkspace('Test'), tools });
}

import './ui/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App';
import { checkInput } from './browser/input-checker';
import { unlessInAnotherTab } from './browser/lock';
import { browserStorage } from './browser/storage';
import { newWorkspace } from './core/workspace/workspace';
import { followLinks, restoreConnection } from './features/connection/remembered';
import { createApp } from './store/app';
import { AppContext } from './store/hooks';

const ROOM_FOR_FORM_AND_JSON = 1200;

const storage = browserStorage();
const app = createApp(newWorkspace('Loading'), {
  checkInput,
  connect: async (connection) => (await import('./api/connect')).connect(connection, checkInput),
  listMcpTools: async (endpoint, signal) => (await import('./api/mcp')).listOverHttp(endpoint, signal),
  openMcpSession: async (endpoint, events) => (await import('./api/mcp-session')).httpSession(endpoint, events),
  localServer: async (token) => (await import('./browser/local-server')).localServer(token),
  readFolder: async (folder, signal) => (await import('./browser/folder')).readFolder(folder, signal),
  history: storage.history,
  storage,
  unlessInAnotherTab,
});

async function start(): Promise<void> {
  restoreConnection(app);
  if (innerWidth < ROOM_FOR_FORM_AND_JSON) app.actions.setEditorMode('form');
  await app.persistence.start();
  await followLinks(app);
  createRoot(document.getElementById('root') as HTMLElement).render(
    <StrictMode>
      <AppContext value={app}>
        <App />
      </AppContext>
    </StrictMode>,
  );
}

// Not awaited: the lazy chunks import this one, so they could not load while it waited for them.
void start();

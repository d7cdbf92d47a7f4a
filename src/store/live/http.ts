import { applyPlan } from '../../core/formats/apply-plan';
import { type Arrival, predecessorOf } from '../../core/formats/arrival';
import type { McpEndpoint, McpListing } from '../../core/formats/mcp';
import { NO_CHOICES, planImport } from '../../core/formats/plan';
import { readTools } from '../../core/formats/read';
import { LIVE_LIMITS, type McpSession, troubleOf } from '../../core/live/server';
import { nameList, plural } from '../../core/words';
import { newWorkspace, type Workspace } from '../../core/workspace/workspace';
import type { App } from '../app';
import { LIVE } from './live';

async function arrivalOf({ server, text }: McpListing): Promise<Arrival> {
  return { label: server || 'MCP server', kind: 'server', imported: await readTools(text, { from: 'mcp' }) };
}

/** Stays connected to a server, and opens its tools. If it cannot be listed, this throws and changes nothing. */
export async function attachHttpServer(app: App, endpoint: McpEndpoint, cancel: AbortSignal): Promise<void> {
  const { store, attach } = app.part(LIVE);
  let signal: AbortSignal | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let arrival: Arrival;
  let listing: McpListing;

  function relistSoon(): void {
    timer ??= setTimeout(() => {
      timer = undefined;
      void take(session.list);
    }, LIVE_LIMITS.relistMs);
  }
  const session: McpSession = await app.services.openMcpSession(endpoint, {
    listener: (failure) => (failure ? signal?.aborted === false && store.setState({ trouble: failure }) : relistSoon()),
    onReconnect: relistSoon,
  });
  const close = (): void => void session.close();

  async function take(list: () => Promise<McpListing>): Promise<void> {
    if (signal?.aborted !== false) return;
    try {
      const latest = await list();
      const next = await arrivalOf(latest);
      if (signal.aborted) return;
      arrival = next;
      store.setState({ listing: latest, trouble: undefined });
      follow();
    } catch (error) {
      if (!signal.aborted) store.setState({ trouble: troubleOf(error) });
    }
  }

  try {
    cancel.addEventListener('abort', close);
    listing = await session.list();
    arrival = await arrivalOf(listing);
    await openWorkspaceOf(app, arrival);
    cancel.throwIfAborted();
  } catch (error) {
    close();
    throw error;
  } finally {
    cancel.removeEventListener('abort', close);
  }

  const opened = app.store.getState().workspace;
  const { catalogue = arrival.label, isProject } = predecessorOf(arrival, opened) ?? {};
  function follow(): void {
    // A project's tools follow its files, and the server only answers their calls.
    if (!isProject && app.store.getState().workspace.id === opened.id) update(app, { ...arrival, catalogue });
  }
  signal = attach({
    kind: 'http',
    call: session.call,
    catalogueIn: ({ id }) => (id === opened.id ? catalogue : undefined),
    async restart() {
      store.setState({ isBusy: true });
      await take(session.restart);
      store.setState({ isBusy: false });
    },
  });
  signal.addEventListener('abort', close);
  signal.addEventListener(
    'abort',
    app.store.subscribe((now, before) => now.visit !== before.visit && follow()),
  );
  store.setState({ listing });
  follow();
}

/** The open workspace if it has the server's tools, or else the one of its name that does, or else a new one. */
async function openWorkspaceOf({ store, persistence }: App, arrival: Arrival): Promise<void> {
  const hasTools = (): boolean => predecessorOf(arrival, store.getState().workspace)?.isLikely === true;
  if (hasTools()) return;
  const named = persistence.state
    .getState()
    .workspaces.find(({ name, deletedAt }) => name === arrival.label && !deletedAt);
  if (named) await persistence.open(named.id);
  if (!hasTools()) persistence.add(withTools(newWorkspace(arrival.label), arrival).workspace);
}

function withTools(
  workspace: Workspace,
  arrival: Arrival,
): { workspace: Workspace; changed: string[]; contested: string[] } {
  const plan = planImport([arrival], workspace);
  const { tools, catalogues } = applyPlan(workspace, plan, NO_CHOICES);
  const news = plan.candidates.filter(({ status }) => status !== 'unchanged' && status !== 'declined');
  return {
    workspace: { ...workspace, tools, catalogues },
    changed: news.map(({ name }) => name),
    contested: news.filter(({ isContested }) => isContested).map(({ name }) => name),
  };
}

/** Importing again, with the defaults, which lose nothing that the user wrote. */
function update({ store, actions }: App, arrival: Arrival): void {
  const before = store.getState().workspace;
  const { workspace, changed, contested } = withTools(before, arrival);
  if (changed.length === 0) {
    if (workspace.tools.some((tool, index) => tool !== before.tools[index])) actions.refreshWorkspace(workspace);
    return;
  }
  const kept = contested.length > 0 ? ` Your own edits to ${nameList(contested)} were kept.` : '';
  const announce = `The server changed ${plural(changed.length, 'tool')}: ${nameList(changed)}.${kept}`;
  actions.change('Follow the server', () => workspace, { announce });
}

import { createStore, type StoreApi } from 'zustand/vanilla';
import type { ProjectIdentity } from '../../core/served';
import { follow } from '../../core/sync/follow';
import type { ProjectHost, Snapshot } from '../../core/sync/snapshot';
import { messageOf } from '../../core/words';
import { newWorkspace } from '../../core/workspace/workspace';
import type { App } from '../app';
import { type Lifetime, type Part, tabPart } from '../parts';
import { showIfLarge } from '../show-if-large';

const RETRY_MS = 80;
/** Lets the tab that is being typed in go first, so that its unsaved keystrokes meet no other tab's write. */
const UNFOCUSED_MS = 150;
const PAUSE_MS = 400;

/** A project whose files this tab can reach. */
export interface Reached {
  readonly host: ProjectHost;
  readonly snapshot?: Snapshot;
  /** Why the latest reading failed. */
  readonly failure?: string;
}

export interface Projects {
  /** By project id. */
  readonly state: StoreApi<Readonly<Partial<Record<string, Reached>>>>;
  /** A host serves one project at a time, and `serve` may have been started again on another. */
  attach(id: string, host: ProjectHost): void;
  /** Goes to the project's own workspace, which is made if there is none. */
  open(identity: ProjectIdentity): Promise<void>;
  /** Reads the open workspace's project again, and takes in what changed. Never rejects. */
  pull(): Promise<void>;
}

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

export const PROJECTS: Part<Projects> = tabPart(startProjects);

function startProjects({ store, actions, services, persistence }: App, { watch }: Lifetime): Projects {
  const state: Projects['state'] = createStore(() => ({}));
  const openId = (): string => store.getState().workspace.project?.id ?? '';
  let queue = Promise.resolve();
  let timer: ReturnType<typeof setTimeout> | undefined;

  /** Two tabs that wrote the same change would each see a conflict, so they take turns, and each catches up first. */
  async function inTurn(id: string, task: () => Promise<void>): Promise<void> {
    while (!(await services.unlessInAnotherTab(`project/${id}`, task))) await sleep(RETRY_MS);
  }

  async function takeIn(id: string, host: ProjectHost): Promise<void> {
    const snapshot = await host.read();
    await persistence.catchUp();
    if (openId() !== id || state.getState()[id]?.host !== host) return;
    const next = follow(store.getState(), snapshot);
    state.setState({ [id]: { host, snapshot } });
    if (!next) return;
    const isFirstReading = store.getState().workspace.project?.revision === '';
    if (isFirstReading) showIfLarge({ actions }, snapshot.tools.length);
    store.setState({ undo: next.undo });
    actions.refreshWorkspace(next.workspace);
    await persistence.refresh();
  }

  function pull(): Promise<void> {
    queue = queue.then(async () => {
      const id = openId();
      const reached = state.getState()[id];
      if (!reached) return;
      if (reached.snapshot && globalThis.document?.hasFocus() === false) await sleep(UNFOCUSED_MS);
      await inTurn(id, () => takeIn(id, reached.host)).catch((error: unknown) => {
        if (state.getState()[id] === reached) state.setState({ [id]: { ...reached, failure: messageOf(error) } });
      });
    });
    return queue;
  }

  /** A change waits while a tool's JSON is broken, and a tool that is restored may have missed some. */
  function catchUpIfBehind(): void {
    const snapshot = state.getState()[openId()]?.snapshot;
    const isOurs = snapshot && snapshot.revision === store.getState().workspace.project?.revision;
    if (isOurs && follow(store.getState(), snapshot)) void pull();
  }

  watch(({ workspace }, { workspace: before }) => {
    if (workspace.id !== before.id) return void pull();
    if (workspace.tools === before.tools && workspace.cases === before.cases) return;
    clearTimeout(timer);
    timer = setTimeout(catchUpIfBehind, PAUSE_MS);
  });

  return {
    state,
    pull,
    attach(id, host) {
      const all = state.getState();
      if (all[id]?.host !== host) all[id]?.host.close?.();
      const others = Object.entries(all).filter(([, each]) => each?.host !== host);
      state.setState({ ...Object.fromEntries(others), [id]: { snapshot: all[id]?.snapshot, host } }, true);
    },
    async open({ id, name }) {
      if (openId() === id) return;
      const project = { id, name, revision: '', toolKeys: [], cases: [] };
      await inTurn(id, () => persistence.openOrAdd({ ...newWorkspace(name), id: `project-${id}`, project }));
    },
  };
}

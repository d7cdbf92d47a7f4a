import { createStore, type StoreApi } from 'zustand/vanilla';
import { type LocalServer, type Offer, ServeError, type Topic } from '../core/served';
import type { App } from './app';
import { type Part, tabPart } from './parts';

const RETRY_MS = 1000;
/** Time for a server that is not there to say so. The page does not wait longer than this to appear. */
const PATIENCE_MS = 5000;

export interface ServedState {
  /** The last that was heard, which outlasts the server. */
  readonly offer?: Offer;
  /** `restarted`: a server answers, but to another token. */
  readonly status: 'none' | 'connected' | 'stopped' | 'restarted';
}

/** This tab's line to `toolwright serve`. */
export interface Served {
  readonly state: StoreApi<ServedState>;
  readonly call: LocalServer['call'];
  /** Also called whenever the line comes back, since events may have been missed. */
  on(topic: Topic, listener: () => void, signal: AbortSignal): void;
  /** Starts afresh with the tab's present token. */
  connect(): Promise<Offer | undefined>;
}

export const SERVED: Part<Served> = tabPart(({ store, services }: App): Served => {
  const state = createStore<ServedState>(() => ({ status: 'none' }));
  const topics = new EventTarget();
  const server = (): Promise<LocalServer> => services.localServer(store.getState().credentials.token ?? '');
  let line: AbortController | undefined;

  function lost(error: unknown): void {
    state.setState({ status: error instanceof ServeError && error.status === 401 ? 'restarted' : 'stopped' });
  }

  function hear(topic: Topic): void {
    state.setState({ status: 'connected' });
    topics.dispatchEvent(new Event(topic));
  }

  /** Only while the tab is in view: a browser gives all its tabs six connections to one server. */
  async function listen(): Promise<void> {
    line?.abort();
    line = new AbortController();
    const { signal } = line;
    if (!state.getState().offer?.project || globalThis.document?.hidden) return;
    await (await server()).listen(hear, signal).catch((error: unknown) => signal.aborted || lost(error));
    if (state.getState().status === 'stopped') setTimeout(() => signal.aborted || void listen(), RETRY_MS);
  }
  globalThis.document?.addEventListener('visibilitychange', () => void listen());

  const call: Served['call'] = async (route, body, signal) => (await server()).call(route, body, signal);
  return {
    state,
    call,
    on: (topic, listener, signal) => topics.addEventListener(topic, listener, { signal }),
    async connect() {
      try {
        const offer = await call<Offer>('GET /offer', undefined, AbortSignal.timeout(PATIENCE_MS));
        state.setState({ offer, status: 'connected' });
        void listen();
        return offer;
      } catch (error) {
        lost(error);
        return undefined;
      }
    },
  };
});

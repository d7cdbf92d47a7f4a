import { createStore, type StoreApi } from 'zustand/vanilla';
import type { JsonObject } from '../../core/document/json';
import type { ToolResult } from '../../core/run/conversation';
import { type Part, workspacePart } from '../parts';
import { LIVE, type RealCall } from './live';

/** A call that the user made by hand. It has `stop` until it has a result. */
export interface DirectCall {
  /** Under the tool's names here, which is what a mock is chosen by. */
  readonly input: JsonObject;
  readonly stop?: () => void;
  readonly result?: ToolResult;
  readonly durationMs?: number;
}

interface DirectCalls {
  /** Each tool's latest, by its id. It outlasts the dialog. */
  readonly store: StoreApi<Readonly<Record<string, DirectCall | undefined>>>;
  readonly run: (toolId: string, input: JsonObject, call: RealCall) => Promise<void>;
}

export const DIRECT_CALLS: Part<DirectCalls> = workspacePart((app, { signal }): DirectCalls => {
  const store: DirectCalls['store'] = createStore(() => ({}));
  return {
    store,
    async run(toolId, input, call) {
      if (store.getState()[toolId]?.stop) return;
      const stopper = new AbortController();
      const startedAt = performance.now();
      store.setState({ [toolId]: { input, stop: () => stopper.abort() } });
      const result = await app.part(LIVE).run(call, AbortSignal.any([stopper.signal, signal]));
      store.setState({ [toolId]: { input, result, durationMs: performance.now() - startedAt } });
    },
  };
});

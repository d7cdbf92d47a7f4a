import { useStore } from 'zustand';
import type { JsonObject } from '../../core/document/json';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useAppState, usePart } from '../hooks';
import { SERVED } from '../served';
import { LIVE, type LiveState, listedAs } from './live';

export function useLive<Value>(selector: (state: LiveState) => Value): Value {
  return useStore(usePart(LIVE).store, selector);
}

/** Whether the server runs behind a `toolwright serve` that this tab no longer reaches. */
export function useIsCutOff(): boolean {
  const isServing = useStore(usePart(SERVED).state, ({ status }) => status === 'connected');
  return useLive(({ link }) => link?.kind === 'local') && !isServing;
}

/** The connected server's own version of a tool, if it has one. */
export function useListed(tool: ToolEntry | undefined): JsonObject | undefined {
  const live = useLive((state) => state);
  return useAppState(({ workspace }) => listedAs(live, workspace, tool));
}

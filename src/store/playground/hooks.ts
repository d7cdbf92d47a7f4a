import { useStore } from 'zustand';
import { usePart } from '../hooks';
import { PLAYGROUND, type PlaygroundActions } from './playground';
import type { PlaygroundState } from './state';

export function usePlayground<Value>(selector: (state: PlaygroundState) => Value): Value {
  return useStore(usePart(PLAYGROUND).store, selector);
}

export function usePlaygroundActions(): PlaygroundActions {
  return usePart(PLAYGROUND).actions;
}

import { useStore } from 'zustand';
import { createStore, type StoreApi } from 'zustand/vanilla';
import type { SourceLine } from '../../core/workspace/tool-origin';
import { usePart } from '../hooks';
import { type Part, workspacePart } from '../parts';

export interface SourceView {
  /** Until the user says, the source goes wherever the JSON does. */
  readonly isShown?: boolean;
  /** A line to show in place of the tool's own. Each request is a new object, so asking twice works. */
  readonly asked?: { readonly toolId: string; readonly place: SourceLine };
}

const SOURCE_VIEW: Part<StoreApi<SourceView>> = workspacePart(() => createStore<SourceView>(() => ({})));

export const useSourceView = (): SourceView => useStore(usePart(SOURCE_VIEW));

export function useShowSource(): (isShown: boolean, asked?: SourceView['asked']) => void {
  const view = usePart(SOURCE_VIEW);
  return (isShown, asked) => view.setState({ isShown, asked });
}

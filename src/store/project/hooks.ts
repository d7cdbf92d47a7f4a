import { useStore } from 'zustand';
import { useAppState, usePart } from '../hooks';
import { PROJECTS, type Reached } from './project';

/** Nothing when this tab has no way to the open workspace's files. */
export function useReached(): Reached | undefined {
  const id = useAppState(({ workspace }) => workspace.project?.id ?? '');
  return useStore(usePart(PROJECTS).state, (all) => all[id]);
}

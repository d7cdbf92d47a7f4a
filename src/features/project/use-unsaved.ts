import { useDeferredValue, useMemo } from 'react';
import { type Unsaved, unsavedIn } from '../../core/sync/edits';
import { useAppState } from '../../store/hooks';
import { useReached } from '../../store/project/hooks';

/** Nothing until the workspace has followed the files as this tab last read them. */
export function useUnsaved(): readonly Unsaved[] | undefined {
  const now = useAppState((state) => state.workspace);
  const latest = useReached()?.snapshot;
  // Together, so that a keystroke is drawn first and the two never belong to different readings.
  const { workspace, snapshot } = useDeferredValue(
    useMemo(() => ({ workspace: now, snapshot: latest }), [now, latest]),
  );
  return useMemo(() => {
    const link = workspace.project;
    return link && snapshot?.revision === link.revision ? unsavedIn(workspace, link, snapshot) : undefined;
  }, [workspace, snapshot]);
}

export const countOf = (unsaved: readonly Unsaved[]): number => unsaved.reduce((total, { count }) => total + count, 0);

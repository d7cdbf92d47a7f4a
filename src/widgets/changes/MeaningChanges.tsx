import { type ReactNode, useMemo } from 'react';
import { diffPair } from '../../core/diff/diff';
import { subjectOf } from '../../core/lint/target';
import type { ToolEntry } from '../../core/workspace/workspace';
import { ChangeList } from './ChangeList';

/** What an edit to a tool means, for places that show its wording as a diff of their own. */
export function MeaningChanges({ before, after }: { before?: ToolEntry; after?: ToolEntry }): ReactNode {
  const changes = useMemo(
    () => (before && after ? diffPair({ base: subjectOf(before), head: subjectOf(after) }).changes : []),
    [before, after],
  );
  return <ChangeList changes={changes.filter(({ kind }) => kind !== 'wording')} />;
}

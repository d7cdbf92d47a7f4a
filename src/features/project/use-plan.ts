import { useCallback, useMemo } from 'react';
import type { SavePlan } from '../../core/sync/snapshot';
import { useApp, useAppState } from '../../store/hooks';
import { planSaving } from '../../store/project/saving';
import { type Answer, useAnswer } from '../../store/use-answer';

/** The plan for the workspace as it is. It is made again when either side changes, or `attempt` does. */
export function usePlan(changeShared: boolean, attempt: number): Answer<SavePlan> {
  const app = useApp();
  const workspace = useAppState((state) => state.workspace);
  const question = useMemo(() => ({ workspace, changeShared, attempt }), [workspace, changeShared, attempt]);
  return useAnswer(useCallback(() => planSaving(app, question.changeShared), [app, question]));
}

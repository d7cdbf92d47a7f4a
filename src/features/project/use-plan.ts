import { useEffect, useMemo, useState } from 'react';
import type { SavePlan } from '../../core/sync/snapshot';
import { messageOf } from '../../core/words';
import { useApp, useAppState } from '../../store/hooks';
import { planSaving } from '../../store/project/saving';

interface Planned {
  readonly plan?: SavePlan;
  readonly failure?: string;
  /** Otherwise it is the last one, shown while the next is worked out. */
  readonly isCurrent: boolean;
}

/** The plan for the workspace as it is. It is made again when either side changes, or `attempt` does. */
export function usePlan(changeShared: boolean, attempt: number): Planned {
  const app = useApp();
  const workspace = useAppState((state) => state.workspace);
  const question = useMemo(() => ({ workspace, changeShared, attempt }), [workspace, changeShared, attempt]);
  const [answer, setAnswer] = useState<{ question: object; plan?: SavePlan; failure?: string }>();
  useEffect(() => {
    let isWanted = true;
    planSaving(app, question.changeShared).then(
      (plan) => isWanted && setAnswer({ question, plan }),
      (error: unknown) => isWanted && setAnswer({ question, failure: messageOf(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [app, question]);
  return { ...answer, isCurrent: answer?.question === question };
}

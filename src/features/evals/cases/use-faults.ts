import { useCallback } from 'react';
import { caseObstacle } from '../../../core/evals/offered';
import { caseSlip } from '../../../core/evals/slips';
import { useOfferedTools } from '../../../store/evals/cases';
import { useApp, useAppState } from '../../../store/hooks';
import { useAnswer } from '../../../store/use-answer';

const PAUSE_MS = 150;

/** What is wrong with each case that something is wrong with, by id. It follows a pause in typing. */
export function useFaults(): ReadonlyMap<string, string> {
  const { checkInput } = useApp().services;
  const cases = useAppState(({ workspace }) => workspace.cases);
  const tools = useOfferedTools();
  const check = useCallback(
    async (signal: AbortSignal) => {
      const found = new Map<string, string>();
      for (const evalCase of cases) {
        const fault = caseObstacle(evalCase, tools) ?? (await caseSlip(evalCase, tools, checkInput));
        if (signal.aborted) break;
        if (fault) found.set(evalCase.id, fault);
      }
      return found;
    },
    [cases, tools, checkInput],
  );
  return useAnswer(check, PAUSE_MS).value ?? new Map();
}

import { useEffect, useState } from 'react';
import { caseObstacle } from '../../../core/evals/offered';
import { caseSlip } from '../../../core/evals/slips';
import { useOfferedTools } from '../../../store/evals/cases';
import { useApp, useAppState } from '../../../store/hooks';

const PAUSE_MS = 150;

/** What is wrong with each case that something is wrong with, by id. It follows a pause in typing. */
export function useFaults(): ReadonlyMap<string, string> {
  const { checkInput } = useApp().services;
  const cases = useAppState(({ workspace }) => workspace.cases);
  const tools = useOfferedTools();
  const [faults, setFaults] = useState<ReadonlyMap<string, string>>(new Map());

  useEffect(() => {
    let isStale = false;
    async function check(): Promise<void> {
      const found = new Map<string, string>();
      for (const evalCase of cases) {
        const fault = caseObstacle(evalCase, tools) ?? (await caseSlip(evalCase, tools, checkInput));
        if (isStale) return;
        if (fault) found.set(evalCase.id, fault);
      }
      setFaults(found);
    }
    const timer = setTimeout(() => void check(), PAUSE_MS);
    return () => {
      isStale = true;
      clearTimeout(timer);
    };
  }, [cases, tools, checkInput]);
  return faults;
}

import { restoreDefinitions } from '../../../core/evals/restore';
import type { EvalRun } from '../../../core/evals/run';
import { runName } from '../../../core/evals/run-names';
import { isReordered, toolChanges } from '../../../core/evals/tool-changes';
import { useEnabledTools } from '../../../store/evals/cases';
import { useActions } from '../../../store/hooks';

export function useRestore(run: EvalRun): { restore: () => void; disabledBecause: string | false } {
  const { change } = useActions();
  const tools = useEnabledTools();
  const isCurrent = toolChanges(run.tools, tools).length === 0 && !isReordered(run.tools, tools);
  const what = `the definitions of ${runName(run)}`;
  return {
    restore: () => change(`Restore ${what}`, (now) => restoreDefinitions(now, run), { announce: `Restored ${what}.` }),
    disabledBecause: isCurrent && 'The tools are already as this run tested them.',
  };
}

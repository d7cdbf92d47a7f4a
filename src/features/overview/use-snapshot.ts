import { useEffect, useState } from 'react';
import type { Action } from '../../core/advice/action';
import { actionsFor, firstOf } from '../../core/advice/first-actions';
import { surveyOf } from '../../core/advice/workspace';
import { type Budget, budgetOf } from '../../core/budget/budget';
import { estimateTool } from '../../core/budget/estimate';
import { largestResult } from '../../core/budget/result-size';
import { strictUsage } from '../../core/budget/strict-usage';
import type { Report } from '../../core/lint/report';
import { checklistOf } from '../../core/wording/checklist';
import { definitionOf, enabledTools } from '../../core/workspace/tools';
import type { ToolEntry, Workspace } from '../../core/workspace/workspace';
import { useApp } from '../../store/hooks';
import { inSlices, mapInSlices, nextTask } from '../../store/long-work';

/** The whole set at one moment. */
export interface Snapshot {
  readonly workspace: Workspace;
  readonly budget: Budget;
  /** Both are absent until the tools have been checked. */
  readonly report?: Report;
  readonly actions?: readonly Action[];
}

/** A larger set is taken again only at a pause in typing. */
const MOST_AT_ONCE = 200;
const PAUSE_MS = 250;

/** Follows the workspace in slices of time, so it may trail the latest edit. */
export function useSnapshot(): Snapshot | undefined {
  const { store } = useApp();
  const [snapshot, setSnapshot] = useState<Snapshot>();
  useEffect(() => {
    let stop = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;

    async function take({ signal }: AbortController): Promise<void> {
      const { workspace, report } = store.getState();
      const { tools, settings } = workspace;
      await mapInSlices(enabledTools(workspace), (tool) => prepare(tool, settings.model), { signal });
      if (signal.aborted) return;
      const budget = budgetOf(tools, settings);
      await nextTask();
      const actions = report && (await inSlices(actionsFor(surveyOf(workspace, report)), signal));
      await nextTask();
      if (!signal.aborted) setSnapshot({ workspace, budget, report, actions: actions && firstOf(actions) });
    }

    const unsubscribe = store.subscribe(({ workspace, report }, before) => {
      if (workspace === before.workspace && report === before.report) return;
      stop.abort();
      stop = new AbortController();
      clearTimeout(timer);
      timer = setTimeout(() => void take(stop), workspace.tools.length > MOST_AT_ONCE ? PAUSE_MS : 0);
    });
    void take(stop);
    return () => {
      unsubscribe();
      clearTimeout(timer);
      stop.abort();
    };
  }, [store]);
  return snapshot;
}

/** Fills the caches that the sums then read. */
function prepare(tool: ToolEntry, model: string): void {
  const definition = definitionOf(tool);
  if (!definition) return;
  estimateTool(definition, model);
  strictUsage(definition);
  checklistOf(definition);
  largestResult(tool.mocks, model);
}

import { useEffect, useEffectEvent, useState } from 'react';
import { estimateRequest, estimateTool } from '../core/budget/estimate';
import { type StrictUsage, strictUsage, totalStrictUsage } from '../core/budget/strict-usage';
import { memoize } from '../core/memoize';
import { requestBody } from '../core/workspace/request';
import { definitionOf, enabledTools } from '../core/workspace/tools';
import type { ToolEntry, Workspace } from '../core/workspace/workspace';
import { useAppState } from './hooks';
import { mapInSlices } from './long-work';

export interface Totals extends StrictUsage {
  readonly all: number;
  readonly enabled: number;
  readonly tokens: number;
}

const totalsOf = memoize((workspace: Workspace): Totals => {
  const enabled = enabledTools(workspace);
  const definitions = enabled.map(definitionOf).filter((definition) => definition !== undefined);
  const { settings } = workspace;
  return {
    all: workspace.tools.length,
    enabled: enabled.length,
    tokens: estimateRequest(requestBody(settings, definitions, []), settings.model),
    ...totalStrictUsage(definitions),
  };
});

const PAUSE_MS = 200;

/** The sums visit every tool, so they wait for a pause in typing and then take the tools in slices. */
export function useTotals(): Totals | undefined {
  const workspace = useAppState((state) => state.workspace);
  const [totals, setTotals] = useState<Totals>();
  const pauseMs = useEffectEvent(() => (totals ? PAUSE_MS : 0));
  useEffect(() => {
    const stop = new AbortController();
    async function add(): Promise<void> {
      const prepare = (tool: ToolEntry): unknown => {
        const definition = definitionOf(tool);
        return definition && [estimateTool(definition, workspace.settings.model), strictUsage(definition)];
      };
      if (await mapInSlices(enabledTools(workspace), prepare, stop)) setTotals(totalsOf(workspace));
    }
    const timer = setTimeout(() => void add(), pauseMs());
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [workspace]);
  return totals;
}

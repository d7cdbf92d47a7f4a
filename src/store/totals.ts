import { useEffect, useState } from 'react';
import { estimateRequest, estimateTool } from '../core/budget/estimate';
import { type StrictUsage, strictUsage, totalStrictUsage } from '../core/budget/strict-usage';
import { memoize } from '../core/memoize';
import { requestBody } from '../core/workspace/request';
import { definitionOf, enabledTools } from '../core/workspace/tools';
import type { ToolEntry, Workspace } from '../core/workspace/workspace';
import { useAppState } from './hooks';
import { mapInSlices, useSettled } from './long-work';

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

/** The sums visit every tool, so they wait for a pause in typing and then take the tools in slices. */
export function useTotals(): Totals | undefined {
  const workspace = useSettled(useAppState((state) => state.workspace));
  const [totals, setTotals] = useState<Totals>();
  useEffect(() => {
    const stop = new AbortController();
    const prepare = (tool: ToolEntry): unknown => {
      const definition = definitionOf(tool);
      return definition && [estimateTool(definition, workspace.settings.model), strictUsage(definition)];
    };
    void mapInSlices(enabledTools(workspace), prepare, stop).then((done) => done && setTotals(totalsOf(workspace)));
    return () => stop.abort();
  }, [workspace]);
  return totals;
}

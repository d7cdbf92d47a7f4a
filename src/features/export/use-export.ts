import { useEffect, useMemo, useState } from 'react';
import type { ToolEntry } from '../../core/workspace/workspace';
import { nextTask } from '../../store/long-work';
import { type ExportOrder, type ExportResult, runExport } from './formats';

/** The tools in batches, since copying them all to a worker would stall the page too, and then the order. */
export type ExportMessage = { readonly batch: readonly ToolEntry[] } | ExportOrder;

/** Up to here an export takes less time than starting a worker. */
const MOST_IN_PAGE = 100;
const BATCH = 250;

/** Nothing while a large export is being written. A writer takes the whole list at once, so that runs in a worker. */
export function useExport(order: ExportOrder | undefined): ExportResult | undefined {
  const isLarge = order !== undefined && order.tools.length > MOST_IN_PAGE;
  const small = useMemo(() => (order && !isLarge ? runExport(order) : undefined), [order, isLarge]);
  const [large, setLarge] = useState<{ order: ExportOrder; result: ExportResult }>();

  useEffect(() => {
    if (!order || !isLarge) return undefined;
    const worker = new Worker(new URL('./export.worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('message', ({ data }: MessageEvent<ExportResult>) => {
      setLarge({ order, result: data });
      worker.terminate();
    });
    // A worker that cannot be loaded, as when the connection is gone, must not keep anyone from their backup.
    worker.addEventListener('error', () => setLarge(() => ({ order, result: runExport(order) })));
    void send(worker, order);
    return () => worker.terminate();
  }, [order, isLarge]);

  return small ?? (large?.order === order ? large?.result : undefined);
}

async function send(worker: Worker, { tools, workspace, ...rest }: ExportOrder): Promise<void> {
  const post = (message: ExportMessage): void => worker.postMessage(message);
  for (let start = 0; start < tools.length; start += BATCH) {
    post({ batch: tools.slice(start, start + BATCH) });
    await nextTask();
  }
  post({ ...rest, workspace: { ...workspace, tools: [] }, tools: [] });
}

import type { ToolEntry } from '../../core/workspace/workspace';
import { runExport } from './formats';
import type { ExportMessage } from './use-export';

const received: ToolEntry[] = [];

self.addEventListener('message', ({ data }: MessageEvent<ExportMessage>) => {
  if ('batch' in data) return void received.push(...data.batch);
  const result = runExport({ ...data, workspace: { ...data.workspace, tools: received }, tools: received });
  self.postMessage(result);
});

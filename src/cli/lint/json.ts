import { estimateRequest, estimateTool } from '../../core/budget/estimate';
import { asObject, asString, type Json } from '../../core/document/json';
import { modelsByTool } from '../../core/formats/subjects';
import { unreadPointers } from '../../core/project/unread';
import { sum } from '../../core/sum';
import { coveredAspects } from '../../core/wording/checklist';
import type { FileReport } from './report';

export function jsonReport(reports: readonly FileReport[]): string {
  const files = reports.map(({ path, file, requests, findings }) => ({
    path,
    tokens: sum(requests.map(({ target }) => estimateRequest(target.request, target.model))),
    tools: [...modelsByTool(requests)].map(([tool, model]) => ({
      ...summaryOf(tool.definition, model),
      line: tool.place?.line ?? file?.source?.positionOf(tool.origin.path).line,
      unread: unreadPointers(tool, file?.source),
    })),
    findings: findings.map(({ rule, severity, pointer, line, column, endLine, endColumn, message, writtenAt }) => ({
      rule,
      severity,
      pointer,
      line,
      column,
      endLine,
      endColumn,
      message,
      writtenAt,
    })),
  }));
  return `${JSON.stringify({ files }, null, 2)}\n`;
}

function summaryOf(definition: Json, model: string): { name: string; tokens: number; covers: readonly string[] } {
  const tool = asObject(definition);
  if (!tool) return { name: '', tokens: 0, covers: [] };
  return {
    name: asString(tool.name) ?? asString(tool.type) ?? '',
    tokens: estimateTool(tool, model),
    covers: coveredAspects(tool),
  };
}

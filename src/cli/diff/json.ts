import { isBreaking } from '../../core/diff/change';
import { countBreaking } from '../../core/diff/diff';
import { nameOf } from '../../core/diff/pairs';
import type { Comparison, PlacedFinding } from './compare';

export function jsonReport({ tools, model, impact, findings, unread }: Comparison): string {
  const changed = tools.filter(({ status }) => status !== 'unchanged');
  const report = {
    breaking: countBreaking(tools) > 0,
    tools: changed.map(({ name, status, base, changes }) => ({
      name,
      status,
      previousName: status === 'renamed' && base ? nameOf(base) : undefined,
      changes: changes.map((change) => {
        const { kind, parameter, message, text } = change;
        return { kind, breaking: isBreaking(change), parameter, message, ...text };
      }),
    })),
    unchanged: tools.length - changed.length,
    unread,
    estimate: { model, tokens: impact.tokens, costPerThousandRequests: impact.cost ?? null },
    cacheLostAt: impact.cacheLostAt ?? null,
    findings: { new: findings.added.map(summaryOf), gone: findings.gone.map(summaryOf) },
  };
  return `${JSON.stringify(report, null, 2)}\n`;
}

function summaryOf({ rule, severity, toolName, file, pointer, line, column, message }: PlacedFinding): object {
  return { rule, severity, tool: toolName, file, pointer, line, column, message };
}

import { type Host, LAST_BEDROCK_STRICT_VERSION, lackOf } from '../../../claude/hosts';
import { SOURCES } from '../../../claude/sources';
import { asString, type Path } from '../../../document/json';
import { remove } from '../../../document/operations';
import { suggestion } from '../../fixes';
import type { ModelContext, Remark, ToolRule } from '../../rule';
import { toolWith, WEB_SEARCH } from '../examples';
import { isCalledFromCode } from '../tool/shared';

export const hostTool: ToolRule = {
  id: 'host-tool',
  scope: 'tool',
  severity: 'error',
  title: 'The host does not take this tool',
  reason:
    "Bedrock, Google Cloud and Foundry lack some of the tools that run on Anthropic's servers, and Claude Code takes MCP tools only. Converse takes no empty description. Where support depends on the deployment, or rests on reports, this is a warning.",
  source: SOURCES.bedrock,
  examples: { bad: WEB_SEARCH, good: toolWith(), host: 'bedrock' },
  check({ tool, builtin, isCustom }, model) {
    const { host } = model;
    if (host.id === 'api') return [];
    if (builtin && host.id === 'claude-code') {
      return [
        { path: ['type'], message: 'An MCP server cannot offer an Anthropic-defined tool.', severity: 'warning' },
      ];
    }
    const type = asString(tool.type) ?? '';
    const remarks = builtin ? lackRemarks(host, type, ['type']) : [];
    if (isCustom && isCalledFromCode(tool)) remarks.push(...lackRemarks(host, 'code_execution', ['allowed_callers']));
    if (tool.strict === true) remarks.push(...strictRemarks(model));
    if (host.id === 'bedrock-converse' && tool.description === '') {
      const fixes = [suggestion('Remove it', remove(['description']))];
      remarks.push({ path: ['description'], message: `${host.label} refuses an empty description.`, fixes });
    }
    return remarks;
  },
};

export function lackRemarks(host: Host, feature: string, path: Path): Remark[] {
  const lack = lackOf(host, feature);
  if (!lack) return [];
  return lack.caveat
    ? [{ path, message: `${host.label} may not take ${feature}. ${lack.caveat}`, severity: 'warning' }]
    : [{ path, message: `${host.label} does not take ${feature}.` }];
}

function strictRemarks({ id, host, facts }: ModelContext): Remark[] {
  if (host.platform !== 'bedrock' || !facts || facts.version <= LAST_BEDROCK_STRICT_VERSION) return [];
  const message = `Bedrock may refuse strict on ${id}. Until September 2026 it took it only on models up to ${LAST_BEDROCK_STRICT_VERSION}.`;
  return [
    { path: ['strict'], message, severity: 'warning', fixes: [suggestion('Switch off strict', remove(['strict']))] },
  ];
}

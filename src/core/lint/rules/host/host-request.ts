import { SOURCES } from '../../../claude/sources';
import { asObject } from '../../../document/json';
import { set } from '../../../document/operations';
import { suggestion } from '../../fixes';
import type { RequestRule } from '../../rule';
import { requestWith } from '../examples';
import { lackRemarks } from './host-tool';

export const hostRequest: RequestRule = {
  id: 'host-request',
  scope: 'request',
  severity: 'error',
  title: 'The host does not take this setting',
  reason:
    'The clouds have no MCP connector or Message Batches, and InvokeModel has no automatic cache breakpoint. Converse has no tool choice "none", and takes no empty list of tools.',
  source: SOURCES.converse,
  examples: {
    bad: requestWith({ tool_choice: { type: 'none' } }),
    good: requestWith({ tool_choice: { type: 'auto' } }),
    host: 'bedrock-converse',
  },
  check({ body, tools, isBatched, model: { host } }) {
    if (host.platform === 'anthropic') return [];
    const remarks = ['mcp_servers', 'cache_control'].flatMap((key) => (body[key] ? lackRemarks(host, key, [key]) : []));
    if (isBatched) {
      remarks.push({ path: [], message: `${host.label} has no Message Batches API.`, severity: 'warning' });
    }
    if (host.id !== 'bedrock-converse') return remarks;

    if (asObject(body.tool_choice)?.type === 'none') {
      const path = ['tool_choice', 'type'];
      const fixes = [suggestion('Use auto', set(path, 'auto'))];
      remarks.push({ path, message: `${host.label} has no tool choice "none". Leave the tools out instead.`, fixes });
    }
    if (body.tools && tools.length === 0) {
      remarks.push({ path: ['tools'], message: `${host.label} needs at least one tool in a toolConfig.` });
    }
    return remarks;
  },
};

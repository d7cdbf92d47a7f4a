import { BETAS, betasIn } from '../../../claude/betas';
import { SOURCES } from '../../../claude/sources';
import { asObject, asString, isArray } from '../../../document/json';
import { remove } from '../../../document/operations';
import { quote } from '../../../schema/describe';
import { suggestion } from '../../fixes';
import type { RequestRemark, RequestRule } from '../../rule';
import { requestWith } from '../examples';
import { addTool } from './shared';

const toolsetFor = (name: string): { type: string; mcp_server_name: string } => ({
  type: 'mcp_toolset',
  mcp_server_name: name,
});
const serverNamed = (name: string): Record<string, string> => ({ type: 'url', name, url: 'https://example.com/mcp' });

export const mcpUnused: RequestRule = {
  id: 'mcp-unused',
  scope: 'request',
  severity: 'error',
  title: 'MCP servers and toolsets do not pair up',
  reason: `Each entry of mcp_servers is used by exactly one mcp_toolset. Only the first beta, ${BETAS.firstMcpClient}, did without toolsets.`,
  source: SOURCES.mcpConnector,
  examples: {
    bad: requestWith({ mcp_servers: ['parcels', 'depots'].map(serverNamed) }, [toolsetFor('parcels')]),
    good: requestWith({ mcp_servers: [serverNamed('parcels')] }, [toolsetFor('parcels')]),
  },
  check({ body, tools }) {
    const betas = betasIn(body);
    if (!isArray(body.mcp_servers) || betas.includes(BETAS.firstMcpClient)) return [];
    const names = body.mcp_servers.map((server) => asString(asObject(server)?.name));
    const used = new Set<string>();
    const remarks: RequestRemark[] = [];
    for (const [index, { tool }] of tools.entries()) {
      const name = tool.type === 'mcp_toolset' ? asString(tool.mcp_server_name) : undefined;
      if (name === undefined) continue;
      const at = { tool: index, path: ['mcp_server_name'] };
      if (used.has(name)) remarks.push({ ...at, message: `Another toolset uses the server ${quote(name)} already.` });
      else if (!names.includes(name)) {
        remarks.push({ ...at, message: `mcp_servers has no server named ${quote(name)}.` });
      }
      used.add(name);
    }
    // With no toolset and no beta in sight, the header may name the first beta.
    const severity = used.size > 0 || betas.some((beta) => beta.startsWith('mcp-client')) ? 'error' : 'warning';
    for (const [index, name] of names.entries()) {
      if (name === undefined || used.has(name)) continue;
      const path = ['mcp_servers', index];
      const fixes = [addTool('Add its toolset', toolsetFor(name), tools), suggestion('Remove it', remove(path))];
      remarks.push({ path, message: `No mcp_toolset uses the server ${quote(name)}.`, severity, fixes });
    }
    return remarks;
  },
};

import { betasIn } from '../../../claude/betas';
import { SOURCES } from '../../../claude/sources';
import { asString, isArray } from '../../../document/json';
import { quote } from '../../../schema/describe';
import type { RequestRemark, RequestRule } from '../../rule';
import { requestWith } from '../examples';

const toolset = { type: 'mcp_toolset', mcp_server_name: 'parcels' };
const server = { type: 'url', name: 'parcels', url: 'https://example.com/mcp' };

export const builtinSetup: RequestRule = {
  id: 'builtin-setup',
  scope: 'request',
  severity: 'warning',
  title: 'An Anthropic-defined tool needs more from the request',
  reason:
    'A beta tool is refused without its anthropic-beta header, and an MCP toolset without its entry in mcp_servers. A file shows no headers, so this is a warning, which a betas list in the body settles.',
  source: SOURCES.toolReference,
  examples: {
    bad: requestWith({}, [toolset]),
    good: requestWith({ betas: ['mcp-client-2026-11-21'], mcp_servers: [server] }, [toolset]),
  },
  check({ body, tools }) {
    const remarks: RequestRemark[] = [];
    // Each version of the computer tool has a header of its own. Any date of another beta will do.
    const kindOf = (beta: string): string => (beta.startsWith('computer-use') ? beta : beta.replace(/[\d-]+$/, ''));
    tools.forEach(({ tool, builtin }, index) => {
      if (!builtin?.beta) return;
      if (!betasIn(body).map(kindOf).includes(kindOf(builtin.beta))) {
        remarks.push({
          tool: index,
          path: ['type'],
          message: `This tool needs the header anthropic-beta: ${builtin.beta}.`,
        });
      }
      const name = asString(tool.mcp_server_name);
      if (name !== undefined && !isArray(body.mcp_servers)) {
        remarks.push({
          tool: index,
          path: ['mcp_server_name'],
          message: `The request needs a server named ${quote(name)} in mcp_servers.`,
        });
      }
    });
    return remarks;
  },
};

import { CLAUDE_CODE, nameInClaudeCode } from '../../../claude/hosts';
import { API_LIMITS } from '../../../claude/limits';
import { SOURCES } from '../../../claude/sources';
import { plural } from '../../../words';
import type { McpRule, Remark } from '../../rule';
import { toolWith } from '../examples';

/** Whoever installs a server names it. A plugin's is `plugin_<plugin>_<server>`, which is often this long. */
const USUAL_SERVER_NAME = 32;
const SHORT_SERVER_NAME = 12;
const path = ['name'];

export const claudeCodeName: McpRule = {
  id: 'claude-code-name',
  scope: 'mcp',
  severity: 'warning',
  title: 'Claude Code changes the name, or drops the tool for it',
  reason: `A tool becomes mcp__<server>__<tool>, with _ for each character that the API refuses. By one report, a tool whose full name passes ${API_LIMITS.nameLength} characters is left out. Behind a gateway that stops at ${API_LIMITS.portableNameLength}, the request fails.`,
  source: SOURCES.claudeCode,
  examples: { bad: toolWith({ name: 'track_parcel_'.repeat(9) }), good: toolWith(), host: 'claude-code' },
  check({ name }, { host }) {
    if (host.id !== 'claude-code') return [];
    const seen = nameInClaudeCode(name);
    const remarks: Remark[] =
      seen === name ? [] : [{ path, message: `Claude sees this name as mcp__<server>__${seen}.`, severity: 'hint' }];
    const roomWithin = (limit: number): number => limit - CLAUDE_CODE.prefixLength - name.length;
    const forServer = (room: number): string =>
      room > 0 ? `when the server's name has more than ${plural(room, 'character')}` : "whatever the server's name";

    const [room, portableRoom] = [roomWithin(API_LIMITS.nameLength), roomWithin(API_LIMITS.portableNameLength)];
    if (room < USUAL_SERVER_NAME) {
      remarks.push({
        path,
        message: `With its prefix this name is too long, and the tool is left out, ${forServer(room)}.`,
      });
    } else if (portableRoom < SHORT_SERVER_NAME) {
      const message = `With its prefix this name passes the ${API_LIMITS.portableNameLength} characters of older gateways, ${forServer(portableRoom)}.`;
      remarks.push({ path, message, severity: 'hint' });
    }
    return remarks;
  },
};

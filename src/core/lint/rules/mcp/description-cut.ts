import { CLAUDE_CODE } from '../../../claude/hosts';
import { SOURCES } from '../../../claude/sources';
import { asString } from '../../../document/json';
import { formatCount } from '../../../words';
import type { McpRule } from '../../rule';
import { toolWith } from '../examples';

const { descriptionLength, olderDescriptionLength, olderUntil } = CLAUDE_CODE;
const QUOTED = 32;
const SENTENCE = 'Tracks a parcel. ';

export const descriptionCut: McpRule = {
  id: 'description-cut',
  scope: 'mcp',
  severity: 'warning',
  title: 'Claude Code cuts the description',
  reason: `By users' reports it keeps ${formatCount(descriptionLength)} characters of a tool that is loaded up front, and drops the rest without a word. Before ${olderUntil} it kept ${formatCount(olderDescriptionLength)}, which gives a hint. Put what matters first, and move detail to the parameters.`,
  source: SOURCES.claudeCode,
  examples: { bad: toolWith({ description: SENTENCE.repeat(250) }), good: toolWith({ description: SENTENCE.trim() }) },
  check({ tool }) {
    const text = asString(tool.description) ?? '';
    if (text.length <= olderDescriptionLength) return [];
    const isCutToday = text.length > descriptionLength;
    const kept = isCutToday ? descriptionLength : olderDescriptionLength;
    const seam = `…${text.slice(kept - QUOTED, kept)} | ${text.slice(kept, kept + QUOTED)}…`.replace(/\s+/g, ' ');
    const client = isCutToday ? 'Claude Code keeps' : `Claude Code before ${olderUntil} keeps`;
    const message = `${client} ${formatCount(kept)} characters, and drops ${formatCount(text.length - kept)}, from the bar on: “${seam}”`;
    return [{ path: ['description'], message, severity: isCutToday ? 'warning' : 'hint' }];
  },
};

import { SOURCES } from '../../../claude/sources';
import { asObject, asString } from '../../../document/json';
import type { Remark, RequestRule } from '../../rule';
import { CALL, conversation, RESULT } from '../examples';
import { blocksOfType, callIdOf, turnsOf } from './turns';

export const orphanResult: RequestRule = {
  id: 'orphan-result',
  scope: 'request',
  severity: 'error',
  title: 'A result has no call',
  reason:
    'A tool_result answers one tool_use of the turn just before it, once, unless an earlier result left that call running. Trimming a history often cuts a pair in two. The API answers calls to server tools itself. A result repeats the toolset_name of its call.',
  source: SOURCES.toolResults,
  alsoReads: 'messages',
  examples: { bad: conversation([{ type: 'text', text: 'Looking.' }], [RESULT]), good: conversation([CALL], [RESULT]) },
  check({ body }) {
    // The server holds the earlier turns of a thread.
    if (asObject(body.thread)?.type === 'continue') return [];
    const remarks: Remark[] = [];
    const running = new Set<string>();
    for (const [index, turn] of turnsOf(body).entries()) {
      if (turn.role !== 'user') continue;
      const calls = blocksOfType(turnsOf(body)[index - 1], 'tool_use');
      const called = new Map(calls.map((call) => [callIdOf(call), asString(call.block.toolset_name)]));
      const open = new Set(called.keys());
      for (const result of blocksOfType(turn, 'tool_result')) {
        const id = callIdOf(result);
        if (id === undefined) continue;
        const isAwaited = open.delete(id) || running.delete(id);
        if (result.block.status === 'running') running.add(id);
        if (!isAwaited) remarks.push({ path: result.path, message: complaint(id, called.has(id)) });
        const toolset = called.get(id);
        if (toolset && result.block.toolset_name !== toolset) {
          remarks.push({
            path: result.path,
            message: `This result must repeat its call's "toolset_name": "${toolset}".`,
          });
        }
      }
    }
    return remarks;
  },
};

function complaint(id: string, wasCalled: boolean): string {
  if (wasCalled) return `The call ${id} has a result already, and takes only one.`;
  if (id.startsWith('srvtoolu_')) return `${id} is a call to a server tool. The API answers it, so send no result.`;
  return `The turn before has no tool_use with the id ${id}.`;
}

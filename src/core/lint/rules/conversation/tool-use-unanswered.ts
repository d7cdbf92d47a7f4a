import { SOURCES } from '../../../claude/sources';
import { asString } from '../../../document/json';
import type { RequestRule } from '../../rule';
import { CALL, conversation, RESULT } from '../examples';
import { blocksOfType, callIdOf, turnsOf } from './turns';

export const toolUseUnanswered: RequestRule = {
  id: 'tool-use-unanswered',
  scope: 'request',
  severity: 'error',
  title: 'A call has no result',
  reason:
    'Every tool_use is answered in the very next user turn, even one that failed or was skipped. User messages in a row count as one turn.',
  source: SOURCES.toolResults,
  alsoReads: 'messages',
  examples: {
    bad: conversation([CALL], [{ type: 'text', text: 'Never mind.' }]),
    good: conversation([CALL], [{ ...RESULT, content: 'Skipped.', is_error: true }]),
  },
  check: ({ body }) =>
    turnsOf(body).flatMap((turn, index, turns) => {
      if (turn.role !== 'assistant') return [];
      const answered = new Set(blocksOfType(turns[index + 1], 'tool_result').map(callIdOf));
      return blocksOfType(turn, 'tool_use')
        .filter((call) => callIdOf(call) !== undefined && !answered.has(callIdOf(call)))
        .map(({ block, path }) => ({
          path,
          message: `The call ${asString(block.id)} to ${asString(block.name) ?? 'a tool'} has no tool_result in the next user turn.`,
        }));
    }),
};

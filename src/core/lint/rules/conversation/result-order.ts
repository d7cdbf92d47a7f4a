import { SOURCES } from '../../../claude/sources';
import { asString, valueAt } from '../../../document/json';
import type { Remark, RequestRule } from '../../rule';
import { CALL, conversation, RESULT } from '../examples';
import { type Block, blocksOfType, callIdOf, type Turn, turnsOf } from './turns';

const NOTE = { type: 'text', text: 'Be brief.' };

export const resultOrder: RequestRule = {
  id: 'result-order',
  scope: 'request',
  severity: 'error',
  title: 'Something stands before a result, or beside one that must stand alone',
  reason:
    'Results come first in their turn, and any text after them. While a server tool or code still waits, the turn holds results only.',
  source: SOURCES.toolResults,
  alsoReads: 'messages',
  examples: { bad: conversation([CALL], [NOTE, RESULT]), good: conversation([CALL], [RESULT, NOTE]) },
  check: ({ body }) =>
    turnsOf(body).flatMap(({ role, blocks }, index, turns): Remark[] => {
      const before = turns[index - 1];
      const first = blocks.findIndex(({ block }) => block.type !== 'tool_result');
      const other = blocks[first];
      if (role !== 'user' || !before || !other) return [];

      const calls = blocksOfType(before, 'tool_use');
      const called = new Set(calls.map(callIdOf));
      const late = blocks.slice(first).find((at) => at.block.type === 'tool_result' && called.has(callIdOf(at)));
      if (late) return [{ path: late.path, message: 'A tool_result must come before any other block of its turn.' }];

      const waiting = openServerCall(before) ?? calls.find(isFromCode);
      const message = `The call ${waiting && callIdOf(waiting)} is still open, so this turn may hold results only.`;
      return waiting ? [{ path: other.path, message }] : [];
    }),
};

/** Results are counted, since logs often mask the ids in them. */
function openServerCall(turn: Turn): Block | undefined {
  const finished = turn.blocks.flatMap(({ block }) => block.tool_use_id ?? []);
  const calls = blocksOfType(turn, 'server_tool_use');
  return calls.length > finished.length
    ? calls.findLast(({ block }) => !finished.includes(block.id ?? null))
    : undefined;
}

function isFromCode({ block }: Block): boolean {
  return asString(valueAt(block, ['caller', 'type']))?.startsWith('code_execution') ?? false;
}

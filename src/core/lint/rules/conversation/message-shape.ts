import { BLOCK_SHAPES, MESSAGE_SHAPE } from '../../../claude/message-fields';
import { SOURCES } from '../../../claude/sources';
import { asArray, asString, isObject } from '../../../document/json';
import { checkShape } from '../../fixed-shapes';
import type { Remark, RequestRule } from '../../rule';
import { CALL, conversation, RESULT } from '../examples';
import { type Block, turnsOf } from './turns';

export const messageShape: RequestRule = {
  id: 'message-shape',
  scope: 'request',
  severity: 'error',
  title: 'A message or a block is malformed',
  reason:
    'A message has a role and content, which is text or a list of blocks. Calls come from the assistant and results from the user: there is no "tool" role. A result is text or blocks, so data goes in as JSON text. It has is_error or status, not both, and the status "running" needs the wait tool.',
  source: SOURCES.toolResults,
  alsoReads: 'messages',
  examples: {
    bad: conversation([CALL], [{ ...RESULT, content: { depot: 'Leeds' } }]),
    good: conversation([CALL], [{ ...RESULT, content: '{"depot": "Leeds"}' }]),
  },
  check({ body, tools }) {
    const ofMessages = asArray(body.messages).flatMap((message, index): Remark[] => {
      const path = ['messages', index];
      const isBare = isObject(message) && message.role !== 'system' && message.content === undefined;
      return isBare ? [{ path, message: 'A message needs content.' }] : checkShape(message, MESSAGE_SHAPE, path);
    });
    const canWait = tools.some(({ builtin }) => builtin?.name === 'wait');
    return ofMessages.concat(
      turnsOf(body).flatMap(({ role, blocks }) => blocks.flatMap((at) => faults(at, role, canWait))),
    );
  },
};

function faults({ block, path }: Block, role: string, canWait: boolean): Remark[] {
  const type = asString(block.type) ?? '';
  const known = BLOCK_SHAPES.get(type);
  if (known?.role && known.role !== role) return [{ path, message: `Only the ${known.role} sends a ${type} block.` }];
  if (type === 'tool_result' && block.status !== undefined) {
    const at = [...path, 'status'];
    if (block.is_error !== undefined) return [{ path: at, message: 'Send status or is_error, not both.' }];
    if (block.status === 'running' && !canWait) {
      return [{ path: at, message: 'A call can stay running only in a request that has the wait tool.' }];
    }
  }
  return checkShape(block, known?.shape, path);
}

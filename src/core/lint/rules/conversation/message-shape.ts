import { BLOCKS, MESSAGE_SHAPE } from '../../../claude/message-fields';
import { SOURCES } from '../../../claude/sources';
import { closest } from '../../../closest';
import { asArray, asObject, asString, isObject, type Json, type JsonObject, type Path } from '../../../document/json';
import { quote } from '../../../schema/describe';
import { checkShape } from '../../fixed-shapes';
import type { Remark, RequestRule } from '../../rule';
import { CALL, conversation, RESULT } from '../examples';
import { type Block, blocksIn, turnsOf } from './turns';

export const messageShape: RequestRule = {
  id: 'message-shape',
  scope: 'request',
  severity: 'error',
  title: 'A message or a block is malformed',
  reason:
    'A message has a role and content, which is text or a list of blocks. Calls come from the assistant and results from the user: there is no "tool" role. A result is text or blocks, so data goes in as JSON text. It has is_error or status, not both, and the status "running" needs the wait tool. A field or a type of block that Toolwright does not know may be a new one, so it gets a warning.',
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
      return isBare ? [{ path, message: 'A message needs content.' }] : checkFields(message, MESSAGE_SHAPE, path);
    });
    const canWait = tools.some(({ builtin }) => builtin?.name === 'wait');
    return ofMessages.concat(
      blocksIn(asArray(body.system), ['system']).flatMap((at) => faults(at, 'system', canWait)),
      turnsOf(body).flatMap(({ role, blocks }) => blocks.flatMap((at) => faults(at, role, canWait))),
    );
  },
};

function faults({ block, path }: Block, role: string, canWait: boolean): Remark[] {
  const type = asString(block.type) ?? '';
  const known = BLOCKS.get(type);
  if (type && !known) {
    return [
      {
        path: [...path, 'type'],
        message: `Toolwright knows no block of the type ${quote(type)}.`,
        severity: 'warning',
      },
    ];
  }
  if (known?.role && known.role !== role) return [{ path, message: `Only the ${known.role} sends a ${type} block.` }];
  if (type === 'tool_result' && block.status !== undefined) {
    const at = [...path, 'status'];
    if (block.is_error !== undefined) return [{ path: at, message: 'Send status or is_error, not both.' }];
    if (block.status === 'running' && !canWait) {
      return [{ path: at, message: 'A call can stay running only in a request that has the wait tool.' }];
    }
  }
  const inner = type === 'tool_result' ? blocksIn(asArray(block.content), [...path, 'content']) : [];
  return checkFields(block, known?.shape, path).concat(
    inner.flatMap((at) => checkFields(at.block, BLOCKS.get(asString(at.block.type) ?? '')?.shape, at.path)),
  );
}

/** The API refuses a field that it does not know, but one that Toolwright does not know may be new. */
function checkFields(value: Json, shape: JsonObject | undefined, path: Path): Remark[] {
  if (!shape) return [];
  const known = Object.keys(asObject(shape.properties) ?? {});
  const strangers = Object.keys(asObject(value) ?? {}).filter((key) => !known.includes(key));
  return checkShape(value, shape, path).concat(
    strangers.map((key) => {
      const meant = closest(key, known);
      const advice = meant ? `Write "${meant}" if you meant that.` : 'The API refuses fields that it does not know.';
      return {
        path: [...path, key],
        message: `Toolwright knows no field ${quote(key)} here. ${advice}`,
        severity: 'warning',
      };
    }),
  );
}

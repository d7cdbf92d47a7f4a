import { SOURCES } from '../../../claude/sources';
import { asArray, asObject, isArray, type Json } from '../../../document/json';
import type { Remark, RequestRule } from '../../rule';
import { CALL, conversation, RESULT } from '../examples';
import { type Block, blocksIn } from './turns';

export const emptyContent: RequestRule = {
  id: 'empty-content',
  scope: 'request',
  severity: 'error',
  title: 'A text block or an error result is empty',
  reason:
    'The API refuses an empty text block, and a result that has is_error and no content. Say what went wrong, so that Claude can correct its call. A result that succeeded may be empty.',
  source: SOURCES.toolResults,
  alsoReads: 'messages',
  examples: {
    bad: conversation([CALL], [{ ...RESULT, content: '', is_error: true }]),
    good: conversation([CALL], [{ ...RESULT, content: 'No parcel has that id.', is_error: true }]),
  },
  check({ body }) {
    const ofMessages = asArray(body.messages).flatMap((message, index, messages): Remark[] => {
      const { role, content } = asObject(message) ?? {};
      const path = ['messages', index, 'content'];
      if (!isEmpty(content)) return blocksIn(content, path).flatMap(faults);
      const mayBeEmpty =
        content === undefined || role === 'system' || (role === 'assistant' && index === messages.length - 1);
      if (mayBeEmpty) return [];
      return role === 'user'
        ? [{ path, message: 'A user message cannot be empty.' }]
        : [{ path, message: 'The API may refuse an empty reply. Leave it out of the history.', severity: 'warning' }];
    });
    // A file often keeps the list empty, for a program to fill.
    if (isArray(body.messages) && body.messages.length === 0) {
      ofMessages.push({
        path: ['messages'],
        message: 'The request needs a message before it is sent.',
        severity: 'hint',
      });
    }
    return [...blocksIn(asArray(body.system), ['system']).flatMap(faults), ...ofMessages];
  },
};

const isEmpty = (content: Json | undefined): boolean =>
  content === undefined || content === '' || (isArray(content) && content.length === 0);

function faults({ block, path }: Block): Remark[] {
  const { type, text, content } = block;
  if (type === 'text' && typeof text === 'string' && text.trim() === '') {
    return text === ''
      ? [{ path, message: 'A text block cannot be empty. Leave it out.' }]
      : [{ path, message: 'The API may refuse text that is only white space.', severity: 'warning' }];
  }
  if (type !== 'tool_result') return [];
  if (isEmpty(content) && (block.is_error === true || block.status === 'failed')) {
    return [{ path, message: 'A result that is an error needs content. Say what went wrong.' }];
  }
  return blocksIn(asArray(content), [...path, 'content']).flatMap(faults);
}

import { CALL_ID } from '../../../claude/message-fields';
import { SOURCES } from '../../../claude/sources';
import { quote } from '../../../schema/describe';
import type { Remark, RequestRule } from '../../rule';
import { CALL, conversation, RESULT } from '../examples';
import { blocksOfType, callIdOf, turnsOf } from './turns';

const foreign = 'functions.track_parcel:0';

export const toolUseId: RequestRule = {
  id: 'tool-use-id',
  scope: 'request',
  severity: 'error',
  title: "A call's id is repeated or malformed",
  reason:
    'An id has letters, digits, underscores and hyphens, and is used once in the conversation. Ids from other providers often have dots or colons, or start again at each turn.',
  source: SOURCES.toolResults,
  alsoReads: 'messages',
  examples: {
    bad: conversation([{ ...CALL, id: foreign }], [{ ...RESULT, tool_use_id: foreign }]),
    good: conversation([CALL], [RESULT]),
  },
  check({ body }) {
    const seen = new Set<string>();
    const calls = turnsOf(body).flatMap((turn) => blocksOfType(turn, 'tool_use'));
    return calls.flatMap((call): Remark[] => {
      const id = callIdOf(call);
      if (id === undefined) return [];
      const path = [...call.path, 'id'];
      if (seen.has(id)) return [{ path, message: `An earlier call has the id ${quote(id)}, and ids must be unique.` }];
      seen.add(id);
      return CALL_ID.test(id) ? [] : [{ path, message: `The id ${quote(id)} must be letters, digits, _ and -.` }];
    });
  },
};

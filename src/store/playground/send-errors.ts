import { sendingTarget, subjectOf } from '../../core/lint/target';
import { type Conversation, requestOf } from '../../core/run/conversation';
import type { CheckInput } from '../../core/schema/check-input';
import type { HeldSend } from './state';

/** Checks the very request that is about to go, which after an edit is not the one that the Problems panel shows. */
export async function sendErrors(
  conversation: Conversation,
  checkInput: CheckInput,
  hasNewTools: boolean,
): Promise<HeldSend['errors']> {
  const { prompt, answers, otherMessages } = conversation.turns.at(-1) ?? {};
  // A resumed turn ends with the assistant, which the checker would take for a prefill.
  if (prompt === undefined && !answers && !otherMessages) return [];
  const { check } = await import('../../core/lint/check');
  const errors = await check(conversation.tools.map(subjectOf), sendingTarget(requestOf(conversation)), checkInput);
  if (hasNewTools) return errors;
  // The endpoint has taken these tools already, and with results it is only the messages that are new.
  return errors.filter(({ toolId, path }) => !toolId && (prompt !== undefined || path[0] === 'messages'));
}

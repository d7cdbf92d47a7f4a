import { sendingTarget, subjectOf } from '../../core/lint/target';
import { type Conversation, requestOf } from '../../core/run/conversation';
import type { CheckInput } from '../../core/schema/check-input';
import type { HeldSend } from './state';

/** Checks the very request that is about to go, which after an edit is not the one that the Problems panel shows. */
export async function sendErrors(conversation: Conversation, checkInput: CheckInput): Promise<HeldSend['errors']> {
  const { check } = await import('../../core/lint/check');
  const errors = await check(conversation.tools.map(subjectOf), sendingTarget(requestOf(conversation)), checkInput);
  // Once the API has taken a conversation's tools, they are past doubt, and could not be changed anyway.
  return errors.filter(({ toolId }) => conversation.turns.length === 1 || !toolId);
}

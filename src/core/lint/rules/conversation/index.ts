import type { RequestRule } from '../../rule';
import { emptyContent } from './empty-content';
import { messageShape } from './message-shape';
import { orphanResult } from './orphan-result';
import { prefill } from './prefill';
import { resultOrder } from './result-order';
import { toolReference } from './tool-reference';
import { toolUseId } from './tool-use-id';
import { toolUseUnanswered } from './tool-use-unanswered';

export const CONVERSATION_RULES: readonly RequestRule[] = [
  messageShape,
  toolUseUnanswered,
  orphanResult,
  resultOrder,
  toolUseId,
  toolReference,
  emptyContent,
  prefill,
];

import { asObject, type Json } from '../document/json';
import { DETAIL_FIELDS, savedTool } from '../workspace/saved-fields';
import {
  anyObject,
  flag,
  list,
  number,
  object,
  oneOf,
  optional,
  readIfSound,
  type Shape,
  text,
} from '../workspace/shape';
import type { MockResult } from '../workspace/workspace';
import type { Conversation, Turn } from './conversation';
import { FAILURE_KINDS, type Failure } from './failure';
import { type Block, completed, type Reply } from './reply';
import type { TurnResult } from './turn';

const VERSION = 1;

const savedBlock = object<Block>({
  content: anyObject,
  state: oneOf(['streaming', 'complete', 'cut-off', 'malformed']),
  inputText: optional(text),
});

/** A call's input is read from its text again, since storage rounds a big number. */
const block: Shape<Block> = (value, path) => {
  const saved = savedBlock(value, path);
  return saved.state === 'complete' && saved.inputText ? completed(saved) : saved;
};

const failure = object<Failure>({
  kind: oneOf(FAILURE_KINDS),
  detail: text,
  retryable: flag,
  retryAfterMs: optional(number),
  status: optional(number),
  requestId: optional(text),
  body: optional(text),
});

// Omit flattens the union, so that each field can have one shape.
const result = object<Omit<TurnResult, never>>({
  outcome: oneOf(['complete', 'truncated', 'cancelled', 'failed']),
  failure: optional(failure),
  reply: object<Reply>({ envelope: anyObject, blocks: list(block) }),
  firstTokenMs: optional(number),
  durationMs: number,
});

export const savedTurnResult = result as Shape<TurnResult>;

const turn = object<Turn>({
  prompt: optional(text),
  answers: optional(list(object<MockResult>({ content: text, isError: flag }))),
  settings: DETAIL_FIELDS.settings,
  result: optional(savedTurnResult),
  replaced: optional(list(savedTurnResult)),
});

const conversation = object<Conversation>({
  id: text,
  startedAt: number,
  isDryRun: flag,
  system: text,
  tools: list(savedTool),
  history: optional(list(anyObject)),
  turns: list(turn),
});

export function saveConversation(saved: Conversation): object {
  return { version: VERSION, conversation: saved };
}

/** Nothing for a record that is damaged or from a newer Toolwright, which is then left as it is. */
export function loadConversation(record: Json): Conversation | undefined {
  const saved = asObject(record);
  return saved?.version === VERSION ? readIfSound(conversation, saved.conversation) : undefined;
}

import * as v from 'valibot';
import type { Json } from '../document/json';
import { DETAIL_FIELDS, RESULT_FIELDS, savedTool } from '../workspace/saved-fields';
import { absentOr, ifValid, jsonObject, objectOf, type Schema } from '../workspace/validate';
import type { Conversation, LiveReport, ToolResult, Turn } from './conversation';
import { FAILURE_KINDS, type Failure } from './failure';
import { type Block, completed, type Reply } from './reply';
import type { TurnResult } from './turn';

const savedBlock = objectOf<Block>({
  content: jsonObject,
  state: v.picklist(['streaming', 'complete', 'cut-off', 'malformed']),
  inputText: absentOr(v.string()),
});

/** A call's input is read from its text again, since storage rounds a big number. */
const block = v.pipe(
  savedBlock,
  v.transform((saved) => (saved.state === 'complete' && saved.inputText ? completed(saved) : saved)),
);

const failure = objectOf<Failure>({
  kind: v.picklist(FAILURE_KINDS),
  detail: v.string(),
  retryable: v.boolean(),
  retryAfterMs: absentOr(v.number()),
  status: absentOr(v.number()),
  requestId: absentOr(v.string()),
  body: absentOr(v.string()),
});

// Omit flattens the union, so that each field can have one shape.
const result = objectOf<Omit<TurnResult, never>>({
  outcome: v.picklist(['complete', 'truncated', 'cancelled', 'failed']),
  failure: absentOr(failure),
  reply: objectOf<Reply>({ envelope: jsonObject, blocks: v.array(block) }),
  firstTokenMs: absentOr(v.number()),
  durationMs: v.number(),
  stoppedBecause: absentOr(v.string()),
});

export const savedTurnResult = result as Schema<TurnResult>;

const live = objectOf<LiveReport>({
  outcome: v.picklist(['answered', 'refused', 'failed']),
  structured: absentOr(v.string()),
  fitsSchema: absentOr(v.boolean()),
  problems: v.array(v.string()),
  log: absentOr(v.string()),
});

export const savedToolResult = objectOf<ToolResult>({ ...RESULT_FIELDS, live: absentOr(live) });

export const savedTurn = objectOf<Turn>({
  prompt: absentOr(v.string()),
  answers: absentOr(v.array(savedToolResult)),
  otherMessages: absentOr(v.object({ before: v.array(jsonObject), after: v.array(jsonObject) })),
  settings: DETAIL_FIELDS.settings,
  result: absentOr(savedTurnResult),
  replaced: absentOr(v.array(savedTurnResult)),
  isLeftOut: absentOr(v.boolean()),
});

const conversation = objectOf<Conversation>({
  id: v.string(),
  startedAt: v.number(),
  isDryRun: v.boolean(),
  isRecorded: absentOr(v.boolean()),
  baseline: absentOr(DETAIL_FIELDS.settings),
  system: v.string(),
  tools: v.array(savedTool),
  history: absentOr(v.array(jsonObject)),
  turns: v.array(savedTurn),
});

/** Nothing for a record that is damaged, which is then left as it is. */
export function loadConversation(record: Json): Conversation | undefined {
  return ifValid(conversation, record);
}

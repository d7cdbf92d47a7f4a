import { asArray, asObject, asString, isObject, type Json, type JsonObject, valueAt } from '../document/json';
import { printJson } from '../document/print';
import { openCalls, type ToolResult, type Turn } from './conversation';
import type { FailureKind } from './failure';
import { type Block, EMPTY_REPLY, finishReply, isTruncated, type Reply, stopReasonOf } from './reply';
import type { TurnResult } from './turn';

// The API's messages, read back as the parts of a turn.

const KINDS = new Map<Json | undefined, FailureKind>([
  ['invalid_request_error', 'bad-request'],
  ['authentication_error', 'bad-key'],
  ['billing_error', 'billing'],
  ['permission_error', 'forbidden'],
  ['not_found_error', 'not-found'],
  ['request_too_large', 'too-large'],
  ['rate_limit_error', 'rate-limited'],
  ['overloaded_error', 'overloaded'],
]);

export function blocksIn(content: Json | undefined): JsonObject[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : asArray(content).filter(isObject);
}

/** What the messages between two replies say. Whatever is neither a prompt nor a result is kept as it is. */
export function saidIn(
  messages: readonly JsonObject[],
  previous = EMPTY_REPLY,
): Pick<Turn, 'prompt' | 'answers' | 'otherMessages'> {
  const blocks = messages.flatMap(({ role, content }) => (role === 'user' ? blocksIn(content) : []));
  const found = openCalls(previous).map(({ id }) => blocks.find(({ tool_use_id }) => tool_use_id === id));
  // With a result missing, the rest stay as they were sent: filling the gap would hide the fault.
  const results = found.every(isObject) ? found : [];
  const texts = blocks.filter(({ type }) => type === 'text');
  const othersIn = (part: JsonObject[]): JsonObject[] => {
    const content = part.filter((block) => !texts.includes(block) && !results.includes(block));
    return content.length > 0 ? [{ role: 'user', content }] : [];
  };
  const start = texts[0] ? blocks.indexOf(texts[0]) : blocks.length;
  const before = othersIn(blocks.slice(0, start));
  const after = [...othersIn(blocks.slice(start)), ...messages.filter(({ role }) => role !== 'user')];
  return {
    ...(texts.length > 0 && { prompt: texts.map(({ text }) => asString(text)).join('\n\n') }),
    ...(results.length > 0 && { answers: results.map(answerIn) }),
    ...(before.length + after.length > 0 && { otherMessages: { before, after } }),
  };
}

function answerIn({ content = '', is_error }: JsonObject): ToolResult {
  const [first, second] = blocksIn(content);
  const isPlain = !second && (!first || first.type === 'text');
  return { content: isPlain ? (asString(first?.text) ?? '') : blocksIn(content), isError: is_error === true };
}

/** A reply as a later request sent it back. `response` adds its model and usage, if that was logged too. */
export function resultSentBack(message: JsonObject, response: JsonObject = {}): TurnResult {
  const content = blocksIn(message.content);
  const stop_reason = content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn';
  const { envelope } = replyIn(response);
  const blocks = content.map((block): Block => ({ content: block, state: 'complete' }));
  return {
    outcome: 'complete',
    reply: { envelope: { ...envelope, stop_reason: envelope.stop_reason ?? stop_reason }, blocks },
    durationMs: 0,
  };
}

export function resultLogged(response: JsonObject | undefined): TurnResult {
  if (!response) {
    return { outcome: 'cancelled', stoppedBecause: 'No reply was recorded.', reply: EMPTY_REPLY, durationMs: 0 };
  }
  const reply = 'content' in response ? finishReply(replyIn(response)) : EMPTY_REPLY;
  const error = asObject(response.error);
  if (!error && stopReasonOf(reply)) {
    return { outcome: isTruncated(reply) ? 'truncated' : 'complete', reply, durationMs: 0 };
  }

  const kind = error ? (KINDS.get(error.type) ?? 'server-error') : reply === EMPTY_REPLY ? 'not-messages-api' : 'cut';
  const detail = asString(valueAt(error, ['message'])) ?? '';
  const body = reply === EMPTY_REPLY ? printJson(response) : undefined;
  return { outcome: 'failed', failure: { kind, detail, body, retryable: false }, reply, durationMs: 0 };
}

function replyIn({ content, error: _error, ...envelope }: JsonObject): Reply {
  const blocks = blocksIn(content).map(
    (block): Block =>
      // Input that did not arrive whole is logged as text.
      typeof block.input === 'string'
        ? { content: { ...block, input: {} }, state: 'cut-off', inputText: block.input }
        : { content: block, state: 'complete' },
  );
  return { envelope, blocks };
}

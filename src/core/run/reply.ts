import { asArray, asObject, asString, isObject, type Json, type JsonObject, valueAt } from '../document/json';
import { parseDocument } from '../document/parse';
import type { StreamEvent } from './transport';

export interface Block {
  /** The block as the API would have sent it whole, which is also how it is sent back. */
  readonly content: JsonObject;
  /** `malformed`: a call ended normally, but its input is not a JSON object. Eager input streaming allows that. */
  readonly state: 'streaming' | 'complete' | 'cut-off' | 'malformed';
  /** A call's input as it arrived. Until the block is complete, `content.input` is only a placeholder. */
  readonly inputText?: string;
}

/** An assistant message, as far as it has arrived. */
export interface Reply {
  /** Every field of the message but its content. */
  readonly envelope: JsonObject;
  readonly blocks: readonly Block[];
}

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  readonly input: Json;
  readonly block: Block;
}

/** The `model` of every reply from Dry run. */
export const DRY_RUN_MODEL = 'dry-run';

export const EMPTY_REPLY: Reply = { envelope: {}, blocks: [] };

/** Folds one event into a reply. Blocks that it does not touch stay the same objects. */
export function foldEvent(reply: Reply, event: StreamEvent): Reply {
  switch (event.type) {
    case 'message_start': {
      const { content, ...envelope } = asObject(event.message) ?? {};
      // A call made from code execution arrives whole, inside this event.
      const blocks = asArray(content).filter(isObject);
      return { envelope, blocks: blocks.map((block) => ({ content: block, state: 'complete' })) };
    }
    case 'message_delta': {
      const usage = { ...asObject(reply.envelope.usage), ...withoutNulls(event.usage) };
      return { ...reply, envelope: { ...reply.envelope, ...withoutNulls(event.delta), usage } };
    }
    case 'content_block_start': {
      const opening = asObject(event.content_block) ?? {};
      // llama.cpp opens a call without the empty input that the API gives it.
      const content = opening.type === 'tool_use' ? { ...opening, input: opening.input ?? {} } : opening;
      return { ...reply, blocks: [...reply.blocks, { content, state: 'streaming' }] };
    }
    case 'content_block_delta':
      return changeBlock(reply, event.index, (block) => applyDelta(block, asObject(event.delta) ?? {}));
    case 'content_block_stop':
      return changeBlock(reply, event.index, event.incomplete ? cutOff : completed);
    default:
      return reply;
  }
}

/** Settles a reply that will get no more events. */
export function finishReply(reply: Reply): Reply {
  const last = reply.blocks.at(-1);
  const blocks = reply.blocks.map((block) => {
    // Input that stops early can still parse, so the last call of a truncated reply is never trusted.
    const isSuspect = block === last && isTruncated(reply) && 'input' in block.content;
    return block.state === 'streaming' || isSuspect ? cutOff(block) : block;
  });
  return { ...reply, blocks };
}

/** A reply as one message. Input that did not arrive whole is given as text. */
export function wholeMessage({ envelope, blocks }: Reply): JsonObject {
  const content = blocks.map((block) =>
    block.state !== 'complete' && block.inputText ? { ...block.content, input: block.inputText } : block.content,
  );
  return { ...envelope, content };
}

export function stopReasonOf(reply: Reply): string | undefined {
  return asString(reply.envelope.stop_reason);
}

/** Some servers answer with the model that they have, whichever is asked for. A dated id counts as its alias. */
export function answeringModel(reply: Reply, requested: string): string {
  const answering = asString(reply.envelope.model) || requested;
  return answering.replace(/-\d{8}$/, '') === requested ? requested : answering;
}

export function isTruncated(reply: Reply): boolean {
  const reason = stopReasonOf(reply);
  return reason === 'max_tokens' || reason === 'model_context_window_exceeded';
}

/** The calls for the user's side to run. Server tools are not among them. */
export function toolCallsOf(reply: Reply): ToolCall[] {
  return reply.blocks
    .filter(({ content }) => content.type === 'tool_use')
    .map((block) => {
      const { id, name, input = {} } = block.content;
      return { id: asString(id) ?? '', name: asString(name) ?? '', input, block };
    });
}

/** What a request needs to carry on in the container that these replies last used. */
export function containerField(replies: readonly Reply[]): { container?: string } {
  const container = replies.map(({ envelope }) => asString(valueAt(envelope, ['container', 'id']))).findLast(Boolean);
  return container ? { container } : {};
}

export function textOf(reply: Reply): string {
  return reply.blocks.map(({ content }) => (content.type === 'text' ? (asString(content.text) ?? '') : '')).join('');
}

function withoutNulls(value: unknown): JsonObject {
  return Object.fromEntries(Object.entries(asObject(value) ?? {}).filter(([, member]) => member !== null));
}

/** An event's index does not count blocks that the API has withdrawn, so it is only a hint when several are open. */
function changeBlock(reply: Reply, index: number, change: (block: Block) => Block): Reply {
  const isOpen = (block?: Block): boolean => block?.state === 'streaming';
  const target = isOpen(reply.blocks[index]) ? reply.blocks[index] : reply.blocks.findLast(isOpen);
  return { ...reply, blocks: reply.blocks.map((block) => (block === target ? change(block) : block)) };
}

function applyDelta(block: Block, { type, ...delta }: JsonObject): Block {
  const { content } = block;
  const join = (start: Json | undefined, more: Json | undefined): string =>
    (asString(start) ?? '') + (asString(more) ?? '');
  const withFields = (fields: JsonObject): Block => ({ ...block, content: { ...content, ...fields } });

  switch (type) {
    case 'input_json_delta':
      return { ...block, inputText: join(block.inputText, delta.partial_json) };
    case 'text_delta':
      return withFields({ text: join(content.text, delta.text) });
    case 'thinking_delta':
      return withFields({ thinking: join(content.thinking, delta.thinking) });
    case 'citations_delta':
      return withFields({ citations: [...asArray(content.citations), delta.citation ?? null] });
    case 'signature_delta':
    case 'compaction_delta':
      return withFields(delta);
    default:
      return block;
  }
}

export function completed(block: Block): Block {
  if (!block.inputText?.trim()) return { content: block.content, state: 'complete' };
  const input = parseDocument(block.inputText).value;
  if (!isObject(input)) return { ...block, state: 'malformed' };
  return { ...block, content: { ...block.content, input }, state: 'complete' };
}

function cutOff(block: Block): Block {
  return { ...block, state: 'cut-off' };
}

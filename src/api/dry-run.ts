import { asArray, asObject, type JsonObject } from '../core/document/json';
import { parseJson } from '../core/document/parse';
import { printCompact } from '../core/document/print';
import { type DryRunReply, respond } from '../core/dry-run/respond';
import { DRY_RUN_MODEL } from '../core/run/reply';
import type { CheckInput } from '../core/schema/check-input';

const USAGE = { input_tokens: 0, output_tokens: 0 };
/** Text and input arrive in pieces, as they do from the API. */
const PIECE = /.{1,24}/gsu;

type Block = { type: 'text'; text: string } | { type: 'tool_use'; id: string; name: string; input: JsonObject };

/** A `fetch` for the SDK that answers Messages requests by itself. Nothing leaves the process. */
export function dryRunFetch(checkInput: CheckInput): typeof fetch {
  return async (resource, init) => {
    const request = new Request(resource, init);
    request.signal.throwIfAborted();
    if (request.method !== 'POST' || !new URL(request.url).pathname.endsWith('/v1/messages')) {
      const error = { type: 'not_found_error', message: 'Dry run only answers prompts. Connect to the API for this.' };
      return Response.json({ type: 'error', error }, { status: 404 });
    }

    const body = asObject(parseJson(await request.text())) ?? {};
    const reply = await unlessAborted(respond(body, checkInput), request.signal);
    const turn = asArray(body.messages).length;
    const message = { id: `msg_dry_run_${turn}`, model: DRY_RUN_MODEL, content: blocksOf(reply, turn) };
    return messageResponse(message, Boolean(body.stream), request.signal);
  };
}

/** A message that was made here, as the API would send it. */
export function messageResponse(
  { content, ...given }: { id: string; model: string; content: readonly Block[] },
  isStreamed: boolean,
  signal: AbortSignal,
): Response {
  const message = { ...given, type: 'message', role: 'assistant', usage: USAGE };
  const hasCalls = content.some(({ type }) => type === 'tool_use');
  const ending = { stop_reason: hasCalls ? 'tool_use' : 'end_turn', stop_sequence: null };
  if (!isStreamed) {
    const headers = { 'content-type': 'application/json' };
    return new Response(printCompact({ ...message, content, ...ending }), { headers });
  }

  const events = [
    { type: 'message_start', message: { ...message, content: [], stop_reason: null, stop_sequence: null } },
    ...content.flatMap(eventsOf),
    { type: 'message_delta', delta: ending, usage: USAGE },
    { type: 'message_stop' },
  ];
  return new Response(eventStream(events, signal), { headers: { 'content-type': 'text/event-stream' } });
}

function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason), { once: true });
    work.then(resolve, reject);
  });
}

function blocksOf({ text, calls }: DryRunReply, turn: number): Block[] {
  const uses = calls.map(
    (call, index): Block => ({ type: 'tool_use', id: `toolu_dry_run_${turn}_${index + 1}`, ...call }),
  );
  return text === undefined ? uses : [{ type: 'text', text }, ...uses];
}

function eventsOf(block: Block, index: number): { type: string }[] {
  const isText = block.type === 'text';
  const pieces = (isText ? block.text : printCompact(block.input)).match(PIECE) ?? [];
  const deltas = pieces.map((piece) => ({
    type: 'content_block_delta',
    index,
    delta: isText ? { type: 'text_delta', text: piece } : { type: 'input_json_delta', partial_json: piece },
  }));
  const start = {
    type: 'content_block_start',
    index,
    content_block: { ...block, ...(isText ? { text: '' } : { input: {} }) },
  };
  const stop = { type: 'content_block_stop', index };
  return [start, ...deltas, stop];
}

function eventStream(events: readonly { type: string }[], signal: AbortSignal): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder();
  const remaining = events.values();
  return new ReadableStream({
    pull(controller) {
      signal.throwIfAborted();
      const { value: event } = remaining.next();
      if (event) controller.enqueue(encoder.encode(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`));
      else controller.close();
    },
  });
}

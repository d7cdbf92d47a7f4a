import { Anthropic } from '@anthropic-ai/sdk';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { newConversation, nextStep, openCalls, requestOf, withFollowUp, withResult } from '../core/run/conversation';
import { stopReasonOf } from '../core/run/reply';
import { runTurn } from '../core/run/turn';
import { DEFAULT_SETTINGS, newWorkspace } from '../core/workspace/workspace';
import { corpusFiles } from '../testing/corpus';
import { eventsOf, toSse } from '../testing/fake-api';
import { connect } from './connect';

const EXCHANGES = corpusFiles('recorded/exchanges').map(({ name, text }) => ({ name, ...JSON.parse(text) }));
const FAILURES = { 400: 'bad-request', 401: 'bad-key', 404: 'not-found' };
/** The one recording whose last call is cut off. The SDK's own reading passes that call as whole. */
const CUT_CALL = 'max-tokens-inside-tool-input-stream.json';
const ENDPOINT = { apiKey: 'sk-test-not-a-real-key', baseUrl: 'https://recording.invalid' };

afterEach(() => vi.unstubAllGlobals());

/** A fetch that answers with the recording, in chunks of the given sizes, over and over. */
function replaying({ status, sse, response }, sizes) {
  const bytes = new TextEncoder().encode(
    sse ?? (status === 200 ? toSse(eventsOf(response)) : JSON.stringify(response)),
  );
  return async () => {
    let at = 0;
    let count = 0;
    const pull = (controller) => {
      if (at >= bytes.length) return controller.close();
      const size = sizes[count++ % sizes.length];
      controller.enqueue(bytes.slice(at, at + size));
      at += size;
    };
    return new Response(new ReadableStream({ pull }), { status });
  };
}

/** What was recorded or, for a stream, what the SDK's own accumulator makes of it. */
async function recordedMessage(interaction) {
  if (interaction.response) return interaction.response;
  const fetch = replaying(interaction, [Infinity]);
  const client = new Anthropic({ apiKey: ENDPOINT.apiKey, baseURL: ENDPOINT.baseUrl, fetch });
  return client.beta.messages.stream({ model: 'any', max_tokens: 1, messages: [] }).finalMessage();
}

function replay(interaction, sizes) {
  vi.stubGlobal('fetch', replaying(interaction, sizes));
  const options = { signal: new AbortController().signal, maxRetries: 0 };
  return runTurn(connect({ kind: 'api-key', ...ENDPOINT }), interaction.request ?? {}, options);
}

/** The request that the playground would send after this result. */
function followUpOf(result) {
  const opening = { prompt: 'First', settings: DEFAULT_SETTINGS };
  const conversation = withResult({ ...newConversation(newWorkspace('Replay'), false), turns: [opening] }, result);
  const step = nextStep(conversation.turns[0]);
  if (step === 'prompt') return requestOf({ ...conversation, turns: [...conversation.turns, opening] });
  expect(step).not.toBe('retry');
  const answers = openCalls(result.reply).map(() => ({ content: 'Fine', isError: false }));
  return requestOf(withFollowUp(conversation, step === 'answer' ? answers : []));
}

function expectFaithful(result, message) {
  expect(result.outcome).toBe(message.stop_reason === 'max_tokens' ? 'truncated' : 'complete');
  expect(stopReasonOf(result.reply)).toBe(message.stop_reason);
  expect(result.reply.envelope.usage.output_tokens).toBe(message.usage.output_tokens);

  const { messages, container } = followUpOf(result);
  expect(messages[1]).toEqual({ role: 'assistant', content: message.content });
  expect(container).toBe(message.container?.id);
  const callIds = message.content.filter(({ type }) => type === 'tool_use').map(({ id }) => id);
  if (callIds.length > 0) expect(messages[2].content.map((block) => block.tool_use_id)).toEqual(callIds);
  if (message.stop_reason === 'pause_turn') expect(messages).toHaveLength(2);
}

test('every recording is here', () => expect(EXCHANGES).toHaveLength(29));

test.each(EXCHANGES)('$name replays, however its bytes are split', async ({ name, interactions }) => {
  for (const interaction of interactions) {
    const message = await recordedMessage(interaction);
    const property = fc.asyncProperty(fc.array(fc.integer({ min: 1, max: 400 }), { minLength: 1 }), async (sizes) => {
      const result = await replay(interaction, sizes);
      if (interaction.status !== 200) {
        expect(result.failure).toMatchObject({ kind: FAILURES[interaction.status], detail: message.error.message });
      } else if (name === CUT_CALL) {
        expect(result.reply.blocks).toMatchObject([
          { state: 'complete', content: message.content[0] },
          { state: 'cut-off', inputText: expect.stringMatching(/"Filing taxes$/) },
        ]);
        expect(nextStep({ result })).toBe('retry');
      } else {
        expectFaithful(result, message);
      }
    });
    await fc.assert(property, { seed: 4, numRuns: 6, examples: [[[1]]], endOnFailure: true });
  }
});

import { afterEach, describe, expect, test, vi } from 'vitest';
import { parseDocument } from '../core/document/parse';
import { describeFailure } from '../core/run/failure';
import { textOf, toolCallsOf } from '../core/run/reply';
import { runTurn } from '../core/run/turn';
import { apiError, startFakeApi, text, toolUse } from '../testing/fake-api';
import { connect } from './connect';

const KEY = 'sk-test-not-a-real-key';
const BODY = { model: 'claude-sonnet-5-6', max_tokens: 100, messages: [{ role: 'user', content: 'Hello' }] };
const { signal } = new AbortController();
let api;

async function start(options) {
  api = await startFakeApi(options);
  return connect({ kind: 'api-key', apiKey: KEY, baseUrl: api.url });
}

async function run(replies, options, body = BODY) {
  const transport = await start();
  api.enqueue(...replies);
  return runTurn(transport, body, { signal, maxRetries: 0, ...options });
}

afterEach(async () => {
  vi.unstubAllEnvs();
  await api.close();
});

describe('the request', () => {
  test('carries the given key and not the environment’s', async () => {
    vi.stubEnv('ANTHROPIC_API_KEY', 'ambient');
    vi.stubEnv('ANTHROPIC_AUTH_TOKEN', 'ambient');
    await run([]);
    expect(api.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
    expect(JSON.stringify(api.requests[0].headers)).not.toContain('ambient');
    expect(api.sent()).toEqual([{ ...BODY, stream: true }]);
  });

  test('keeps big numbers and key order, and adds the betas that its tools need', async () => {
    const tool = '{"name":"a","input_schema":{"b":9007199254740993,"1":true}}';
    await run([], {}, { ...BODY, tools: [parseDocument(tool).value, { type: 'advisor_20260301', name: 'advisor' }] });
    expect(api.requests[0].text).toContain(tool);
    expect(api.requests[0].headers['anthropic-beta']).toBe('advisor-tool-2026-03-01');
  });

  test('models are listed over all pages, with what they take', async () => {
    const capabilities = {
      thinking: { types: { adaptive: { supported: true }, enabled: { supported: false } } },
      effort: { low: { supported: true }, max: { supported: false }, xhigh: null },
    };
    const transport = await start({ models: [{ id: 'a', capabilities }, { id: 'b' }, { id: 'c' }], modelsPerPage: 2 });
    expect(await transport.listModels()).toEqual([
      { id: 'a', thinking: ['adaptive'], efforts: ['low'] },
      { id: 'b' },
      { id: 'c' },
    ]);
  });

  test('carries extra headers beside the betas of its tools, and masks their values in a failure', async () => {
    api = await startFakeApi({ respond: () => apiError(403, 'wrkspc_0123456789 may not use gateway-secret') });
    const headers = {
      'anthropic-workspace-id': 'wrkspc_0123456789',
      'anthropic-beta': 'mine',
      'x-gateway': 'Bearer gateway-secret',
    };
    const body = { ...BODY, tools: [{ type: 'advisor_20260301', name: 'advisor' }] };
    const transport = connect({ kind: 'api-key', apiKey: KEY, baseUrl: api.url, headers });
    const { failure } = await runTurn(transport, body, { signal });
    expect(api.requests[0].headers).toMatchObject({ ...headers, 'anthropic-beta': 'mine,advisor-tool-2026-03-01' });
    expect(failure.detail).toBe('[redacted] may not use [redacted]');
  });

  test('tokens are counted', async () => {
    const transport = await start({ countTokens: () => 412 });
    expect(await transport.countTokens(BODY, { signal })).toBe(412);
  });
});

describe('outcomes', () => {
  test('a whole reply is complete', async () => {
    const { outcome, reply } = await run([[text('Looking.'), toolUse('track', { id: 'PX-1' })]]);
    expect(outcome).toBe('complete');
    expect(api.requests[0].aborted).toBe(false);
    expect(textOf(reply)).toBe('Looking.');
    expect(toolCallsOf(reply)).toMatchObject([{ name: 'track', input: { id: 'PX-1' }, block: { state: 'complete' } }]);
  });

  test('the last call of a truncated reply is cut off even when it parses', async () => {
    const { outcome, reply } = await run([{ content: [toolUse('a'), toolUse('b')], stop_reason: 'max_tokens' }]);
    expect(outcome).toBe('truncated');
    expect(reply.blocks.map(({ state }) => state)).toEqual(['complete', 'cut-off']);
  });

  test('cancelling keeps the partial reply and closes the request', async () => {
    const controller = new AbortController();
    const onReply = (reply) => textOf(reply) && controller.abort();
    const result = await run([{ content: [text('Half')], fault: 'stall' }], { signal: controller.signal, onReply });
    expect([result.outcome, textOf(result.reply)]).toEqual(['cancelled', 'Half']);
    await expect.poll(() => api.requests[0].aborted).toBe(true);
  });

  const html = { 'content-type': 'text/html' };
  const sse = { 'content-type': 'text/event-stream' };
  test.each([
    ['bad-key', false, apiError(401, 'invalid x-api-key')],
    ['browser-refused', false, apiError(401, 'CORS requests are not allowed for this Organization')],
    ['billing', false, apiError(402)],
    ['forbidden', false, apiError(403)],
    ['bad-request', false, apiError(400)],
    ['not-found', false, apiError(404)],
    ['too-large', false, { status: 413, headers: html, body: '<h1>Too large</h1>' }],
    ['rate-limited', true, apiError(429)],
    ['rate-limited', false, apiError(429, 'Spend cap', { 'x-should-retry': 'false' })],
    ['overloaded', true, apiError(529)],
    ['server-error', true, { status: 502, headers: html, body: 'Bad gateway' }],
    ['unreachable', true, { fault: 'drop' }],
    ['stream-error', true, { content: [text('Half')], fault: 'error' }],
    ['cut', true, { content: [text('Half')], fault: 'cut' }],
    ['cut', true, { status: 200, headers: sse, body: 'event: message_start\ndata: {"type":"message_start"}\n\n' }],
    ['not-messages-api', false, { status: 200, headers: html, body: '<h1>Welcome</h1>' }],
    ['not-messages-api', false, { status: 404, headers: html, body: '<h1>Not here</h1>' }],
    ['not-messages-api', false, { status: 200, headers: sse, body: 'data: {"choices":[]}\n\ndata: [DONE]\n\n' }],
    ['not-messages-api', false, { status: 200, headers: sse, body: 'event: news\ndata: hello\n\n' }],
  ])('%s (retryable: %s), case %#', async (kind, retryable, reply) => {
    expect(await run([reply])).toMatchObject({ outcome: 'failed', failure: { kind, retryable } });
  });

  test('a key that the endpoint quotes is masked', async () => {
    const { failure } = await run([apiError(401, `Unknown key ${KEY}`)]);
    expect(failure.detail).toBe('Unknown key [redacted]');
    expect(JSON.stringify(failure)).not.toContain(KEY);
  });
});

describe('retries', () => {
  const busy = apiError(429, 'Slow down', { 'retry-after-ms': '5' });

  test('are announced, and stop at the limit', async () => {
    const onRetry = vi.fn();
    const { failure } = await run([busy, busy, busy, busy], { maxRetries: 2, onRetry });
    expect(failure).toMatchObject({ kind: 'rate-limited', retryAfterMs: 5 });
    expect(onRetry.mock.calls.map(([notice]) => notice.retry)).toEqual([1, 2]);
    expect(api.requests).toHaveLength(3);
  });

  test('never discard output', async () => {
    const { reply } = await run([busy, { content: [text('Half')], fault: 'error' }], { maxRetries: 5 });
    expect(textOf(reply)).toBe('Half');
    expect(api.requests).toHaveLength(2);
  });

  test('back off when the endpoint asks for no wait', async () => {
    const controller = new AbortController();
    const askedAt = Date.now();
    const onRetry = vi.fn(() => controller.abort());
    await run([apiError(429, 'Now', { 'retry-after': '0' })], { signal: controller.signal, maxRetries: 1, onRetry });
    expect(onRetry.mock.calls[0][0].failure.retryAfterMs).toBeUndefined();
    expect(onRetry.mock.calls[0][0].at - askedAt).toBeGreaterThanOrEqual(750);
  });

  test('leave a long wait to the caller', async () => {
    const { failure } = await run([apiError(429, 'Later', { 'retry-after': '3600' })], { maxRetries: 2 });
    expect(failure.retryAfterMs).toBe(3_600_000);
  });

  test('end when the turn is cancelled', async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal, maxRetries: 2, onRetry: () => controller.abort() };
    expect((await run([apiError(529, 'Busy', { 'retry-after': '50' })], options)).outcome).toBe('cancelled');
    expect(api.requests).toHaveLength(1);
  });
});

test('a server that has stopped gets no advice about CORS', async () => {
  await start();
  await api.close();
  const ask = (connection) => runTurn(connect({ ...connection, baseUrl: api.url }), BODY, { signal, maxRetries: 0 });
  expect((await ask({ kind: 'local-server', token: 'page' })).failure.kind).toBe('server-stopped');
  expect(describeFailure((await ask({ kind: 'api-key', apiKey: KEY })).failure)).not.toContain('CORS');
});

import { Anthropic, type ClientOptions } from '@anthropic-ai/sdk';
import type { ModelInfo } from '@anthropic-ai/sdk/resources/models';
import type { Stream } from '@anthropic-ai/sdk/streaming';
import { betasFor } from '../core/claude/betas';
import { EFFORTS, type ThinkingMode } from '../core/claude/models';
import { asObject, entriesOf, type JsonObject, valueAt } from '../core/document/json';
import { printCompact } from '../core/document/print';
import { DEFAULT_BASE_URL, redact, secretsOf } from '../core/run/endpoint';
import { TransportError } from '../core/run/failure';
import type { Connection, ListedModel, StreamEvent, Transport } from '../core/run/transport';
import type { CheckInput } from '../core/schema/check-input';
import { classify, whyUnreachable } from './classify';

/** Compiling strict schemas can hold the response back for three minutes. */
const RESPONSE_TIMEOUT_MS = 240_000;
/** The API's pings can be 30 seconds apart. */
const STALL_TIMEOUT_MS = 120_000;
/** The SDK insists on a key, and a server on the user's own machine may need none. */
const NO_KEY = 'none';
const LIST_TIMEOUT_MS = 20_000;
const MAX_LISTED_MODELS = 2000;
const MAX_QUOTED_LENGTH = 2000;

const UNCHECKED: CheckInput = async () => ({ status: 'could-not-check', reason: 'No input checker was given.' });

/**
 * The real SDK behind a `Transport`. It uses the connection's key and address, never the environment's.
 * Only Dry run needs `checkInput`, to judge the input that it builds.
 */
export function connect(connection: Connection, checkInput = UNCHECKED): Transport {
  const endpoint = endpointOf(connection, checkInput);
  const client = new Anthropic({
    ...endpoint,
    dangerouslyAllowBrowser: true,
    // The run engine retries, so that users can see it happen.
    maxRetries: 0,
    timeout: RESPONSE_TIMEOUT_MS,
    streamIdleTimeout: STALL_TIMEOUT_MS,
    logLevel: 'off',
    openTelemetry: false,
  });
  const headers = connection.kind === 'api-key' ? connection.headers : undefined;
  const secrets = secretsOf(endpoint.apiKey, headers);
  const quote = (text: string): string => redact(text, secrets).slice(0, MAX_QUOTED_LENGTH);

  /** The body goes as our own text, because `JSON.stringify` would round big numbers and move numeric keys. */
  function payloadOf(body: JsonObject): { body: string; headers: Record<string, string> } {
    const betas = [headers?.['anthropic-beta'], ...betasFor(body)].filter(Boolean).join(',');
    return {
      body: printCompact(body),
      headers: { 'content-type': 'application/json', ...(betas && { 'anthropic-beta': betas }) },
    };
  }

  async function fail(error: unknown, phase: 'connecting' | 'streaming' = 'connecting'): Promise<never> {
    const { detail, body, ...rest } = classify(error, phase);
    const kind = rest.kind === 'unreachable' ? await whyUnreachable(connection, client.baseURL) : rest.kind;
    throw new TransportError({ ...rest, kind, detail: quote(detail), body: body && quote(body) });
  }

  return {
    async *stream(body, { signal }) {
      const request = { ...payloadOf({ ...body, stream: true }), signal, stream: true };
      const events = await client.post<Stream<StreamEvent>>('/v1/messages', request).catch(fail);
      try {
        for await (const event of events) if (asObject(event)) yield event;
      } catch (error) {
        await fail(error, 'streaming');
      }
    },

    async countTokens(body, { signal }) {
      const answer = await client.post('/v1/messages/count_tokens', { ...payloadOf(body), signal }).catch(fail);
      const count = asObject(answer)?.input_tokens;
      if (typeof count === 'number') return count;
      throw new TransportError({ kind: 'not-messages-api', detail: 'The reply held no count.', retryable: false });
    },

    async listModels() {
      const models: ListedModel[] = [];
      try {
        for await (const model of client.models.list({ limit: 100 }, { timeout: LIST_TIMEOUT_MS })) {
          if (typeof model.id === 'string') models.push(listedModelOf(model));
          // An endpoint that ignores the cursor would otherwise be paged for ever.
          if (models.length >= MAX_LISTED_MODELS) break;
        }
      } catch (error) {
        await fail(error);
      }
      return models;
    },
  };
}

function endpointOf(connection: Connection, checkInput: CheckInput): ClientOptions & { apiKey: string } {
  switch (connection.kind) {
    case 'api-key':
      return {
        apiKey: connection.apiKey || NO_KEY,
        baseURL: connection.baseUrl || DEFAULT_BASE_URL,
        defaultHeaders: connection.headers,
        fetch: connection.fetch,
      };
    case 'local-server':
      return { apiKey: connection.token, baseURL: connection.baseUrl };
    case 'dry-run':
      return {
        apiKey: NO_KEY,
        baseURL: 'https://dry-run.invalid',
        fetch: async (url, init) => (await import('./dry-run')).dryRunFetch(checkInput)(url, init),
      };
  }
}

function listedModelOf({ id, capabilities }: ModelInfo): ListedModel {
  const { thinking, effort } = asObject(capabilities) ?? {};
  if (!thinking || !effort) return { id };
  return {
    id,
    thinking: entriesOf(valueAt(thinking, ['types']))
      .filter(([, mode]) => valueAt(mode, ['supported']))
      .map(([name]) => name as ThinkingMode),
    efforts: EFFORTS.filter((level) => valueAt(effort, [level, 'supported'])),
  };
}

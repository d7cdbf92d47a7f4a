import { succeeds } from '../core/attempt';
import './zod-without-eval';
import {
  Client,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SSEClientTransport,
  SseError,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { version } from '../../package.json';
import { ImportError } from '../core/formats/import-error';
import type { McpEndpoint } from '../core/formats/mcp';
import { messageOf } from '../core/words';
import { markingFetch } from './mcp-numbers';

/** An SSE server says at once where to post. The client would wait for that for ever. */
const SSE_GREETING_MS = 10_000;

/** Over Streamable HTTP, or else over the SSE transport that came before it. */
export async function connectOverHttp({ url, headers }: McpEndpoint, signal?: AbortSignal): Promise<Client> {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new ImportError('The address must be a whole URL, such as http://localhost:3000/mcp.');
  }
  // fetch refuses both of these with an error that quotes the secret, and that looks like a failure of CORS.
  const { username, password } = new URL(url);
  if (username || password) {
    throw new ImportError('The address cannot hold a user name or password. Send them in an Authorization header.');
  }
  if (!succeeds(() => new Headers(headers))) {
    throw new ImportError('A header has a character that HTTP does not allow, such as a line break or a curly quote.');
  }
  const options = { requestInit: { headers }, fetch: markingFetch };
  try {
    return await connectOver(() => new StreamableHTTPClientTransport(new URL(url), options), signal);
  } catch (error) {
    // In a browser, a refusal without CORS headers is a TypeError.
    const mayBeOlder =
      error instanceof SdkHttpError ? [400, 404, 405].includes(error.status) : error instanceof TypeError;
    if (!mayBeOlder) throw error;
    const older = new SSEClientTransport(new URL(url), options);
    const deadline = AbortSignal.any([AbortSignal.timeout(SSE_GREETING_MS), ...(signal ? [signal] : [])]);
    return connect(older, 'legacy', deadline).catch((second: unknown) => {
      throw second instanceof SseError && !isRefusal(second.code) ? error : second;
    });
  }
}

/** The 2025 protocol comes first: on the later one, the client checks every page strictly whatever it is told. */
export function connectOver(open: () => Transport, signal?: AbortSignal): Promise<Client> {
  return connect(open(), 'legacy', signal).catch((error: unknown) => {
    const wasRefused = error instanceof ProtocolError || (error instanceof SdkHttpError && error.status === 400);
    if (!wasRefused) throw error;
    return connect(open(), 'auto', signal);
  });
}

async function connect(transport: Transport, mode: 'legacy' | 'auto', signal?: AbortSignal): Promise<Client> {
  const client = new Client({ name: 'toolwright', version }, { versionNegotiation: { mode }, logger: {} });
  try {
    await new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener('abort', () => reject(new SdkError(SdkErrorCode.RequestTimeout, 'No answer')));
      client.connect(transport, { signal }).then(resolve, reject);
    });
    return client;
  } catch (error) {
    await transport.close();
    throw error;
  }
}

const isRefusal = (status?: number): boolean => status === 401 || status === 403;

export function explainMcpFailure(error: unknown): string {
  if (error instanceof SdkHttpError || error instanceof SseError) {
    const status = error instanceof SseError ? error.code : error.status;
    const advice = isRefusal(status)
      ? 'Give it a valid Authorization header.'
      : 'Check the address: it often ends in /mcp or /sse.';
    return `The server answered with HTTP ${status}. ${advice}`;
  }
  if (error instanceof ProtocolError) return `The server answered with an error: ${error.message}`;
  // This is how fetch fails. A browser gives no cause, and does not tell a refused origin from a closed port.
  if (error instanceof TypeError) {
    return error.cause
      ? `The server could not be reached: ${messageOf(error.cause) || error.message}.`
      : 'The server could not be reached, or does not allow calls from this page (CORS). `toolwright pull` needs no CORS.';
  }
  const { code } = error as { code?: string };
  if (code === 'ENOENT') return 'There is no such command.';
  if (code === SdkErrorCode.ClientHttpUnexpectedContent) return 'This address answers, but not as an MCP server.';
  if (code === SdkErrorCode.RequestTimeout) return 'The server did not answer in time.';
  if (code === SdkErrorCode.ConnectionClosed) return 'The server closed the connection before it had listed its tools.';
  return `The tools could not be listed: ${messageOf(error).replace(/\s+/g, ' ').slice(0, 300)}`;
}

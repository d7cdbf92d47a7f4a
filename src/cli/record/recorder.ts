import { appendFileSync, closeSync, fchmodSync, fstatSync, openSync, readSync } from 'node:fs';
import type { Json } from '../../core/document/json';
import { parseDocument } from '../../core/document/parse';
import { printCompact } from '../../core/document/print';
import { redact, secretsOf } from '../../core/run/endpoint';
import { errorOf, responseOf } from '../../core/run/logged-response';
import { messageOf } from '../../core/words';
import type { Endpoint } from '../environment';
import { secretsInContent } from '../serve/proxy';

const OWNER_ONLY = 0o600;

export interface Recorder {
  /** The endpoint's `fetch`, which also writes down each message request and its response. */
  readonly fetch: typeof fetch;
  /** Waits for the exchanges that are under way. `faults` says why any others were not written. */
  readonly close: () => Promise<{ count: number; faults: string[] }>;
}

export function openRecorder(path: string, endpoint: Endpoint, token: string): Recorder {
  const secrets = [token, ...secretsInContent(endpoint)];
  const file = openForLines(path);
  const pending: Promise<void>[] = [];
  const faults = new Set<string>();
  let count = 0;

  async function write(body: RequestInit['body'], answer: Promise<Response>): Promise<void> {
    const response = await answer.then(
      async (reply) =>
        responseOf(redact(await textSoFar(reply), reply.ok ? [] : secretsOf(endpoint.apiKey, endpoint.headers))),
      (error: Error): Json => errorOf(`No response arrived: ${messageOf(error.cause ?? error)}`),
    );
    const { value: request, fault } = parseDocument(await new Response(body).text());
    if (fault) throw new Error(`its request is not JSON. ${fault.message}`);
    // One write for a line, so that requests which run side by side never mix.
    appendFileSync(file, `${redact(printCompact({ request, response }), secrets)}\n`);
    count++;
  }

  return {
    fetch(url, init) {
      const answer = endpoint.fetch(url, init);
      if (new URL(url as URL).pathname.endsWith('/v1/messages')) {
        const copy = answer.then((reply) => reply.clone());
        pending.push(write(init?.body, copy).catch((error: unknown) => void faults.add(messageOf(error))));
      }
      return answer;
    },

    async close() {
      await Promise.all(pending);
      closeSync(file);
      return { count, faults: [...faults] };
    },
  };
}

/** A stream that is cut, or that the program walks away from, is written as far as it came. */
async function textSoFar({ body }: Response): Promise<string> {
  let text = '';
  try {
    for await (const piece of body?.pipeThrough(new TextDecoderStream()) ?? []) text += piece;
  } catch {
    // The message then has no stop reason, which says as much.
  }
  return text;
}

function openForLines(path: string): number {
  try {
    const file = openSync(path, 'a+', OWNER_ONLY);
    const stats = fstatSync(file);
    if (!stats.isFile()) return file;
    fchmodSync(file, OWNER_ONLY);
    const last = Buffer.from('\n');
    if (stats.size > 0) readSync(file, last, 0, 1, stats.size - 1);
    if (last.toString() !== '\n') appendFileSync(file, '\n');
    return file;
  } catch (error) {
    throw new Error(`Cannot write to ${path} (${messageOf(error)}).`);
  }
}

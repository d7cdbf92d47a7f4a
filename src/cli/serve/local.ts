import type { IncomingMessage, ServerResponse } from 'node:http';
import { asJson, type Json } from '../../core/document/json';
import { parseDocument } from '../../core/document/parse';
import { printCompact } from '../../core/document/print';
import { type Offer, type Route, TOPICS, type Topic } from '../../core/served';
import { messageOf } from '../../core/words';
import { readBody, TOO_LARGE } from './body';
import { Refused, refuse } from './refusal';
import type { Handler } from './server';
import { tokenHeaderOf } from './token';

/** Takes JSON and gives JSON. The signal is aborted if the page stops waiting. */
export type Answer = (body: Json, signal: AbortSignal) => unknown;

/** Something that this run of `serve` has for the page. */
export interface LocalFeature {
  readonly offer: Partial<Offer>;
  readonly routes: Readonly<Record<Route, Answer>>;
}

export interface Events {
  /** Tells every open page to ask again. */
  emit(topic: Topic): void;
  add(listener: ServerResponse): void;
}

export function createEvents(): Events {
  const listeners = new Set<ServerResponse>();
  return {
    emit(topic) {
      for (const listener of listeners) listener.write(`${topic}\n`);
    },
    add(listener) {
      listeners.add(listener.once('close', () => listeners.delete(listener)));
      listener.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
      listener.write(`${TOPICS.join('\n')}\n`);
    },
  };
}

interface LocalOptions {
  readonly token: string;
  readonly hasKey: boolean;
  readonly features: readonly LocalFeature[];
  readonly events: Events;
}

/** Everything under `/local`. The token is checked here, once, so no route can forget it. */
export function localRoute({ token, hasKey, features, events }: LocalOptions): Handler {
  const answers = new Map<string, Answer>([
    ['GET /offer', (): Offer => Object.assign({ hasKey }, ...features.map(({ offer }) => offer)) as Offer],
    ...features.flatMap(({ routes }) => Object.entries(routes)),
  ]);
  return async (request, response) => {
    if (!tokenHeaderOf(request, token)) {
      return refuse(response, 401, 'The local server does not know this token. Open the link that it printed last.');
    }
    const route = `${request.method} ${request.url}`;
    if (route === 'GET /events') return events.add(response);
    const answer = answers.get(route);
    if (!answer) return refuse(response, 404, 'The local server was not started with anything that answers this.');

    const cancellation = new AbortController();
    response.once('close', () => cancellation.abort());
    try {
      const reply = printCompact(asJson(await answer(await jsonIn(request), cancellation.signal)));
      response.writeHead(200, { 'content-type': 'application/json', 'cache-control': 'no-store' }).end(reply);
    } catch (error) {
      refuse(response, error instanceof Refused ? error.status : 500, messageOf(error));
    }
  };
}

async function jsonIn(request: IncomingMessage): Promise<Json> {
  const body = await readBody(request);
  if (!body) throw new Refused(413, TOO_LARGE);
  const { value, fault } = parseDocument((await body.text()) || 'null');
  if (fault) throw new Refused(400, `The request is not JSON. ${fault.message}`);
  return value;
}

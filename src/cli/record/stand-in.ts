import { randomUUID } from 'node:crypto';
import { messageResponse } from '../../api/dry-run';
import { estimateRequest } from '../../core/budget/estimate';
import { MODELS } from '../../core/claude/models';
import { asObject, asString } from '../../core/document/json';
import { parseDocument } from '../../core/document/parse';
import type { Endpoint } from '../environment';

const TEXT = 'Toolwright recorded this request. It has no API key, so this is a stand-in and not Claude.';

/** Answers in place of the API. It never calls a tool, so that capturing a program's tools sets nothing off. */
const answer: typeof fetch = async (resource, init) => {
  const request = new Request(resource, init);
  const [, , route, rest] = new URL(request.url).pathname.split('/');
  if (route === 'models') {
    const listed = (id: string): object => ({ type: 'model', id, display_name: id });
    return Response.json(rest ? listed(rest) : { data: Object.keys(MODELS).map(listed), has_more: false });
  }

  const body = asObject(parseDocument(await request.text()).value);
  if (!body) {
    const error = { type: 'invalid_request_error', message: 'The request body is not a JSON object.' };
    return Response.json({ type: 'error', error }, { status: 400 });
  }
  const model = asString(body.model) ?? '';
  if (rest === 'count_tokens') return Response.json({ input_tokens: estimateRequest(body, model) });
  const message = { id: `msg_stand_in_${randomUUID()}`, model, content: [{ type: 'text' as const, text: TEXT }] };
  return messageResponse(message, Boolean(body.stream), request.signal);
};

export const STAND_IN: Endpoint = {
  kind: 'api-key',
  apiKey: 'none',
  isToken: false,
  baseUrl: 'https://stand-in.invalid',
  headers: {},
  fetch: answer,
};

import { createParser } from 'eventsource-parser';
import { asObject, isArray, isObject, type Json, type JsonObject } from '../document/json';
import { parseDocument } from '../document/parse';
import { EMPTY_REPLY, finishReply, foldEvent, wholeMessage } from './reply';
import type { StreamEvent } from './transport';

/**
 * A response as one object, whether it was logged as that, as a list of events or as the text on the wire. It is a
 * message, an error, or a message with the `error` that broke it off.
 */
export function responseOf(logged: Json): JsonObject {
  if (isObject(logged)) return logged;
  if (isArray(logged)) return assembled(logged);
  if (typeof logged !== 'string') return errorOf('No response was logged.');
  const { value } = parseDocument(logged);
  if (isObject(value) || isArray(value)) return responseOf(value);

  const events: Json[] = [];
  createParser({ onEvent: ({ data }) => events.push(parseDocument(data).value ?? null) }).feed(`${logged}\n\n`);
  return events.length > 0 ? assembled(events) : errorOf(logged || 'No response arrived.');
}

function assembled(logged: readonly Json[]): JsonObject {
  const events = logged.filter(isObject);
  const reply = (events as unknown as StreamEvent[]).reduce(foldEvent, EMPTY_REPLY);
  const error = events.find(({ type }) => type === 'error');
  if (reply === EMPTY_REPLY) return error ?? errorOf('The stream held no message.');
  return { ...wholeMessage(finishReply(reply)), ...(error && { error: asObject(error.error) }) };
}

export function errorOf(message: string): JsonObject {
  return { type: 'error', error: { type: 'api_error', message } };
}

import { type Json, mapScalars, numberOf } from '../core/document/json';
import { checkSize } from '../core/formats/text/decode';
import { newId } from '../core/workspace/workspace';

// The MCP client reads replies with JSON.parse, which rounds integers beyond 2^53. They pass through it as marked text.

const MARK = `integer-${newId()}:`;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
/** An event's id, or the address in an SSE server's greeting, may have long runs of digits too. */
const JSON_DATA = /^data:\s*[[{"]/;
const MARKED = new RegExp(`"${MARK}(-?\\d+)"`, 'g');

export function markBigIntegers(json: string): string {
  if (!/\d{16}/.test(json)) return json;
  return json.replace(STRING_OR_NUMBER, (token) => (typeof numberOf(token) === 'bigint' ? `"${MARK}${token}"` : token));
}

/** Arguments that the client can write. The transports take the marks off. */
export function withMarks(value: Json): Json {
  return mapScalars(value, (scalar) => (typeof scalar === 'bigint' ? `${MARK}${scalar}` : scalar));
}

export const withoutMarks = (json: string): string => json.replace(MARKED, '$1');

/** Part of a reply as JSON, with its integers as the server wrote them. */
export function exactText(value: Json): string {
  return withoutMarks(JSON.stringify(value));
}

/** Cuts text that arrives in pieces into lines, and refuses one that is past the limit for an input. */
export function lineSplitter(): (piece: string) => string[] {
  let unfinished = '';
  return (piece) => {
    const lines = piece.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    checkSize(unfinished.length);
    return lines;
  };
}

export async function markingFetch(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, typeof init?.body === 'string' ? { ...init, body: withoutMarks(init.body) } : init);
  if (response.status !== 200 || !response.body) return response;
  const isEvents = response.headers.get('content-type')?.includes('event-stream');
  const split = lineSplitter();
  // A JSON string holds no line break, so each line can be read alone.
  const mark = (line: string): string => `${isEvents && !JSON_DATA.test(line) ? line : markBigIntegers(line)}\n`;
  const marking = new TransformStream<string, string>({
    transform: (piece, stream) => stream.enqueue(split(piece).map(mark).join('')),
    flush: (stream) => stream.enqueue(split('\n').filter(Boolean).map(mark).join('')),
  });
  const body = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(marking);
  return new Response(body.pipeThrough(new TextEncoderStream()), response);
}

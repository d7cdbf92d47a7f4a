import { fromBase64 } from '@exodus/bytes/base64.js';
import { attempt } from '../attempt';
import { asArray, asObject, asString, type Json, type JsonObject, toPointer } from '../document/json';
import { printCompact } from '../document/print';
import { decodeText } from '../formats/text/decode';
import type { LiveReport, ToolResult } from '../run/conversation';
import type { CheckInput } from '../schema/check-input';
import type { Trouble } from './server';

/** What the API takes, by how its base64 starts. Servers mislabel images, and the API refuses a wrong label. */
const MEDIA = [
  { start: 'iVBORw0KGg', type: 'image', mediaType: 'image/png' },
  { start: '/9j/', type: 'image', mediaType: 'image/jpeg' },
  { start: 'R0lGOD', type: 'image', mediaType: 'image/gif' },
  { start: 'UklGR', type: 'image', mediaType: 'image/webp', label: /webp/ },
  { start: 'JVBERi', type: 'document', mediaType: 'application/pdf' },
];
const LARGEST_IMAGE = 5 * 1024 * 1024;
const TEXT_TYPES = /^text\/|json|xml|yaml/;
const VIOLATIONS_SHOWN = 5;

export const REFUSED: ToolResult = {
  content: 'The user refused this call, so it was not run.',
  isError: true,
  live: { outcome: 'refused', problems: [] },
};

/** The model is told the message. The log is for the user alone. */
export function failedResult({ message, log }: Trouble): ToolResult {
  return { content: message, isError: true, live: { outcome: 'failed', problems: [], log: log || undefined } };
}

/** An MCP result as the content of a `tool_result`, with what is wrong with it. */
export async function resultOf(
  { content, structuredContent, isError: flag }: JsonObject,
  outputSchema: Json | undefined,
  checkInput: CheckInput,
): Promise<ToolResult> {
  const isError = flag === true;
  const problems: string[] = [];
  function leftOut(what: string): JsonObject {
    problems.push(`Claude cannot be sent ${what}, so a note takes its place.`);
    return textBlock(`[Left out: ${what}]`);
  }
  if (content !== undefined && !Array.isArray(content)) problems.push('Its content is not a list, as MCP requires.');

  const parts = Array.isArray(content) || content === undefined ? asArray(content) : [content];
  const blocks = parts.flatMap((part) => blocksOf(part, leftOut)).filter(({ text }) => asString(text)?.trim() !== '');
  const structured = structuredContent === undefined ? undefined : printCompact(structuredContent);
  // A server should repeat structured content as text. Where it does not, the model would get nothing.
  if (structured && blocks.length === 0) blocks.push(textBlock(structured));

  const fit = outputSchema && !isError ? await fitOf(structuredContent, outputSchema, checkInput) : undefined;
  const live: LiveReport = {
    outcome: 'answered',
    structured,
    fitsSchema: fit?.length === 0 || undefined,
    problems: [...new Set(problems), ...(fit ?? [])],
  };
  const [only, second] = blocks;
  return { content: only ? (second ? blocks : (asString(only.text) ?? blocks)) : '', isError, live };
}

const textBlock = (text: string): JsonObject => ({ type: 'text', text });

function blocksOf(part: Json, leftOut: (what: string) => JsonObject): JsonObject[] {
  const { type, text, data, mimeType, resource, uri, name, description } = asObject(part) ?? {};
  if (type === 'text' && typeof text === 'string') return [textBlock(text)];
  if (type === 'image') return [mediaBlock(data, mimeType, leftOut)];
  if (type === 'audio') return [leftOut('audio')];
  if (type === 'resource_link') {
    const about = [name, mimeType, description].filter((detail) => typeof detail === 'string').join(', ');
    return [textBlock(`[Link to resource ${asString(uri) ?? ''}] ${about}`.trim())];
  }
  const held = type === 'resource' && asObject(resource);
  if (!held) return [textBlock(asString(part) ?? printCompact(part))];
  const heading = `[Resource ${asString(held.uri) ?? ''}]`;
  const body = asString(held.text) ?? textIn(held);
  return body === undefined
    ? [textBlock(heading), mediaBlock(held.blob, held.mimeType, leftOut)]
    : [textBlock(`${heading}\n${body}`)];
}

function textIn({ blob, mimeType }: JsonObject): string | undefined {
  if (typeof blob !== 'string' || !TEXT_TYPES.test(asString(mimeType) ?? '')) return undefined;
  return attempt(() => decodeText(fromBase64(blob)));
}

function mediaBlock(
  base64: Json | undefined,
  mimeType: Json | undefined,
  leftOut: (what: string) => JsonObject,
): JsonObject {
  const data = asString(base64)?.replace(/\s/g, '') ?? '';
  const given = asString(mimeType) ?? 'unknown';
  const media = MEDIA.find(({ start, label }) => data.startsWith(start) && (label?.test(given) ?? true));
  if (!media || /[^\w+/=]/.test(data)) return leftOut(`this data of type ${given}`);
  if (media.type === 'image' && data.length > LARGEST_IMAGE) return leftOut('an image of more than 5 MB');
  return { type: media.type, source: { type: 'base64', media_type: media.mediaType, data } };
}

/** Empty only when the content is known to fit. */
async function fitOf(structured: Json | undefined, schema: Json, checkInput: CheckInput): Promise<string[]> {
  if (structured === undefined) {
    return ['The tool has an outputSchema but returned no structured content. MCP clients refuse such a result.'];
  }
  const check = await checkInput(schema, structured);
  if (check.status === 'valid') return [];
  if (check.status === 'could-not-check') return [`It could not be checked against outputSchema. ${check.reason}`];
  return check.violations
    .slice(0, VIOLATIONS_SHOWN)
    .map(
      ({ path, message }) =>
        `It does not fit outputSchema${path.length > 0 ? ` at ${toPointer(path)}` : ''}: ${message}`,
    );
}

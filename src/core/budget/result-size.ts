import { type JsonObject } from '../document/json';
import { memoize } from '../memoize';
import { formatCount } from '../words';
import type { Mock } from '../workspace/mocks';
import { estimateContent } from './estimate';

/** Claude Code's, for a tool's result: https://code.claude.com/docs/en/mcp */
const RESULT_TOKENS = { warning: 10_000, limit: 25_000 };

const REMEDY = 'Return less: add a limit, a filter or paging, and leave out fields that the model does not need.';

export interface ResultSize {
  /** An estimate, without images and documents. */
  readonly tokens: number;
  readonly hasMedia: boolean;
  /** For a large one: what happens, and what to do. */
  readonly advice?: string;
}

export function resultSize(content: string | readonly JsonObject[], model: string): ResultSize {
  const tokens = estimateContent(content, model);
  const size = { tokens, hasMedia: typeof content !== 'string' && content.some(({ source }) => source) };
  if (tokens <= RESULT_TOKENS.warning) return size;
  const fate =
    tokens > RESULT_TOKENS.limit
      ? `Claude Code stops at ${formatCount(RESULT_TOKENS.limit)} tokens, and gives the model a file in its place.`
      : `Claude Code warns above ${formatCount(RESULT_TOKENS.warning)} tokens, and every later turn pays for it again.`;
  return { ...size, advice: `${fate} ${REMEDY}` };
}

const sizesByModel = memoize((_mocks: readonly Mock[]) => new Map<string, ResultSize | undefined>());

/** Of the results that a tool keeps as mocks. */
export function largestResult(mocks: readonly Mock[] | undefined, model: string): ResultSize | undefined {
  if (!mocks) return undefined;
  const known = sizesByModel(mocks);
  if (!known.has(model)) {
    known.set(model, mocks.map(({ content }) => resultSize(content, model)).sort((a, b) => b.tokens - a.tokens)[0]);
  }
  return known.get(model);
}

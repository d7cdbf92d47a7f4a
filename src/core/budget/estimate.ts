import { builtinOf } from '../claude/builtins';
import { forcesCall } from '../claude/request-options';
import { isCustomTool } from '../claude/tool-fields';
import { asArray, asObject, isArray, isObject, type Json, type JsonObject, rounded, valueAt } from '../document/json';
import { printCompact } from '../document/print';
import { memoize } from '../memoize';
import { type Figure, overheadOf } from './published';
import { censusOf, hasEarlierTokenizer, tokensOf } from './tokenizer';

/** What the API adds beyond the published overhead, as read from recorded counts. */
const ADDED = { withoutTools: 7, namedChoice: 7, outputFormat: 95 };
/** Only models before 4.7 add instructions for thinking. */
const ADDED_FOR_THINKING = { enabled: 30, adaptive: 11 };

// Options such as `strict` and `cache_control` never reach the prompt.
const toolCensus = memoize(({ name, description, input_schema, input_examples }: JsonObject) =>
  censusOf(JSON.stringify(rounded({ name, description, input_schema, input_examples }))),
);

/** The tokens that one definition adds when it is loaded. For most of the API's own tools that is unpublished. */
export function estimateTool(tool: JsonObject, model: string): number {
  const [published, earlier = published] = builtinOf(tool)?.tokens ?? [];
  return (hasEarlierTokenizer(model) ? earlier : published) ?? tokensOf(toolCensus(tool), model);
}

/** Whether the API adds text of unknown length for a tool, so that its estimate is a lower bound. */
export function addsUnknownText(tool: JsonObject): boolean {
  return !isCustomTool(tool) && !builtinOf(tool)?.tokens;
}

/** The input tokens of a request body: overhead, loaded tools, system prompt and messages. */
export function estimateRequest(body: JsonObject, model: string): number {
  let tokens = estimateOverhead(body, model).tokens;
  for (const tool of asArray(body.tools)) {
    if (isObject(tool) && tool.defer_loading !== true) tokens += estimateTool(tool, model);
  }
  const format = valueAt(body, ['output_config', 'format']) ?? body.output_format;
  if (format) tokens += ADDED.outputFormat + estimateContent(format, model);
  return tokens + estimateContent(body.system, model) + estimateContent(body.messages, model);
}

/** What a request pays whatever its tools and messages say. */
export function estimateOverhead(body: JsonObject, model: string): Figure {
  const mode = hasEarlierTokenizer(model) ? asObject(body.thinking)?.type : undefined;
  const thinking = mode === 'enabled' || mode === 'adaptive' ? ADDED_FOR_THINKING[mode] : 0;
  if (asArray(body.tools).length === 0) return { tokens: ADDED.withoutTools + thinking };
  const choice = asObject(body.tool_choice)?.type;
  const published = overheadOf(model, forcesCall(choice));
  return { ...published, tokens: published.tokens + thinking + (choice === 'tool' ? ADDED.namedChoice : 0) };
}

/** A system prompt, a list of messages or a block. */
export function estimateContent(content: Json | undefined, model: string): number {
  return tokensOf(censusOf(textOf(content)), model);
}

function textOf(content: Json | undefined): string {
  if (isArray(content)) return content.map(textOf).join(' ');
  if (!isObject(content)) return typeof content === 'string' ? content : '';
  // An image or a PDF is billed by what it shows, which its bytes do not tell.
  if (content.source) return '';
  return textOf(content.text ?? content.content ?? content.thinking ?? printCompact(content));
}

import type { MessageCreateParams } from '@anthropic-ai/sdk/resources/beta/messages';
import type { ToolChoice } from '@anthropic-ai/sdk/resources/messages';
import type { JsonObject } from '../document/json';
import { CONTENT } from './message-fields';
import type { ThinkingMode } from './models';
import { CACHE_CONTROL } from './tool-fields';

/** Refused on every model by the current API version. */
export const SAMPLING_FIELDS = ['temperature', 'top_p', 'top_k'] as const;

/** The last generation that takes them under an older version. */
export const LAST_SAMPLING_VERSION = 4.6;

/** The top-level fields of a request, betas included. A field that the SDK gains fails the type check here. */
export const REQUEST_FIELDS: readonly string[] = Object.keys({
  model: 0,
  max_tokens: 0,
  messages: 0,
  system: 0,
  tools: 0,
  tool_choice: 0,
  thinking: 0,
  output_config: 0,
  cache_control: 0,
  container: 0,
  context_management: 0,
  diagnostics: 0,
  inference_geo: 0,
  mcp_servers: 0,
  metadata: 0,
  service_tier: 0,
  speed: 0,
  stop_sequences: 0,
  stream: 0,
  betas: 0,
  billing_policy: 0,
  compaction: 0,
  fallback_credit_token: 0,
  fallbacks: 0,
  output_format: 0,
  resumption: 0,
  server_timeout_minutes: 0,
  thread: 0,
  user_profile_id: 0,
  workspace_id: 0,
} satisfies Record<keyof MessageCreateParams, 0>);

/** Bedrock and Google Cloud take in the body what the Claude API takes in headers. */
export const CLOUD_FIELDS: readonly string[] = ['anthropic_version', 'anthropic_beta'];

const shape = (properties: JsonObject = {}, required: readonly string[] = []): JsonObject => ({
  properties: { type: {}, ...properties },
  required,
  additionalProperties: false,
});
const disable_parallel_tool_use = { type: ['boolean', 'null'] };

/** Each kind of `tool_choice`, as a JSON Schema. */
export const TOOL_CHOICE_SHAPES: Readonly<Record<ToolChoice['type'], JsonObject>> = {
  auto: shape({ disable_parallel_tool_use }),
  any: shape({ disable_parallel_tool_use }),
  tool: shape({ name: { type: 'string' }, disable_parallel_tool_use }, ['name']),
  none: shape(),
};

/** Each mode of `thinking`, as a JSON Schema. They are open, because betas add options. */
export const THINKING_SHAPES: Readonly<Record<ThinkingMode, JsonObject>> = {
  adaptive: { properties: { budget_tokens: false } },
  enabled: { properties: { budget_tokens: { type: 'integer' } }, required: ['budget_tokens'] },
  disabled: { properties: { budget_tokens: false } },
  between_tools: { properties: { budget_tokens: false } },
};

const OUTPUT_FORMAT = {
  type: ['object', 'null'],
  properties: { type: { const: 'json_schema' }, schema: { type: 'object' } },
  required: ['type', 'schema'],
};

/** Where a request holds its output format: today's place, and the one of the first beta. */
export const OUTPUT_FORMAT_PATHS = [['output_config', 'format'], ['output_format']] as const;

/** The fields of a request that have no rule of their own, each as a JSON Schema. Betas add to `output_config`. */
export const REQUEST_FIELD_SHAPES: Readonly<Record<string, JsonObject>> = {
  model: { type: 'string' },
  system: { ...CONTENT, type: ['string', 'array', 'null'] },
  cache_control: CACHE_CONTROL,
  output_config: { type: ['object', 'null'], properties: { format: OUTPUT_FORMAT } },
  output_format: OUTPUT_FORMAT,
};

/** Settings that are often written at the top of a request, by the field that they belong in. */
export const NESTED_SETTINGS: ReadonlyMap<string, string> = new Map([
  ['effort', 'output_config'],
  ['budget_tokens', 'thinking'],
  ['disable_parallel_tool_use', 'tool_choice'],
]);

/** The last generation that takes a final assistant message. */
export const LAST_PREFILL_VERSION = 4.5;

import { describe, expect, it } from 'vitest';
import { strictToolTaking, toolTaking, toolWith, WEB_SEARCH } from '../rules/examples';
import { locateApiError } from './locate';

const tools = [
  toolWith({ description: 'Tracks.' }),
  {
    ...toolTaking({ 'a.b': { type: 'string', format: 'url' }, 'c d': { type: 'integer', minimum: 1 } }),
    description: 'Books.',
  },
  { ...WEB_SEARCH, description: 'Searches.' },
  toolWith({ description: 'Tracks too.', title: 'Track' }),
  toolWith({ name: 'depots.list', description: '' }),
  { ...toolTaking({}, { required: 'id' }), name: 'find_depot', description: 'Finds.' },
];
const parameter = (...steps) => ({ tool: 1, path: ['input_schema', 'properties', ...steps] });
function placeOf(message, sent = tools) {
  const { explanation, ...place } = locateApiError(message, sent);
  expect(explanation).toMatch(/\w.*\.$/);
  return place;
}

const REFUSED = [
  ['tools.5.custom.input_schema: JSON schema is invalid.', { tool: 5, path: ['input_schema', 'required'] }],
  ['`top_p` is deprecated for this model.', { path: ['top_p'] }],
  ['`temperature` may only be set to 1 when thinking is enabled.', { path: ['temperature'] }],
  [
    'thinking.enabled.budget_tokens: Input should be greater than or equal to 1024',
    { path: ['thinking', 'budget_tokens'] },
  ],
  ['request_too_large', { path: [] }],
  ['available_tools_limit_exceeded', { path: ['tools'] }],
  ['schema_compilation_rate_limit_exceeded', { path: ['tools'] }],
  ["tools.4.custom.name: String should match pattern '^[a-zA-Z0-9_-]{1,128}$'", { tool: 4, path: ['name'] }],
  ["tools.1.custom.input_schema.properties: Property keys should match pattern '^[a-z]$'", parameter('c d')],
  ["tools.1.custom: For 'integer' type, properties minimum, maximum are not supported", parameter('c d', 'minimum')],
  ["tools.1.custom: For 'string' type, format 'url' is not supported", parameter('a.b', 'format')],
  ['tools.3.custom.title: Extra inputs are not permitted', { tool: 3, path: ['title'] }],
  ['tools: Tool names must be unique.', { tool: 3, path: ['name'] }],
  ["'claude-haiku-4-5' does not support tool types: web_search_20260318.", { tool: 2, path: ['type'] }],
  ['tool_choice: type "tool" and "any" are not supported for this model.', { path: ['tool_choice'] }],
  ["Tool 'gone' not found in provided tools", { path: ['tool_choice', 'name'] }],
  ["Tool reference 'track_parcel' not found in available tools", { path: ['messages'] }],
  ['The compiled grammar is too large, which would cause performance issues.', { path: ['tools'] }],
  ['messages.4.content.0.tool_use.id: String should match pattern', { path: ['messages', 4, 'content', 0, 'id'] }],
  ['system.1: text content blocks must be non-empty', { path: ['system', 1] }],
  [
    "output_config.format.schema: For 'object' type, 'additionalProperties' must be explicitly set to false",
    { path: ['output_config', 'format', 'schema'] },
  ],
  [
    "1 validation error detected: Value 'depots.list' at 'toolConfig.tools.5.member.toolSpec.name' failed to satisfy constraint",
    { tool: 4, path: ['name'] },
  ],
  [
    'Invalid length for parameter toolConfig.tools[4].toolSpec.description, value: 0, valid min length: 1',
    { tool: 4, path: ['description'] },
  ],
  ['Malformed input request: #/tools/3: extraneous key [title] is not permitted', { tool: 3, path: ['title'] }],
  [
    'Expected toolResult blocks at messages.2.content for the following Ids: tooluse_1',
    { path: ['messages', 2, 'content'] },
  ],
  ['tools.4.custom.description: Input should be a valid boolean', { tool: 4, path: ['description'] }],
  ["tools.2.web_search_20260318.name: Input should be 'search'", { tool: 2, path: ['name'] }],
  ["tools.1.custom: For 'string' type, format\n  'url' is not\n  supported", parameter('a.b', 'format')],
  [
    'messages.6.content.0.tool_use.input: Input should be a valid dictionary',
    { path: ['messages', 6, 'content', 0, 'input'] },
  ],
  [
    'messages.1: `web_search` tool use with id `srvtoolu_1` was found without a corresponding `web_search_tool_result` block',
    { path: ['messages', 1] },
  ],
  ['messages: Unexpected role "tool".', { path: ['messages'] }],
  ['system: Input should be a valid list', { path: ['system'] }],
  [
    'system.0.cache_control.ephemeral.scope: Extra inputs are not permitted',
    { path: ['system', 0, 'cache_control', 'scope'] },
  ],
  ['context_management: Extra inputs are not permitted', { path: ['context_management'] }],
  [
    "Value at 'toolConfig.tools' failed to satisfy constraint: Member must have length greater than or equal to 1",
    { path: ['tools'] },
  ],
  [
    "Value 'a.b' at 'messages.2.member.content.1.member.toolUse.name' failed to satisfy constraint",
    { path: ['messages', 1, 'content', 0, 'name'] },
  ],
  [
    'The content field at messages.2.content.0.toolResult cannot be empty when status value is error.',
    { path: ['messages', 2, 'content', 0] },
  ],
];

const body = (message) => JSON.stringify({ type: 'error', error: { type: 'invalid_request_error', message } });
describe.each([
  ['bare', (message) => message],
  ['in JSON', (message) => `400 ${body(message)}`],
  [
    'in JSON in JSON',
    (message) => JSON.stringify({ error: { message: 'Provider returned error', raw: body(message) } }),
  ],
  [
    "in Node's stack trace",
    (message) =>
      `BadRequestError: 400 ${body(message)}\n    at send (/app/tools.2.js:3:1) {\n  model: 'x',\n  max_tokens: 5 }`,
  ],
  [
    "in Python's",
    (message) =>
      `Traceback (most recent call last):\r\n  File "a.py", line 3, in run\r\n    create(tools=tools[0].name)\r\nanthropic.BadRequestError: Error code: 400 - {'error': {'message': '${message.replaceAll("'", "\\'")}'}}`,
  ],
])('%s', (_name, wrap) => {
  it.each(REFUSED)('%s', (message, place) => expect(placeOf(wrap(message))).toEqual(place));
});

describe('when the request had other tools', () => {
  it('goes to the only tool that has the fault', () => {
    const message = "tools.0.custom: For 'string' type, format 'url' is not supported";
    expect(placeOf(message)).toEqual({ ...parameter('a.b', 'format'), namedIndex: 0 });
  });

  it.each([
    ['tools.0.custom.input_schema: input_schema does not support oneOf, allOf, or anyOf at the top level', 0],
    ['tools.0.custom.description: Input should be a valid string', 0],
    ['tools.2.custom.input_schema: JSON schema is invalid.', 2],
    ['tools.17.custom.input_schema: JSON schema is invalid.', 17],
    ['tools.0.custom.input_schema: JSON schema is invalid.', 0],
    ['tools.0.custom.input_schema: int too big to convert', 0],
    ['tools.0.custom: Unsupported regex feature in pattern field', 0],
    ["tools.0.custom: Enum value 'x' does not match declared type", 0],
    ['tools.0.custom: Schema type is missing', 0],
    ["tools.1.custom: For 'number' type, property 'minimum' is not supported", 1],
    ['tools.9.custom.name: String should have at most 128 characters', 9],
  ])('points at no tool for %s', (message, namedIndex) =>
    expect(placeOf(message, tools.slice(0, 5))).toEqual({ path: ['tools'], namedIndex }),
  );

  it('passes over tools that are not strict, if some are', () => {
    const lists = { few: { type: 'array', minItems: 1 }, many: { type: 'array', minItems: 2 } };
    const message = "tools.0.custom: For 'array' type, 'minItems' values other than 0 or 1 are not supported";
    expect(placeOf(message, [toolTaking(lists), strictToolTaking(lists)])).toEqual({
      ...parameter('many', 'minItems'),
      namedIndex: 0,
    });
  });

  it('believes a name before an index', () => {
    const message = (name) => `Invalid schema for function '${name}'. param: tools[0].function.parameters`;
    expect(locateApiError(message('find_depot'), tools)).toEqual({ tool: 5, path: ['input_schema'], namedIndex: 0 });
    expect(locateApiError(message('mcp__post__find_depot'), tools).tool).toBe(5);
    expect(locateApiError(message('other'), tools).tool).toBeUndefined();
  });

  it('does not follow an unknown error to a tool that lacks its field', () =>
    expect(locateApiError('tools.0.custom.cache_control.ttl: Odd', tools).tool).toBeUndefined());
});

it('reads an error at either end of a long log, and through escapes', () => {
  const [error, log] = ['{"message": "max_tokens: 200000 \\u003e 64000"}\n', 'Retrying\n'.repeat(9000)];
  for (const pasted of [error + log, log + error]) expect(placeOf(pasted)).toEqual({ path: ['max_tokens'] });
});

it('follows the path of an error that it does not know', () => {
  expect(locateApiError('tools.1.input_schema.properties.a.b.type: Odd', tools)).toEqual(parameter('a.b', 'type'));
  expect(locateApiError('"tools.1.custom.input_schema…"', tools)).toEqual({ tool: 1, path: ['input_schema'] });
  expect(locateApiError('Overloaded', tools)).toBeUndefined();
});

it('keeps to the index where the tool could have a fault that no rule sees', () => {
  const sent = [toolTaking({ code: { type: 'string', pattern: '^a{1,20}$' } })];
  expect(placeOf('tools.0.custom: Unsupported regex feature in pattern field', sent).tool).toBe(0);
});

it('is not led by a tool that the log around the error mentions', () => {
  const after = (error) => locateApiError(`Loaded tools[2] in 3 ms\nAPI Error: ${error}`, tools);
  expect(after('529 Overloaded')).toBeUndefined();
  expect(after('400 prompt is too long').tool).toBeUndefined();
  expect(after('400 tools.3.custom.title: Extra inputs are not permitted')).toMatchObject({ tool: 3 });
  expect(locateApiError(' tools.3\n', tools).tool).toBe(3);
});

it.each([
  ['{"type": "authentication_error", "message": "CORS requests are not allowed for this Organization"}', /back end/],
  ["messages.0.content.0: Input tag 'image_url' found using 'type'", /block/],
])('does not take %s for another refusal', (message, words) =>
  expect(locateApiError(message, tools).explanation).toMatch(words),
);

import { describe, expect, it } from 'vitest';
import { toolTaking, toolWith, WEB_SEARCH } from '../rules/examples';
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
];
const parameter = (...steps) => ({ tool: 1, path: ['input_schema', 'properties', ...steps] });
function placeOf(message) {
  const { explanation, ...place } = locateApiError(message, tools);
  expect(explanation).toMatch(/\w.*\.$/);
  return place;
}

const REFUSED = [
  ['tools.1.custom.input_schema: JSON schema is invalid.', { tool: 1, path: ['input_schema'] }],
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
  ])('points at no tool for %s', (message, namedIndex) =>
    expect(placeOf(message)).toEqual({ path: ['tools'], namedIndex }),
  );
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

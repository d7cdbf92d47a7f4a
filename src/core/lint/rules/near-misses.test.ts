import { expect, it } from 'vitest';
import { lintRequest } from '../../../testing/lint';
import { type Json, type JsonObject, toPointer } from '../../document/json';
import { requestWith, strictToolTaking, toolWith, WEB_SEARCH } from './examples';

function verdicts(body: JsonObject): string[] {
  return lintRequest(body)
    .filter(({ severity }) => severity !== 'hint')
    .map(({ severity, rule, path }) => `${severity} ${rule} ${toPointer(path)}`.trim());
}

const text = { type: 'string' };
const endingWith = (content: Json, tools: JsonObject[]): JsonObject =>
  requestWith(
    {
      messages: [
        { role: 'user', content: 'News?' },
        { role: 'assistant', content },
      ],
    },
    tools,
  );
const blocks = (...types: string[]): Json =>
  types.map((type) => ({ type, ...(type === 'thinking' ? { thinking: '', signature: 's' } : { text: 'So' }) }));
const marked = (ttl: string): Json => [{ type: 'text', text: 'Hi', cache_control: { type: 'ephemeral', ttl } }];
const forcing = (tool: JsonObject): JsonObject =>
  requestWith({ model: 'claude-opus-5', tool_choice: { type: 'tool', name: 'web_search' } }, [tool]);
const webFetch = { type: 'web_fetch_20260209', name: 'web_fetch' };
const strictWith = (count: number, schema: Json, keywords?: JsonObject): JsonObject => {
  const properties = Object.fromEntries(Array.from({ length: count }, (_, index) => [`line_${index}`, schema]));
  return requestWith({ model: 'claude-opus-5' }, [strictToolTaking(properties, keywords)]);
};
const nullable = { type: ['string', 'null'] };

it.each<[string, JsonObject, ...string[]]>([
  ['a paused turn', endingWith(blocks('thinking', 'text', 'server_tool_use'), [WEB_SEARCH])],
  ['text that a server tool may have paused', endingWith(blocks('text'), [WEB_SEARCH]), 'warning prefill /messages/1'],
  ['a prefill beside a server tool', endingWith('{', [WEB_SEARCH]), 'error prefill /messages/1'],
  [
    'a prefill with thinking',
    endingWith(blocks('redacted_thinking', 'text'), [toolWith()]),
    'error prefill /messages/1',
  ],
  ['a bad ttl in the system prompt', { system: marked('2h') }, 'error cache-breakpoints /system/0/cache_control/ttl'],
  [
    'a longer automatic breakpoint on a marked block',
    { messages: [{ role: 'user', content: marked('5m') }], cache_control: { type: 'ephemeral', ttl: '1h' } },
    'error cache-breakpoints /cache_control/ttl',
  ],
  ['effort at the top', { effort: 'low' }, 'error request-shape /effort'],
  [
    'a format with no schema',
    { output_config: { format: { type: 'json_schema' } } },
    'error request-shape /output_config/format',
  ],
  ['forcing a search that only code calls', forcing(WEB_SEARCH), 'error tool-choice /tool_choice/name'],
  ['forcing a direct search', forcing({ ...WEB_SEARCH, allowed_callers: ['direct'] })],
  ['forcing the first search', forcing({ ...WEB_SEARCH, type: 'web_search_20250305' })],
  ['a fetch from code on Haiku 4.5', requestWith({ model: 'claude-haiku-4-5' }, [webFetch]), 'error builtin-model'],
  [
    'a URL source as a bare word',
    requestWith({}, [{ ...webFetch, url_sources: { user_input: 'all' } }]),
    'error field-value /url_sources/user_input',
  ],
  ['unions within unions', strictWith(9, { anyOf: [nullable, { type: 'integer' }] }), 'warning strict-limits /tools'],
  [
    'one union that many parameters share',
    strictWith(17, { $ref: '#/$defs/line' }, { $defs: { line: nullable } }),
    'warning strict-limits /tools',
  ],
])('%s', (_, body, ...expected) => expect(verdicts(body)).toEqual(expected));

const closed = (a: Json): Json => ({ type: 'object', properties: { a }, additionalProperties: false });

it.each<[string, Json[]]>([
  ['error', [text, { const: 1 }]],
  ['error', [{ enum: ['a', 'b'] }, { const: 'c' }]],
  ['error', [closed(text), closed({ type: 'integer' })]],
  ['warning', [{ ...text, pattern: '^a' }, { pattern: 'z$' }]],
  ['nothing', [{ type: 'number' }, { type: 'integer' }, { enum: [1, 2] }]],
])('says %s of the strict allOf %j', (severity, allOf) => {
  const expected = severity === 'nothing' ? [] : [`${severity} strict-composition /input_schema/properties/a/allOf`];
  expect(verdicts({ tools: [strictToolTaking({ a: { allOf } })] })).toEqual(expected);
});

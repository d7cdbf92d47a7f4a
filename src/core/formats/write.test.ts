import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../workspace/workspace';
import { describeLosses } from './losses';
import { readTools } from './read';
import { DATA_WRITERS, exportTools } from './write';

const SCHEMA = {
  type: 'object',
  properties: { kg: { type: 'number' } },
  required: ['kg'],
  additionalProperties: false,
};
const NAMED = { name: 'weigh', description: 'Weighs.' };
const TOOL = { ...NAMED, strict: true, input_schema: SCHEMA, cache_control: { type: 'ephemeral' } };
const SEARCH = { type: 'web_search_20260318', name: 'web_search' };

function write(id, tools, rest = {}) {
  const writer = DATA_WRITERS.find((each) => each.id === id);
  const { text, losses } = writer.write({ tools, settings: DEFAULT_SETTINGS, prompt: '', ...rest });
  return { value: JSON.parse(text), lost: describeLosses(losses).join('\n') };
}

test.each([
  ['mcp', { tools: [{ ...NAMED, inputSchema: SCHEMA }] }],
  ['openai', [{ type: 'function', function: { ...NAMED, parameters: SCHEMA, strict: true } }]],
  ['openai-responses', [{ type: 'function', ...NAMED, parameters: SCHEMA, strict: true }]],
  ['gemini', [{ functionDeclarations: [{ ...NAMED, parametersJsonSchema: SCHEMA }] }]],
  [
    'bedrock',
    {
      tools: [
        { toolSpec: { ...NAMED, inputSchema: { json: SCHEMA }, strict: true } },
        { cachePoint: { type: 'default' } },
      ],
    },
  ],
  ['output-format', { type: 'json_schema', schema: SCHEMA }],
])('%s has its own shape, and names the tool that it leaves out', (id, expected) => {
  const { value, lost } = write(id, [SEARCH, TOOL]);
  expect(value).toEqual(expected);
  expect(lost).toMatch(/left out.*\(web_search\)/);
});

test('one chosen tool is written without a list', () => {
  expect(write('claude', [TOOL]).value).toEqual([TOOL]);
  expect(write('claude', [TOOL], { single: true }).value).toEqual(TOOL);
});

test('a strict tool that OpenAI would refuse is written as not strict', () => {
  const { value, lost } = write('openai-responses', [{ ...TOOL, input_schema: { ...SCHEMA, required: [] } }]);
  expect(value[0].strict).toBe(false);
  expect(lost).toContain('`strict` is dropped');
});

test('an output format comes from the forced tool, and is made strict', () => {
  const loose = { name: 'loose', input_schema: { type: 'object', properties: { kg: { type: 'number', minimum: 1 } } } };
  const settings = { ...DEFAULT_SETTINGS, toolChoice: 'tool', forcedTool: 'loose' };
  const { value, lost } = write('output-format', [TOOL, loose], { settings });
  const kg = { type: 'number', description: expect.stringContaining('1') };
  expect(value.schema).toEqual({ type: 'object', properties: { kg }, additionalProperties: false });
  expect(lost).toContain('changes `additionalProperties`, `minimum` and `description`');
});

test('an output format that cannot be made strict says so', () => {
  const input_schema = { type: 'object', properties: { next: { $ref: 'other.json' } } };
  const { value, lost } = write('output-format', [{ name: 'list', input_schema }]);
  expect(value.schema).toEqual(input_schema);
  expect(lost).toContain('the API will refuse it');
});

const taking = (property) => ({ ...TOOL, input_schema: { ...SCHEMA, properties: { kg: property } } });
const many = (count) => Array.from({ length: count }, (_, index) => ({ ...TOOL, name: `t${index}` }));

test.each([
  ['gemini', [{ ...TOOL, name: '2fa_check' }], 'starts with a letter'],
  ['openai', [{ ...TOOL, name: 'a'.repeat(65) }], '1 to 64'],
  ['bedrock', [{ ...TOOL, name: 'a.b' }], '1 to 64'],
  ['bedrock', [SEARCH], 'at least one tool'],
  ['openai', many(129), 'takes 128 tools'],
  ['gemini', many(513), 'takes 512 tools'],
  ['openai', [{ ...TOOL, input_schema: { ...SCHEMA, anyOf: [{}] } }], 'at the root'],
])('%s says what it would refuse (%#)', (id, tools, reason) => {
  expect(write(id, tools).lost).toMatch(new RegExp(`would refuse.*${reason}`));
});

test.each([
  ['gemini', [{ ...TOOL, name: 'a'.repeat(70) }]],
  ['openai', many(128)],
  ['gemini', many(512)],
])('%s claims no refusal within its limits (%#)', (id, tools) => {
  expect(write(id, tools).lost).not.toContain('refuse');
});

test.each([{ type: 'string', format: 'uri' }, { allOf: [{ type: 'string' }] }])('OpenAI is not strict for %j', (kg) => {
  expect(write('openai', [taking(kg)]).value[0].function).not.toHaveProperty('strict');
});

test('what OpenAI needs is added where that keeps the meaning', () => {
  const [list, search] = write('openai-responses', [{ ...taking({ type: 'array' }), defer_loading: true }]).value;
  expect(list.parameters.properties.kg).toEqual({ type: 'array', items: {} });
  expect(search).toEqual({ type: 'tool_search' });
  expect(write('gemini', [SEARCH]).value).toEqual([]);
});

test("MCP's own fields go out to MCP, and to no other format", async () => {
  const given = { ...NAMED, inputSchema: SCHEMA, annotations: { destructiveHint: true }, _meta: {}, icons: null, x: 1 };
  const { tools } = await readTools(JSON.stringify([given]));
  for (const writer of DATA_WRITERS) {
    const { text, losses } = exportTools(writer, tools, { settings: DEFAULT_SETTINGS, prompt: '' });
    if (writer.id === 'mcp') expect([JSON.parse(text), losses]).toEqual([{ tools: [given] }, []]);
    else {
      expect([text.includes('Hint'), describeLosses(losses).join()]).toEqual([
        false,
        expect.stringContaining('`annotations`'),
      ]);
    }
  }
});

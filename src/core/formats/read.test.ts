import { describe, expect, test } from 'vitest';
import { set } from '../document/operations';
import { printCompact } from '../document/print';
import { writeWorkspaceFile } from '../workspace/file';
import { newTool, newWorkspace } from '../workspace/workspace';
import { describeLosses } from './losses';
import { sourceOperations, sourcePath } from './origin';
import { readTools } from './read';

const SCHEMA = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] };
const NAMED = { name: 'track', description: 'Finds a parcel.' };
const TOOL = { ...NAMED, input_schema: SCHEMA };
const FUNCTION = { ...NAMED, parameters: SCHEMA };
const MCP = { ...NAMED, inputSchema: SCHEMA };

async function read(value, options) {
  const imported = await readTools(typeof value === 'string' ? value : JSON.stringify(value), options);
  const definitions = imported.tools.map((tool) => tool.definition);
  return { ...imported, definitions, lost: describeLosses(imported.losses).join('\n') };
}

describe('detection', () => {
  test.each([
    ['claude', TOOL],
    ['claude', [TOOL]],
    ['claude', { model: 'claude-haiku-5-5', tools: [TOOL] }],
    ['claude', { custom_id: '1', params: { tools: [TOOL] } }],
    ['claude', { requests: [{ custom_id: '1', params: { tools: [TOOL] } }] }],
    ['mcp', MCP],
    ['mcp', { tools: [MCP] }],
    ['mcp', { jsonrpc: '2.0', id: 1, result: { tools: [MCP] } }],
    ['mcp', `event: message\ndata: ${JSON.stringify({ id: 1, result: { tools: [MCP] } })}\n\n`],
    ['openai', [{ type: 'function', function: FUNCTION }]],
    ['openai', { model: 'claude-haiku-5-5', tools: [{ type: 'function', function: FUNCTION }] }],
    ['openai', { functions: [FUNCTION] }],
    ['openai', FUNCTION],
    ['openai-responses', [{ type: 'function', ...FUNCTION, strict: false }]],
    ['openai-responses', { tools: [{ type: 'namespace', name: 'depot', tools: [{ type: 'function', ...FUNCTION }] }] }],
    ['gemini', { functionDeclarations: [FUNCTION] }],
    ['gemini', { tools: [{ function_declarations: [{ ...NAMED, parameters_json_schema: SCHEMA }] }] }],
    ['gemini', [{ ...NAMED, parameters: { ...SCHEMA, type: 'OBJECT' } }]],
    ['bedrock', { toolConfig: { tools: [{ toolSpec: { ...NAMED, inputSchema: { json: SCHEMA } } }] } }],
    ['gemini', { tools: { function_declarations: [FUNCTION] } }],
    [
      'gemini',
      `const track = ${JSON.stringify(FUNCTION).replace('"object"', 'Type.OBJECT').replace('"string"', 'Type.STRING')}`,
    ],
    ['bedrock', { tools: [{ toolSpec: { ...NAMED, inputSchema: { json: JSON.stringify(SCHEMA) } } }] }],
    ['openai-responses', { type: 'session.update', session: { tools: [{ type: 'function', ...FUNCTION }] } }],
    [
      'mcp',
      [
        { id: 0, result: { protocolVersion: '2025-06-18' } },
        { id: 1, result: { tools: [MCP] } },
      ],
    ],
    ['bfcl', { id: 'simple_0', function: [{ ...NAMED, parameters: { ...SCHEMA, type: 'dict' } }] }],
    ['json-schema', { type: 'json_schema', json_schema: { ...NAMED, schema: SCHEMA } }],
  ])('%s, case %#', async (format, value) => {
    expect(await read(value)).toMatchObject({ format });
    expect((await read(value)).definitions).toEqual([TOOL]);
    expect((await read(value, { from: format })).definitions).toEqual([TOOL]);
  });

  test.each([
    [{ name: 'app', version: '1.0.0', description: 'An app', scripts: {} }, 'keys name, version'],
    ['Just a sentence', 'plain text'],
    [{ jsonrpc: '2.0', error: { message: 'Method not found' } }, 'Method not found'],
    [{ swagger: '2.0' }, 'no operations'],
    [' \n', 'empty'],
  ])('%j is refused', (value, cause) => expect(read(value)).rejects.toThrow(cause));

  test('a chosen format that the input does not have is refused', async () => {
    await expect(read([MCP], { from: 'openai' })).rejects.toThrow('shape of MCP');
    await expect(read([TOOL], { from: 'openapi' })).rejects.toThrow('shape of Claude');
  });
});

describe('bad tools', () => {
  test("Claude's are not repaired", async () => {
    const tools = [TOOL, 7, { name: 'a b' }, FUNCTION];
    expect((await read(tools)).definitions).toEqual(tools);
    expect((await read({ model: 'claude-haiku-5-5', tools: [MCP] })).definitions).toEqual([MCP]);
    expect((await read([FUNCTION], { from: 'claude' })).definitions).toEqual([FUNCTION]);
    expect(await read({ tool_choice: { type: 'any' } }, { from: 'claude' })).toMatchObject({
      tools: [],
      requests: [{ body: {} }],
    });
  });

  test('one does not sink the others, and a stray is read as what it is', async () => {
    const { definitions } = await read({ tools: [MCP, null, { name: 'bare' }, MCP, TOOL, FUNCTION] });
    expect(definitions).toEqual([TOOL, null, { name: 'bare' }, TOOL, TOOL, TOOL]);
  });
});

describe('settings', () => {
  const user = { role: 'user', content: 'Where is it?' };
  const forced = { system: 'Be brief.', maxTokens: 99, toolChoice: 'tool', forcedTool: 'track' };

  test.each([
    {
      system: [{ type: 'text', text: 'Be brief.' }],
      max_tokens: 99,
      messages: [user],
      tools: [TOOL],
      tool_choice: { type: 'tool', name: 'track' },
    },
    {
      max_tokens: 99,
      messages: [{ role: 'system', content: 'Be brief.' }, user],
      functions: [FUNCTION],
      function_call: { name: 'track' },
    },
    {
      instructions: 'Be brief.',
      max_output_tokens: 99,
      input: user.content,
      tools: [{ type: 'function', ...FUNCTION }],
      tool_choice: { type: 'function', name: 'track' },
    },
    {
      system_instruction: { parts: [{ text: 'Be brief.' }] },
      generationConfig: { max_output_tokens: 99 },
      contents: [{ parts: [{ text: user.content }] }],
      tools: [{ functionDeclarations: [FUNCTION] }],
      toolConfig: { functionCallingConfig: { mode: 'ANY', allowedFunctionNames: ['track'] } },
    },
    {
      system: [{ text: 'Be brief.' }],
      inferenceConfig: { maxTokens: 99 },
      messages: [{ role: 'user', content: [{ text: user.content }] }],
      toolConfig: {
        tools: [{ toolSpec: { ...NAMED, inputSchema: { json: SCHEMA } } }],
        toolChoice: { tool: { name: 'track' } },
      },
    },
  ])('are carried over, and whatever is not is named, case %#', async (request) => {
    const { settings, prompt, lost } = await read({ ...request, temperature: 1 });
    expect({ settings, prompt, lost }).toEqual({
      settings: { ...forced, ...(request.inferenceConfig && { host: 'bedrock-converse' }) },
      prompt: user.content,
      lost: 'Besides the tools, `temperature` is not taken.',
    });
  });
});

describe('dialects', () => {
  test("Gemini's", async () => {
    const properties = {
      type: { type: 'STRING', enum: ['A'], format: 'enum', nullable: true, description: null },
      nullable: { type: 'ARRAY', min_items: '1', items: { type: 'INTEGER', enum: ['1', '2'] } },
      other: { any_of: [{ type: 'NUMBER' }], nullable: true, default: { type: 'KEPT' } },
    };
    const { definitions, lost } = await read([
      { functionDeclarations: [{ name: 'a', parameters: { type: 'OBJECT', properties } }], googleSearch: {} },
    ]);
    expect(definitions[0].input_schema.properties).toEqual({
      type: { type: ['string', 'null'], enum: ['A', null] },
      nullable: { type: 'array', minItems: 1, items: { type: 'integer', enum: [1, 2] } },
      other: { anyOf: [{ type: 'number' }, { type: 'null' }], default: { type: 'KEPT' } },
    });
    expect(lost).toContain('googleSearch');
  });

  test("BFCL's, which keeps the spelling of what it does not change", async () => {
    const properties = '{"x": {"type": "float", "default": 1.0}, "2": {"type": "any", "optional": true}}';
    const { definitions, lost } = await read(
      `{"name": "math.hypot", "parameters": {"type": "dict", "properties": ${properties}}}`,
    );
    expect(printCompact(definitions[0])).toBe(
      '{"name":"math_hypot","input_schema":{"type":"object","properties":{"x":{"type":"number","default":1.0},"2":{}}}}',
    );
    expect(lost).toContain('underscores');
  });

  test('a schema is named after its title, or else its file', async () => {
    expect((await read({ ...SCHEMA, title: 'Café order' })).definitions[0].name).toBe('Cafe_order');
    expect((await read(SCHEMA, { fileName: 'a/order.schema.json' })).definitions).toEqual([
      { name: 'order', input_schema: SCHEMA },
    ]);
  });

  test('examples', async () => {
    const calls =
      '{"on": "2027-03-14", "kg": 2.0, "n": 1, "to": [{"zip": "1"}, {}], "note": null}\n{"on": "2027-05-02", "kg": 3, "note": "x"}';
    expect((await read(calls, { from: 'example' })).definitions[0].input_schema).toEqual({
      type: 'object',
      properties: {
        on: { type: 'string', format: 'date' },
        kg: { type: 'number' },
        n: { type: 'integer' },
        to: { type: 'array', items: { type: 'object', properties: { zip: { type: 'string' } } } },
        note: { type: ['string', 'null'] },
      },
      required: ['on', 'kg', 'note'],
    });
  });
});

describe('places in the input', () => {
  const path = ['input_schema', 'properties', 'id', 'type'];

  test('paths and fixes are mapped back', async () => {
    const { source, tools } = await read({ result: { tools: [MCP] } });
    const mapped = ['result', 'tools', 0, 'inputSchema', ...path.slice(1)];
    expect(sourcePath(source, tools[0], path)).toEqual(mapped);
    expect(sourcePath(source, tools[0], ['strict'])).toEqual(['result', 'tools', 0]);
    expect(sourceOperations(source, tools[0], { operations: [set(path, 'integer')] })).toEqual([
      set(mapped.slice(3), 'integer'),
    ]);
    expect(sourceOperations(source, tools[0], { operations: [set(['strict'], true)] })).toBeUndefined();
  });

  test('a schema that was rewritten takes no fix', async () => {
    const { source, tools } = await read([{ ...NAMED, parameters: { ...SCHEMA, type: 'OBJECT' } }]);
    expect(sourcePath(source, tools[0], path)).toEqual([0, 'parameters', ...path.slice(1)]);
    expect(sourceOperations(source, tools[0], { operations: [set(path, 'integer')] })).toBeUndefined();
  });
});

test('a workspace file gives the tools that are on, and itself whole', async () => {
  const tools = [
    { ...newTool('{"name": "off"}'), enabled: false },
    newTool(JSON.stringify(TOOL)),
    newTool('{"name": '),
  ];
  const text = writeWorkspaceFile({ ...newWorkspace('Depot'), tools, levels: { short: 'off' } });
  const imported = await read(text);
  expect(imported).toMatchObject({
    format: 'workspace',
    definitions: [TOOL, null],
    workspace: { levels: { short: 'off' } },
  });
  expect(imported.workspace.tools.map((tool) => tool.text)).toEqual(tools.map((tool) => tool.text));
  expect(imported.tools[0].origin.path).toEqual(['tools', 1, 'definition']);
  await expect(read(text.replace(/"version": \d+/, '"version": 99'))).rejects.toThrow('newer Toolwright');
});

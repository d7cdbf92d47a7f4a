import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { importedOf } from './imported';
import { readText } from './read-text';

const tool = (name) => `{ name: '${name}', input_schema: { type: 'object' } }`;
const TWO = `const read = ${tool('read')};\nconst write = ${tool('write')};\n`;
const read = async (text, options) => importedOf(await readText(text, options), () => '');
const namesIn = async (text, options) => (await read(text, options)).tools.map(({ definition }) => definition.name);

describe('each tool is taken once', () => {
  test.each([
    'const registry = { read, write };',
    'const handlers = [{ tool: read }];',
    'const list = [read, write]; const config = { list };',
    'const tools = [read, { ...write, strict: true }];',
    'const tools = [{ type: "function", function: read }, { type: "function", function: write }];',
    'const choice = { type: "tool", name: "read" }; const options = { choice };',
    'const tools = [read]; tools.push(write);',
    'create({ tools: [write], fallback: read });',
    'const tools = [read, write]; create({ model: "a", tools }); create({ model: "b", tools });',
  ])('beside %s', async (code) => {
    const names = await namesIn(TWO + code);
    expect(names.toSorted((a, b) => a.localeCompare(b))).toEqual(['read', 'write']);
  });

  test('a spread under a new name is another tool, and a nameless base is none', async () => {
    expect(await namesIn(`${TWO}const cached = { ...read, name: 'cached' };`)).toEqual(['read', 'write', 'cached']);
    expect(await namesIn("const base = { input_schema: {} }; const a = { ...base, name: 'a' };")).toEqual(['a']);
  });
});

describe('tools that are written out', () => {
  test('come with their request, whose conversation may grow', async () => {
    const loop = `const messages = [{ role: 'user', content: 'Hi' }];
      client.messages.create({ max_tokens: 9, tools: [read, write], messages });
      messages.push(reply);`;
    expect(await read(TWO + loop)).toMatchObject({ prompt: 'Hi', settings: { maxTokens: 9 } });
  });

  test('are converted from their own format', async () => {
    const { format, tools } = await read("const a = { name: 'a', parameters: { type: Type.OBJECT, properties: {} } };");
    expect([format, tools[0].definition.input_schema.type]).toEqual(['gemini', 'object']);
  });

  test('keep a neighbour that lacks its schema, and a key that is mistyped', async () => {
    expect(await namesIn(`const tools = [${tool('a')}, { name: 'b', description: 'B.' }];`)).toEqual(['a', 'b']);
    expect(await namesIn("const a = { name: 'a', description: 'A.', input_shema: { type: 'object' } };")).toEqual([
      'a',
    ]);
  });

  test.each(['/', '$', '`'])('\\%s keeps its backslash only in Python', async (character) => {
    const list = `[{"name": "a\\${character}", "input_schema": {}}]`;
    expect(await namesIn(`tools = ${list}`)).toEqual([`a\\${character}`]);
    expect(await namesIn(`const tools = ${list}`)).toEqual([`a${character}`]);
  });
});

describe('the language of a pasted text', () => {
  const REGISTERED = "server.registerTool('a', { description: 'A.', inputSchema: { id: z.string() } }, run);";
  const DECORATED = '@mcp.tool()\ndef a(id: str):\n    """A."""\n';

  test.each([
    [REGISTERED, 1],
    [`\uFEFFimport { z } from 'zod';\r\n${REGISTERED}`, 2],
    [`Try this:\n\n\`\`\`ts\n${REGISTERED}\n\`\`\`\n\nThen run:\n\n\`\`\`sh\nnpm start\n\`\`\``, 4],
    ["[\n  betaZodTool({ name: 'a', description: 'A.', inputSchema: z.object({ id: z.string() }) })]", 2],
    [DECORATED, 2],
    [`\`\`\`python\n${DECORATED}\`\`\``, 3],
    [JSON.stringify({ cells: [{ cell_type: 'code', source: [DECORATED] }], nbformat: 4 }), 1],
  ])('is found in %j', async (text, line) => {
    const { tools } = await read(text);
    expect(tools).toMatchObject([
      { definition: { name: 'a', description: 'A.', input_schema: { required: ['id'] } }, place: { line } },
    ]);
  });

  test('may be Python with old line ends', async () => {
    const { tools } = await read(DECORATED.replaceAll('\n', '\r'), { fileName: 'a.py' });
    expect(tools[0].definition.description).toBe('A.');
  });

  test('is not taken from code that YAML quotes', async () => {
    expect(await namesIn('name: a\ndescription: Runs z.map(x => y)\ninput_schema: { type: object }')).toEqual(['a']);
  });

  test('a computed part of a bare literal is marked', async () => {
    const { tools } = await read("{ name: 'a', description: TEXT, input_schema: { type: 'object' } }");
    expect(tools[0].unread).toMatchObject([{ pointer: '/description' }]);
  });
});

describe('there is no verdict', () => {
  test.each([
    ["const app = { name: 'shop', description: 'Sells hammers.' };", 'No tools were found'],
    ["const tools = [{ name: 'hammer', description: 'Hits.' }];", 'No tools were found'],
    ['const tools = [\n{ name: "a",', 'Line 2, column 13: The code ends here'],
    [
      'const a = 1;\nserver.registerTool(load(), { inputSchema: {} }, run);',
      'Line 2, column 1: A tool is declared here',
    ],
  ])('on %j', (text, cause) => expect(read(text)).rejects.toThrow(cause));
});

test.each([
  ['built-by-a-call.ts', ['good_tool'], 1],
  ['floor-division.py', ['a'], 0],
  ['list-only-read.ts', ['get_chart'], 0],
  ['module-docstring.py', ['a'], 0],
  ['register-tool-config.ts', ['get-env'], 0],
  ['zod-beside-literal.ts', ['ping', 'search inbox'], 0],
])('%s is read alike by its name and when pasted', async (fileName, names, omissions) => {
  const text = readFileSync(new URL(`fixtures/misreads/${fileName}.txt`, import.meta.url), 'utf8');
  for (const { tools, losses } of [await read(text), await read(text, { fileName })]) {
    expect([tools.map(({ definition }) => definition.name), losses.length]).toEqual([names, omissions]);
  }
});

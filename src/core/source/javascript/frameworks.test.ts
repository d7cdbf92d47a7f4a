import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { projectOf } from '../project';
import { readSource } from '../read';

// To record anew, set SOURCE_LIBRARIES to a folder in which Zod 4 and the packages imported below are installed.
const folder = process.env.SOURCE_LIBRARIES;
const RECORDING = new URL('fixtures/emitted.json', import.meta.url);

const SHAPE = `const place = z.object({ city: z.string().min(1).describe('A "city"'), zip: z.string().regex(/^\\d+$/).optional() });
const shape = { ...place.extend({ unit: z.enum(['c', 'f']).default('c') }).shape, days: z.number().int().max(7).nullable(),
  stops: z.array(place.pick({ city: true })).describe('On the ' + 'way'), kind: z.union([z.literal('a'), z.boolean()]) };
const run = async () => ({ content: [] });`;
const LISTED = `import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
const [near, far] = InMemoryTransport.createLinkedPair(), client = new Client({ name: 'c', version: '1' });
await server.connect(far); await client.connect(near);
const [{ description, inputSchema: input_schema }] = (await client.listTools()).tools;`;
const mcp = (from, call) => [
  `import { McpServer } from '${from}'; const server = new McpServer({ name: 's', version: '1' }); server.${call};`,
  LISTED,
];
const MCP = '@modelcontextprotocol/sdk/server/mcp.js';

const FIXTURES = [
  ['registerTool', [3, 4], ...mcp(MCP, "registerTool('a', { description: 'D', inputSchema: shape }, run)")],
  ['tool', [3, 4], ...mcp(MCP, "tool('a', 'D', shape, run)")],
  [
    'MCP 2',
    [4],
    ...mcp(
      '@modelcontextprotocol/server',
      "registerTool('a', { description: 'D', inputSchema: z.object(shape) }, run)",
    ),
  ],
  [
    'Agent SDK',
    [4],
    "import { createSdkMcpServer, tool } from '@anthropic-ai/claude-agent-sdk'; const t = tool('a', 'D', shape, run);",
    `const server = createSdkMcpServer({ name: 's', tools: [t] }).instance; ${LISTED}`,
  ],
  [
    'betaZodTool',
    [4],
    "import { betaZodTool } from '@anthropic-ai/sdk/helpers/beta/zod'; const t = betaZodTool({ name: 'a', description: 'D', inputSchema: z.object(shape), run });",
    'const { description, input_schema } = t;',
  ],
  [
    'betaTool',
    [4],
    "import { betaTool } from '@anthropic-ai/sdk/helpers/beta/json-schema'; const t = betaTool({ name: 'a', description: 'D', inputSchema: z.toJSONSchema(place), run });",
    'const { description, input_schema } = t;',
  ],
  [
    'zodToJsonSchema',
    [3],
    "import { zodToJsonSchema } from 'zod-to-json-schema'; const t = { name: 'a', description: 'D', input_schema: zodToJsonSchema(z.object(shape)) };",
    'const { description, input_schema } = t;',
  ],
  [
    'AI SDK',
    [3, 4],
    "import { asSchema, tool } from 'ai'; const tools = { a: tool({ description: 'D', inputSchema: z.object(shape) }) };",
    'const { description } = tools.a, input_schema = await asSchema(tools.a.inputSchema).jsonSchema;',
  ],
  [
    'LangChain',
    [3, 4],
    "import { tool } from '@langchain/core/tools'; const t = tool(run, { name: 'a', schema: z.object(shape) });",
    "import { toJsonSchema } from '@langchain/core/utils/json_schema'; const { description } = t, input_schema = toJsonSchema(t.schema);",
  ],
];

const CASES = FIXTURES.flatMap(([name, versions, declaration, emit]) =>
  versions.map((version) => ({
    title: `${String(name)} with Zod ${version}`,
    code: `import { z } from 'zod/v${version}';\n${SHAPE}\n${String(declaration)}`,
    emit,
  })),
);

function emitted({ code, emit }) {
  const input = `${code}\n${emit}\nconsole.log(JSON.stringify({ description, input_schema })); process.exit();`;
  return JSON.parse(execFileSync(process.execPath, ['--input-type=module'], { cwd: folder, input, encoding: 'utf8' }));
}

beforeAll(() => {
  if (!folder) return;
  writeFileSync(RECORDING, JSON.stringify(Object.fromEntries(CASES.map((each) => [each.title, emitted(each)]))));
}, 600_000);

test.each(CASES)('$title is read as the library emits it', async ({ title, code }) => {
  const { tools, missed } = await readSource(projectOf({ 'a.mjs': code }));
  const read = tools.map(({ definition: { description, input_schema }, unread }) => ({
    description,
    input_schema,
    unread,
  }));
  expect([read, missed]).toEqual([[{ ...JSON.parse(readFileSync(RECORDING, 'utf8'))[title], unread: [] }], []]);
});

import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { starterFor } from '../core/claude/builtins';
import { CODE_WRITERS } from '../core/codegen';
import { readTools } from '../core/formats/read';
import { exportTools } from '../core/formats/write';
import { DEFAULT_SETTINGS } from '../core/workspace/workspace';
import { commandFor, fixtureTools, generate, scratchFolder } from './programs';

const WEIGH = {
  name: 'weigh',
  title: 'Weigh a parcel',
  description: 'Weighs it.',
  inputSchema: { type: 'object', properties: { price: { type: 'number', multipleOf: 0.01 } }, required: ['price'] },
  outputSchema: { type: 'object', properties: { kg: { type: 'number' } }, required: ['kg'] },
  annotations: { readOnlyHint: true, destructiveHint: false },
  icons: [{ src: 'https://example.com/scale.png' }],
  _meta: { 'example.com/team': 'depot' },
};

export async function serverFor(kind, listed) {
  const { tools } = await readTools(JSON.stringify({ tools: listed }));
  const writer = CODE_WRITERS.find(({ id }) => id === kind);
  return exportTools(writer, tools, { settings: DEFAULT_SETTINGS, prompt: '' });
}

/** Runs a generated server, and gives the official client that is connected to it. */
export async function connectTo(kind, source) {
  const cwd = scratchFolder();
  const [command, args] = await commandFor(kind, source, cwd);
  const client = new Client({ name: 'test', version: '1.0.0' });
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ command, args, cwd, stderr: 'ignore' }));
  return client;
}

/** What both MCP server exports must do. `fillIn` writes the body of the tool that returns data. */
export function testServer(kind, fillIn) {
  test(`${kind}: lists its tools exactly, checks calls and answers them`, async () => {
    const hostile = fixtureTools('hostile-text').map(({ name, description, input_schema }) => ({
      name,
      description,
      inputSchema: input_schema,
    }));
    const listed = JSON.parse(JSON.stringify([WEIGH, ...hostile]));
    const { text, losses } = await serverFor(kind, listed);
    expect(losses).toEqual([]);
    const client = await connectTo(kind, fillIn(text));
    const call = (name, input) => client.callTool({ name, arguments: input });

    expect((await client.listTools()).tools).toEqual(listed);
    expect(await call('weigh', { price: 19.99 })).toMatchObject({ structuredContent: { kg: 2 } });
    expect(await call('weigh', {})).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('price') }],
    });
    expect((await call('get-item', { id: 1 })).content[0].text).toContain('not implemented');
    await expect(call('missing', {})).rejects.toThrow('There is no tool missing');
  });

  test(`${kind}: leaves out Anthropic-defined tools, and runs with none`, async () => {
    const { text, losses } = generate(kind, [starterFor('web_search_20250305')]);
    expect(losses).toMatchObject([{ tool: 'web_search' }]);
    expect((await (await connectTo(kind, text)).listTools()).tools).toEqual([]);
  });
}

import { mkdirSync, readFileSync } from 'node:fs';
import { test } from '@playwright/test';
import { toolwright } from './command';

/** Runs `toolwright record` round a command, and reads the file back. */
export async function record(command: string[], env: Record<string, string> = {}) {
  mkdirSync(test.info().outputDir, { recursive: true });
  const file = test.info().outputPath('traffic.jsonl');
  const ended = await toolwright(['record', '--out', file, '--', ...command], { env });
  const written = readFileSync(file, 'utf8');
  const lines = written.split('\n').filter(Boolean);
  return { ...ended, file, written, exchanges: lines.map((line) => JSON.parse(line)) };
}

export const node = (source: string) => [process.execPath, '--input-type=module', '-e', source];

/** An agent on the TypeScript SDK's tool runner, which keeps its conversation in a thread on the server. */
export const AGENT = node(`
  import Anthropic from '@anthropic-ai/sdk';
  import { betaTool } from '@anthropic-ai/sdk/helpers/beta/json-schema';
  const inputSchema = { type: 'object', properties: { id: { type: 'string' } } };
  const run = () => (console.log('The tool ran.'), 'Shipped');
  const runner = new Anthropic({ defaultHeaders: { 'x-team': 'orders' } }).beta.messages.toolRunner({
    model: 'claude-sonnet-5-6', max_tokens: 100, stream: true,
    tools: [betaTool({ name: 'get_order', description: 'Gets an order.', inputSchema, run })],
    messages: [{ role: 'user', content: 'Where is order 7?' }],
  });
  console.log((await runner.runUntilDone()).content[0].text);
  process.exitCode = 3;`);

import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { cleanEnvironment, expect, test, toolwright } from './support/app';
import { toolNames } from './support/editor';
import { node } from './support/record';

const CHECKOUT = fileURLToPath(new URL('..', import.meta.url));
const { version } = JSON.parse(readFileSync(join(CHECKOUT, 'package.json'), 'utf8'));

// YAML and an example that breaks its schema, so that a lazy chunk and the worker are both needed.
const TOOLS = `
- name: get_weather
  input_schema: { type: object, properties: { city: { type: string } } }
  input_examples: [{ city: 7 }]
`;

// One tool in each language, so that both parsers are needed.
const SOURCE_FILES = {
  'orders.ts': `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
const server = new McpServer({ name: 'shop', version: '1' });
server.registerTool('get_order', { description: 'Finds an order.', inputSchema: { id: z.string() } }, () => {});
`,
  'refunds.py': `from mcp.server.fastmcp import FastMCP
mcp = FastMCP("shop")

@mcp.tool()
def refund_order(id: str):
    """Refunds an order."""
`,
};

const REQUEST = { model: 'claude-haiku-5-5', max_tokens: 9, messages: [{ role: 'user', content: 'Hello' }] };
const AGENT = node(`
  const { ANTHROPIC_BASE_URL: base, ANTHROPIC_API_KEY: key } = process.env;
  await fetch(base + '/v1/messages', { method: 'POST', headers: { 'x-api-key': key }, body: '${JSON.stringify(REQUEST)}' });`);

const npm = (cwd, ...args) => promisify(execFile)('npm', args, { cwd, env: cleanEnvironment() });

const SOURCES = {
  async 'the tarball'(folder) {
    await npm(CHECKOUT, 'pack', '--pack-destination', folder);
    return join(folder, `toolwright-${version}.tgz`);
  },
  // This installs the last commit, not the working tree.
  'a git URL': async () => `git+${pathToFileURL(CHECKOUT).href.replace(/\/$/, '')}`,
};

let folder;
test.beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'toolwright-install-'));
});
test.afterEach(() => rmSync(folder, { recursive: true }));

for (const [name, sourceIn] of Object.entries(SOURCES)) {
  test(`installed from ${name}, its commands run`, async ({ page, serve }) => {
    const cwd = join(folder, 'a project');
    mkdirSync(join(cwd, 'src'), { recursive: true });
    for (const [file, text] of Object.entries(SOURCE_FILES)) writeFileSync(join(cwd, 'src', file), text);
    writeFileSync(join(cwd, 'package.json'), '{}');
    writeFileSync(join(cwd, 'tools.yaml'), TOOLS);
    await npm(cwd, 'install', '--no-audit', '--no-fund', await sourceIn(folder));

    const modules = join(cwd, 'node_modules');
    expect(readdirSync(modules).filter((entry) => !entry.startsWith('.'))).toEqual(['toolwright']);
    expect(readdirSync(join(modules, 'toolwright'))).not.toContain('node_modules');
    const options = { cwd, installed: join(modules, '.bin', 'toolwright') };
    expect(await toolwright(['--version'], options)).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });

    const linted = await toolwright(['lint', 'tools.yaml', '--format', 'json'], options);
    expect(linted.code).toBe(1);
    expect(JSON.parse(linted.stdout).files[0].findings).toContainEqual(
      expect.objectContaining({ severity: 'error', pointer: expect.stringContaining('/0/input_examples/0') }),
    );

    const converted = await toolwright(['convert', 'tools.yaml', '--to', 'openai'], options);
    expect(converted.code).toBe(0);
    expect(JSON.parse(converted.stdout)).toMatchObject([{ type: 'function', function: { name: 'get_weather' } }]);

    const ofFolder = await toolwright(['lint', 'src'], options);
    expect(ofFolder).toMatchObject({ code: 0, stdout: expect.stringContaining('2 tools') });

    const before = (await toolwright(['convert', 'src', '--to', 'mcp'], options)).stdout;
    const edited = before.replaceAll('an order.', 'one purchase.');
    expect(await toolwright(['apply', '-', 'src'], { ...options, input: edited })).toMatchObject({ code: 0 });
    for (const [file, text] of Object.entries(SOURCE_FILES)) {
      expect(readFileSync(join(cwd, 'src', file), 'utf8')).toBe(text.replace('an order.', 'one purchase.'));
    }

    const compared = await toolwright(['diff', '-', 'src'], { ...options, input: before });
    expect(compared).toMatchObject({ code: 0, stdout: expect.stringContaining('2 changed') });

    expect(await toolwright(['record', '--out', 'traffic.jsonl', '--', ...AGENT], options)).toMatchObject({ code: 0 });
    expect(JSON.parse(readFileSync(join(cwd, 'traffic.jsonl'), 'utf8')).request).toEqual(REQUEST);

    await page.goto((await serve({ ...options, args: ['src', '--port', '0'] })).link);
    await expect(toolNames(page)).toHaveText(['get_order', 'refund_order']);
    await expect(page.locator('.view-lines')).toContainText('Finds one purchase.');
  });
}

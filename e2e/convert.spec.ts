import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { mcpTool, startMcpServer } from '../src/testing/mcp-server';
import { expect, test, toolwright } from './support/app';
import { COMMAND, cleanEnvironment } from './support/command';

const EVERYTHING = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-everything/dist/index.js');
const convert = (input: unknown, ...flags: string[]) =>
  toolwright(['convert', '-', ...flags], { input: typeof input === 'string' ? input : JSON.stringify(input) });
const namesIn = (stdout: string) => JSON.parse(stdout).map(({ name }) => name);

/** A stdio server with one tool of that many megabytes. If it lingers, it lives until nobody reads its log. */
const stdioServer = (megabytes: number, lingers = false) => `
  if (${lingers}) setInterval(() => process.stderr.write('.'), 100);
  require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    const result = method === 'initialize'
      ? { ...params, capabilities: { tools: {} }, serverInfo: { name: 'depot', version: '1' } }
      : { tools: [{ name: 'a', description: 'x'.repeat(${megabytes} * 2 ** 20), inputSchema: { type: 'object' } }] };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });`;

test('output that cannot be written is one line and exit code 2', () => {
  test.skip(!existsSync('/dev/full'));
  const full = openSync('/dev/full', 'w');
  for (const args of [
    ['lint', '-'],
    ['pull', '--', process.execPath, '-e', stdioServer(0)],
    ['serve', '--port', '0'],
  ]) {
    const { status, stderr } = spawnSync(process.execPath, [COMMAND, ...args], {
      input: '[{"name": "a b"}]',
      stdio: ['pipe', full, 'pipe'],
      env: cleanEnvironment(),
      timeout: 120_000,
    });
    expect([status, String(stderr)]).toEqual([2, expect.stringMatching(/^toolwright: Standard output .*\n$/)]);
  }
  closeSync(full);
});

test.describe('convert', () => {
  test('writes the result to standard output and the losses to standard error', async () => {
    const { inputSchema, ...named } = mcpTool('track');
    const { code, stdout, stderr } = await convert(
      { tools: [{ ...named, inputSchema, title: 'Track' }] },
      '--to',
      'openai',
    );
    expect(code).toBe(0);
    expect(JSON.parse(stdout)).toEqual([{ type: 'function', function: { ...named, parameters: inputSchema } }]);
    expect(stderr).toBe('note: `title` is dropped: only MCP has such a field. (track)\n');
  });

  test("a request keeps the file's settings, unless --model is given", async () => {
    const messages = [{ role: 'user', content: 'Hello' }];
    const tools = [{ name: 'a', input_schema: { type: 'object' } }];
    const request = { model: 'claude-haiku-5-5', max_tokens: 9, tools, tool_choice: { type: 'any' }, messages };
    const kept = await convert(request, '--to', 'request');
    expect([JSON.parse(kept.stdout), kept.stderr]).toEqual([request, '']);

    const changed = await convert(request, '--to', 'request', '--model', 'claude-opus-5-6');
    expect([changed.code, JSON.parse(changed.stdout).model]).toEqual([0, 'claude-opus-5-6']);
    expect(changed.stderr).toContain('warning: the Claude API would reject the request');
  });

  test('writes every format that its help lists', async () => {
    const help = (await toolwright(['convert', '--help'])).stdout;
    const formats = /--to <format>[^]*?choices:([^)]*)/.exec(help)?.[1]?.match(/[\w-]+/g) ?? [];
    expect(formats).toContain('curl');
    for (const format of formats) {
      const { code, stdout } = await convert([mcpTool('track')], '--to', format);
      expect([format, code, stdout]).toEqual([format, 0, expect.stringContaining('id')]);
    }
  });

  test('a large result is not cut short', async () => {
    const tools = Array.from({ length: 10_000 }, (_, index) => mcpTool(`tool_${index}`));
    expect(JSON.parse((await convert({ tools }, '--to', 'mcp')).stdout)).toEqual({ tools });
  });

  test('escapes in the input do not reach the terminal', async () => {
    const named = await convert([{ ...mcpTool('a\u001b[2J'), 'b\u001b[2J': 1 }], '--to', 'claude');
    const refused = await convert({ 'c\u001b[2J': 1 }, '--to', 'claude');
    expect(named.stdout + named.stderr + refused.stderr).not.toContain('\u001b');
  });

  test('exits with 2, and writes nothing, when it cannot read its input', async () => {
    const failures = [
      [await convert('[\n{"name": "a"', '--to', 'mcp'), 'standard input:2:13: The text ends here'],
      [await convert(' '.repeat(65 * 1024 * 1024), '--to', 'mcp'), 'larger than 64 MB'],
      [await convert('[]', '--to', 'xml'), 'Allowed choices'],
      [await toolwright(['convert', 'missing.json', '--to', 'mcp']), 'missing.json: no such file'],
    ] as const;
    for (const [result, cause] of failures) {
      expect(result).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
    }
  });
});

test.describe('pull', () => {
  test('lists every page over HTTP', async () => {
    const server = await startMcpServer(['a', 'b', 'c'].map(mcpTool), { token: 'dummy' });
    const refused = await toolwright(['pull', server.url]);
    const pulled = await toolwright(['pull', server.url, '--header', 'Authorization: Bearer dummy']);
    await server.close();
    expect(refused).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining('HTTP 401') });
    expect([pulled.code, namesIn(pulled.stdout)]).toEqual([0, ['a', 'b', 'c']]);
  });

  test("lists the protocol's reference server over stdio", async () => {
    const { code, stdout } = await toolwright(['pull', '--', process.execPath, EVERYTHING, 'stdio']);
    expect(code).toBe(0);
    expect(JSON.parse(stdout)).toContainEqual(
      expect.objectContaining({ name: 'echo', input_schema: expect.anything() }),
    );
  });

  test('trims a header, and never quotes one', async () => {
    const server = await startMcpServer([mcpTool('a')], { token: 'dummy' });
    const pull = (header: string) => toolwright(['pull', server.url, '--header', header]);
    expect((await pull('Authorization: Bearer dummy\r')).code).toBe(0);
    for (const header of ['Bearer dummy', 'Authorization: Bearer\ndummy']) {
      expect(await pull(header)).toMatchObject({ code: 2, stderr: expect.not.stringMatching(/dummy|CORS/) });
    }
    await server.close();
  });

  test('ends, with its output whole, when the server outlives its wrapper', async () => {
    const wrapper = `require('child_process').spawn(process.execPath, ['-e', process.argv[1]], { stdio: 'inherit' })`;
    const { code, stdout } = await toolwright(['pull', '--', process.execPath, '-e', wrapper, stdioServer(2, true)]);
    expect([code, namesIn(stdout)]).toEqual([0, ['a']]);
  });

  test('takes a page as large as any other input', async () => {
    const pull = (megabytes: number) => toolwright(['pull', '--', process.execPath, '-e', stdioServer(megabytes)]);
    expect(namesIn((await pull(11)).stdout)).toEqual(['a']);
    expect(await pull(65)).toMatchObject({ code: 2, stderr: expect.stringContaining('larger than 64 MB') });
  });

  test('says why a server did not start', async () => {
    const script = 'console.error(process.env.DEPOT, process.env.ANTHROPIC_API_KEY); process.exit(1)';
    const env = { DEPOT: 'closed', ANTHROPIC_API_KEY: 'dummy' };
    const crashed = await toolwright(['pull', '--', process.execPath, '-e', script], { env });
    expect(crashed).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining('server: closed undefined\n') });
    expect((await toolwright(['pull', '--', './no-such-server'])).stderr).toContain('There is no such command');
    expect((await toolwright(['pull', 'localhost:3000'])).stderr).toContain('whole URL');
  });
});

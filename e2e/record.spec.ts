import { statSync, writeFileSync } from 'node:fs';
import { apiError, text, toolUse } from '../src/testing/fake-api';
import { expect } from './support/app';
import { toolwright } from './support/command';
import { DUMMY_KEY, openConnected, playgroundOf, test } from './support/playground';
import { AGENT, node, record } from './support/record';

test.use({ formOnly: true });

const keyed = (api) => ({ ANTHROPIC_API_KEY: DUMMY_KEY, ANTHROPIC_BASE_URL: api.url });
const POST = `
  const { ANTHROPIC_BASE_URL: base, ANTHROPIC_API_KEY: token } = process.env;
  const post = (path, body, headers = { 'x-api-key': token }) => fetch(base + path, { method: 'POST', headers, body });`;

test('an agent is recorded whole, with its own output and exit code, and no secret', async ({ api }) => {
  const call = toolUse('get_order', { id: '7' });
  api.enqueue([call], [text('It has shipped.')]);
  const env = { ...keyed(api), ANTHROPIC_CUSTOM_HEADERS: 'anthropic-workspace-id: wrkspc_0123456789' };
  const { code, stdout, stderr, exchanges, file, written } = await record(AGENT, env);

  expect({ code, stdout }).toEqual({ code: 3, stdout: 'The tool ran.\nIt has shipped.\n' });
  expect(stderr).toContain('Recorded 2 exchanges');
  expect(exchanges.map(({ request }) => request)).toEqual(api.sent());
  expect(exchanges[0].response).toMatchObject({ content: [call], stop_reason: 'tool_use' });
  expect(api.requests[0].headers).toMatchObject({
    authorization: `Bearer ${DUMMY_KEY}`,
    'anthropic-workspace-id': 'wrkspc_0123456789',
    'x-team': 'orders',
  });
  expect(written).not.toMatch(/sk-test|wrkspc|x-team/);
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test('with no key nothing is sent and no tool runs, and an existing file is added to', async ({ api }) => {
  const { file } = await record(node(''));
  writeFileSync(file, '{"earlier":true}');
  const { stdout, exchanges } = await record(AGENT, { ANTHROPIC_BASE_URL: api.url });
  expect(stdout).toMatch(/^Toolwright recorded this request/);
  expect(exchanges).toMatchObject([
    { earlier: true },
    { request: { tools: [{ name: 'get_order' }] }, response: { stop_reason: 'end_turn' } },
  ]);
  expect(api.requests).toEqual([]);
});

test('errors, cut streams and big numbers are written as they came', async ({ api }) => {
  api.enqueue(
    apiError(429, `Slow down, ${DUMMY_KEY}`),
    { content: [text('Half')], fault: 'cut' },
    { content: [text('Left')], fault: 'stall' },
  );
  const program = `${POST}
    await post('/v1/messages', '{"id":9007199254740993}');
    await (await post('/messages', '{"stream":true}')).text().catch(() => {});
    await (await post('/v1/messages', '{"stream":true}')).body.getReader().read();
    process.exit();`;
  const { exchanges, written } = await record(node(program), keyed(api));
  expect(written).toContain('9007199254740993');
  expect(exchanges.map(({ response }) => response)).toMatchObject([
    { error: { message: 'Slow down, [redacted]' } },
    { content: [text('Half')], stop_reason: null },
    { content: [text('Left')], stop_reason: null },
  ]);
});

test('the program never has the key, and the proxy refuses what is not its own', async ({ api }) => {
  const program = `${POST}
    const replies = [
      await post('/v1/messages', '{}', {}),
      await post('/v1/messages', '{}', { 'x-api-key': 'its-own-key' }),
      await post('/v1/messages', '{}', { 'x-api-key': token, origin: 'https://elsewhere.test' }),
      await post('/v1/files', '{}'),
    ];
    console.log(replies.map(({ status }) => status).join(), JSON.stringify(process.env).includes('sk-' + 'test'));`;
  const { stdout, stderr, written } = await record(node(program), { ...keyed(api), ANTHROPIC_AUTH_TOKEN: DUMMY_KEY });
  expect(stdout).toBe('401,401,403,404 false\n');
  expect(stderr).toContain('must take its key from ANTHROPIC_API_KEY');
  expect([written, api.requests]).toEqual(['', []]);
});

test('it says why no request may have come, and what could not be started or written', async () => {
  expect(await record(node('process.kill(process.pid, "SIGTERM")'))).toMatchObject({
    code: 143,
    stderr: expect.stringContaining('No request came'),
  });
  expect(await record(['no-such-program'])).toMatchObject({ code: 2, stderr: expect.stringContaining('Cannot start') });
  const unwritable = await toolwright(['record', '--out', 'no/such/folder/x', '--', ...node('console.log("ran")')]);
  expect(unwritable).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('Cannot write') });
});

test('a request to stop reaches the program', async () => {
  const program = `process.on('SIGTERM', () => process.exit(7)); process.kill(process.ppid); setInterval(() => {}, 1e3);`;
  expect((await record(node(program))).code).toBe(7);
});

test('a recording is linted, imported, and run again from its last turn with an edited tool', async ({ page, api }) => {
  api.enqueue([toolUse('get_order', { id: '7' })], [text('It has shipped.')]);
  const { file, written } = await record(AGENT, keyed(api));
  // Twice over, as when the program is run again.
  const linted = await toolwright(['lint', '-', '--format', 'json'], { input: written + written });
  expect(linted.code).toBe(0);
  const [{ tools, findings }] = JSON.parse(linted.stdout).files;
  expect([tools.length, findings.length]).toEqual([1, new Set(findings.map(({ message }) => message)).size]);

  const panel = playgroundOf(page);
  await openConnected(page, api.url);
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await page.getByRole('dialog').locator('input[type=file]').setInputFiles(file);
  await page.getByRole('button', { name: 'Import 1 tool and 1 conversation' }).waitFor();
  await page.getByRole('button', { name: 'Import 1 tool and 1 conversation' }).click();
  await expect(panel).toContainText(/Where is order 7\?.*Shipped.*About \d+ tokens?.*It has shipped/s);
  await expect(panel.getByRole('textbox', { name: 'Prompt', exact: true })).toHaveValue('');
  await panel.getByRole('button', { name: 'Save as mock' }).click();
  await expect(panel).toContainText('Saved mock');

  await page.getByRole('textbox', { name: 'Description', exact: true }).fill('Gets one order by its id.');
  await panel.getByRole('button', { name: 'Rerun this turn' }).last().click();
  await expect(page.getByRole('dialog', { name: 'Side by side' })).toContainText('Done.');
  expect(api.sent()[2]).toMatchObject({
    tools: [{ description: 'Gets one order by its id.' }],
    messages: [{ content: 'Where is order 7?' }, { role: 'assistant' }, { content: [{ content: 'Shipped' }] }],
  });
});

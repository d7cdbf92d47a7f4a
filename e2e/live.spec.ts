import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { text, toolUse } from '../src/testing/fake-api';
import { STDIO_SERVER } from '../src/testing/stdio-server';
import { expect, expectAccessible } from './support/app';
import { test as base, DUMMY_KEY, playgroundOf, sendPrompt } from './support/playground';

const FILESYSTEM = fileURLToPath(import.meta.resolve('@modelcontextprotocol/server-filesystem/dist/index.js'));

const test = base.extend<{ folder: string }>({
  folder: async ({ browserName: _name }, use) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'toolwright-live-')));
    await use(folder);
    rmSync(folder, { recursive: true });
  },
});

test.use({ formOnly: true });

test('a task of three calls on the filesystem server, with one refused and one kept as a mock', async ({
  page,
  serve,
  api,
  folder,
}) => {
  const [notes, summary] = [join(folder, 'notes.txt'), join(folder, 'summary.txt')];
  writeFileSync(notes, 'Buy <b>milk</b>');
  const env = { ANTHROPIC_API_KEY: DUMMY_KEY, ANTHROPIC_BASE_URL: api.url };
  const { link } = await serve({ env, args: ['--port', '0', '--', process.execPath, FILESYSTEM, folder] });
  api.enqueue(
    [toolUse('list_directory', { path: folder })],
    [toolUse('read_text_file', { path: notes })],
    [toolUse('write_file', { path: summary, content: 'Milk' })],
    [text('I could not write the summary.')],
  );
  await page.goto(link);
  const playground = playgroundOf(page);
  const call = (name: string) => playground.getByRole('group', { name: `tool_use ${name}` });
  await sendPrompt(page, 'Summarise my notes.');

  await call('list_directory').getByRole('button', { name: 'Run on the server' }).dblclick();
  await expect(call('read_text_file')).toContainText('The server says that it only reads.');
  expect(api.sent()).toHaveLength(2);
  await call('read_text_file').getByRole('button', { name: 'Run on the server' }).click();
  await expect(call('write_file')).toContainText('can delete or overwrite');
  await expectAccessible(page);
  await call('write_file').getByRole('button', { name: 'Refuse' }).click();
  await expect(playground).toContainText('I could not write the summary.');

  expect(existsSync(summary)).toBe(false);
  expect(
    api
      .sent()
      .slice(1)
      .map(({ messages }) => messages.at(-1).content[0]),
  ).toMatchObject([
    { content: '[FILE] notes.txt' },
    { content: 'Buy <b>milk</b>' },
    { content: expect.stringContaining('refused'), is_error: true },
  ]);
  const read = playground.getByRole('group', { name: 'Turn 3' });
  await expect(read).toContainText('Buy <b>milk</b>');
  await expect(read).toContainText('fits outputSchema');
  await read.getByRole('button', { name: 'Save as mock' }).click();

  rmSync(notes);
  api.enqueue([toolUse('read_text_file', { path: notes })]);
  await playground.getByRole('button', { name: 'New conversation' }).click();
  await sendPrompt(page, 'Read them again.');
  await playground.getByRole('button', { name: 'Use the mock' }).click();
  await expect(playground.getByLabel('Result of read_text_file')).toHaveValue('Buy <b>milk</b>');
});

test('an edit is tried on the real tool, saved to its source, and confirmed', async ({ page, serve, folder }) => {
  const source = join(folder, 'server.cjs');
  const tools = `[{ name: 'echo', description: 'Says it back.', inputSchema: { type: 'object', properties: { words: { type: 'string' } } } }]`;
  writeFileSync(source, STDIO_SERVER.replace(/let tools = .*/, `const tools = ${tools};`));
  await page.goto((await serve({ args: ['--port', '0', folder, '--', process.execPath, source] })).link);

  await page.getByRole('button', { name: 'Call…' }).click();
  const dialog = page.getByRole('dialog', { name: 'Call echo' });
  await dialog.getByLabel('words').fill('Hello');
  await dialog.getByRole('button', { name: 'Run on the server' }).click();
  await expect(dialog.getByRole('region', { name: 'Result' })).toContainText('"arguments":{"words":"Hello"}');
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await page.getByRole('textbox', { name: 'Description', exact: true }).fill('Repeats the words that it is given.');
  await page.getByRole('button', { name: /^Save to files/ }).click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^(Save|Write)/ })
    .click();
  // The two come in either order, and neither may replace the other.
  await expect(page.getByText('Saved server.cjs.')).toBeVisible();
  await expect(page.getByText('The edit arrived')).toBeVisible();
  expect(readFileSync(source, 'utf8')).toContain("'Repeats the words that it is given.'");
});

for (const signal of ['SIGINT', 'SIGKILL'] as const) {
  test(`${signal} to serve ends the server's processes, even one that ignores signals`, async ({ serve, folder }) => {
    test.skip(process.platform === 'win32');
    const list = join(folder, 'tools.json');
    writeFileSync(list, '[{"name":"pid","inputSchema":{"type":"object"}}]');
    const { origin, token, stop } = await serve({
      args: ['--port', '0', '--', process.execPath, '-e', STDIO_SERVER, list],
    });
    async function said(name: string) {
      const request = {
        method: 'POST',
        headers: { authorization: `Bearer ${token}` },
        body: JSON.stringify({ name, input: {} }),
      };
      return (await (await fetch(`${origin}/local/server/call`, request)).json()).result.content[0].text;
    }
    const child = await said('orphan');
    const isUp = (address: string) => fetch(address).then(Boolean, () => false);
    expect(await isUp(child)).toBe(true);
    await stop(signal);
    await expect.poll(() => isUp(child)).toBe(false);
  });
}

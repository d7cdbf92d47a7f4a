import type { Page } from '@playwright/test';
import { stringify } from 'yaml';
import { mcpTool, startMcpServer, startRawMcpServer } from '../src/testing/mcp-server';
import { expect, expectAccessible, test } from './support/app';
import { chooseFromWorkspaceMenu, downloaded, workspaceButton } from './support/workspaces';

test.use({ formOnly: true });

const dialogOf = (page: Page) => page.getByRole('dialog', { name: 'Import tools' });
const listed = (page: Page, name: string) =>
  page.getByRole('region', { name: 'Tools' }).getByLabel(`Include ${name} in requests`, { exact: true });
const file = (name: string, content: string | Buffer) => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(content),
});

async function open(page: Page) {
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByLabel('Paste tools')).toBeFocused();
  return dialogOf(page);
}

async function paste(page: Page, text: string) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('ControlOrMeta+V');
}

test.beforeEach(async ({ page }) => {
  await page.goto('/');
  await expect(listed(page, 'track_parcel')).toBeVisible();
});

test('a paste is previewed, clashes are resolved, and one undo takes it all back', async ({ page }) => {
  const tools = [
    { ...mcpTool('track_parcel'), annotations: { readOnlyHint: true } },
    mcpTool('book_pickup'),
    { ...mcpTool('bad name'), description: '<img src=x onerror=alert(1)>' },
    mcpTool('unwanted'),
  ];
  const dialog = await open(page);
  await expectAccessible(page);
  await paste(page, `export const tools: Tool[] = ${JSON.stringify(tools)};`);

  await dialog.getByText('This workspace', { exact: true }).click();
  await expect(dialog).toContainText('Kept for export to MCP: annotations');
  await expect(dialog.getByLabel('How the imported tool differs')).toContainText('Looks up track_parcel.');
  await expect(dialog.getByRole('button', { name: /^bad name <img src=x.* 1 error$/ })).toBeVisible();
  await expectAccessible(page);
  await dialog.getByRole('radiogroup', { name: 'What to do with track_parcel' }).getByText('Replace').click();
  await dialog.getByLabel('Import track_parcel').focus();
  await page.keyboard.press('End');
  await expect(dialog.getByLabel('Import unwanted')).toBeFocused();
  await page.keyboard.press('Space');
  await dialog.getByRole('button', { name: 'Import 3 tools' }).click();

  const description = page.getByLabel('Description', { exact: true });
  await expect(description).toHaveValue('Looks up track_parcel.');
  for (const name of ['book_pickup', 'book_pickup_2', 'bad name']) await expect(listed(page, name)).toBeVisible();
  await expect(listed(page, 'unwanted')).toHaveCount(0);

  await page.keyboard.press('ControlOrMeta+Z');
  await expect(description).not.toHaveValue('Looks up track_parcel.');
  await expect(listed(page, 'bad name')).toHaveCount(0);
});

test('a text that cannot be read stays, with its line selected', async ({ page }) => {
  const dialog = await open(page);
  await paste(page, '[\n{"name": "a" "description": "b"}\n]');
  await expect(dialog.getByRole('alert')).toContainText('Line 2, column 14: Expected a comma');
  await page.keyboard.insertText('{"name": "mended", "input_schema": {"type": "object"}}');
  await page.keyboard.press('Escape');
  await open(page);
  await page.keyboard.press('ControlOrMeta+Enter');
  await dialog.getByRole('button', { name: 'Import 1 tool' }).click();
  await expect(listed(page, 'mended')).toBeVisible();
});

test('of several files, one that cannot be read does not sink the others', async ({ page }) => {
  const paths = { '/depots': { get: { operationId: 'list_depots' }, post: { operationId: 'add_depot' } } };
  const request = { model: 'claude-haiku-5-5', tools: [{ name: 'weigh', input_schema: { type: 'object' } }] };
  const dialog = await open(page);
  await dialog
    .locator('input[type=file]')
    .setInputFiles([
      file('api.yaml', stringify({ openapi: '3.1.0', paths })),
      file('cut.json', '[{"name": '),
      file('request.json', JSON.stringify(request)),
    ]);
  await expect(dialog.getByRole('alert')).toContainText('cut.json is left out. Line 1');
  await expect(dialog.getByLabel('Model: claude-haiku-5-5')).toBeChecked();

  await dialog.getByLabel('Filter the tools to import').fill('post');
  await dialog.getByLabel('Import every matching tool').click();
  await dialog.getByRole('button', { name: 'Import 2 tools' }).click();
  await expect(workspaceButton(page)).toHaveText('api');
  await expect(page.getByRole('region', { name: 'Tools' }).getByRole('checkbox')).toHaveCount(2);
  await expect(page.getByRole('banner')).toContainText('claude-haiku-5-5');
});

test('a dropped workspace file opens whole', async ({ page }) => {
  const save = () => downloaded(page, () => chooseFromWorkspaceMenu(page, /^Download/));
  const saved = (await save()).replace(/"name": "[^"]*"/, '"name": "From a file"');
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'depot.toolwright.json'));
    return transfer;
  }, saved);
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await dialogOf(page).getByRole('button', { name: 'Open workspace' }).click();
  await expect(workspaceButton(page)).toHaveText('From a file');
  expect(await save()).toBe(saved);
});

test('a workspace file brings its cases into the open workspace', async ({ page }) => {
  const save = async () => JSON.parse(await downloaded(page, () => chooseFromWorkspaceMenu(page, /^Download/)));
  const saved = await save();
  const file = JSON.stringify(saved).replaceAll('track_parcel', 'locate_parcel');
  const dialog = await open(page);
  await page.locator('input[type=file]').setInputFiles({ name: 'depot.json', mimeType: '', buffer: Buffer.from(file) });
  await dialog.getByText('This workspace').click();
  await dialog.getByRole('button', { name: /^Import \d+ tools? and 1 case$/ }).click();
  const { cases } = await save();
  expect(cases.slice(saved.cases.length)).toMatchObject([{ expect: [{ tool: 'locate_parcel' }] }]);
});

test('a tool is inferred from an example', async ({ page }) => {
  const dialog = await open(page);
  await dialog.getByText('From an example').click();
  await dialog.getByLabel('Tool name').fill('book room');
  await dialog.getByLabel('Sample arguments').fill('{ on: "2027-03-14" }');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Preview' }).click();
  await expect(dialog.getByLabel('The tool as it will be imported')).toContainText('"format": "date"');
  await dialog.getByRole('button', { name: 'Import 1 tool' }).click();
  await expect(listed(page, 'book_room')).toBeVisible();
});

test('every page of an MCP server is listed, and each refusal is explained', async ({ page }) => {
  const tools = ['a', 'b', 'c', 'd', 'e'].map(mcpTool);
  const [closed, guarded] = [
    await startMcpServer(tools, { cors: false }),
    await startMcpServer(tools, { token: 'dummy' }),
  ];
  const dialog = await open(page);
  const list = async (url: string) => {
    await dialog.getByLabel('Server URL').fill(url);
    await page.keyboard.press('Enter');
  };
  try {
    await dialog.getByText('MCP server').click();
    await list(closed.url);
    await expect(dialog.getByRole('alert')).toContainText('CORS');
    await expectAccessible(page);
    await list(guarded.url);
    await expect(dialog.getByRole('alert')).toContainText('HTTP 401');
    await dialog.getByLabel('Header value').fill('Bearer dummy');
    await list(guarded.url);
    await dialog.getByRole('button', { name: 'Import 5 tools' }).click();
    await expect(listed(page, 'e')).toBeVisible();
  } finally {
    await Promise.all([closed.close(), guarded.close()]);
  }
});

test('an SSE server is imported, edited, imported again as an update, and exported whole', async ({ page }) => {
  const first = [
    { ...mcpTool('wipe'), annotations: { destructiveHint: true }, _meta: { a: 1 } },
    mcpTool('old'),
    mcpTool('same'),
  ];
  const server = await startRawMcpServer(JSON.stringify(first));
  const dialog = await open(page);
  try {
    await dialog.getByText('MCP server').click();
    await dialog.getByLabel('Server URL').fill(new URL('/sse', server.url).href);
    await page.keyboard.press('Enter');
    await dialog.getByRole('button', { name: 'Import 3 tools' }).click();
  } finally {
    await server.close();
  }
  await expect(page.getByLabel('May destroy data')).toHaveValue('yes');
  await expect(listed(page, 'track_parcel')).toHaveCount(0);
  await page.getByLabel('Description', { exact: true }).fill('Mine.');
  await page.getByLabel('Title', { exact: true }).fill('Wipe it');
  await page.getByLabel('Output schema').fill('{"type": "object"}');
  await page.getByLabel('Safe to repeat').selectOption('Yes');
  await page.getByLabel('Title', { exact: true }).focus();
  await expectAccessible(page);

  await open(page);
  await paste(
    page,
    JSON.stringify([{ ...first[0], description: 'Theirs.', _meta: { a: 2 } }, first[2], mcpTool('fresh')]),
  );
  await expect(dialog).toContainText('1 added, 1 changed, 1 removed and 1 unchanged');
  await expect(dialog.getByRole('radio', { name: 'Keep mine' })).toBeChecked();
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Import 1 tool and 2 changes' }).click();

  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await page.getByRole('dialog').getByText('MCP', { exact: true }).click();
  const text = await downloaded(page, () => page.getByRole('button', { name: 'Download' }).click());
  const mine = { title: 'Wipe it', description: 'Mine.', outputSchema: { type: 'object' } };
  const annotations = { destructiveHint: true, idempotentHint: true };
  expect(JSON.parse(text).tools).toEqual([
    { ...first[0], ...mine, annotations, _meta: { a: 2 } },
    first[2],
    mcpTool('fresh'),
  ]);
});

test('10,000 tools are previewed a screenful at a time', async ({ page }) => {
  const tools = Array.from({ length: 10_000 }, (_, index) => mcpTool(`tool_${index}`));
  const dialog = await open(page);
  await paste(page, JSON.stringify({ tools }));
  await expect(dialog.getByRole('button', { name: 'Import 10,000 tools' })).toBeVisible();
  expect(await dialog.getByRole('listitem').count()).toBeLessThan(50);
  await dialog.getByLabel('Filter the tools to import').fill('tool_9999');
  await expect(dialog.getByLabel('Import tool_9999')).toBeChecked();
  await dialog.getByRole('button', { name: 'Import 10,000 tools' }).click();
  await expect(page.getByRole('navigation').locator('[aria-current]')).toHaveText('Overview');
  await page.getByRole('navigation').getByText('Design').click();
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('tool_0');
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await expect(page.getByLabel('Preview of tools.json')).toContainText('tool_0');
});

test('pasted code is read under the page’s policy, and what it computes is named', async ({ page }) => {
  const dialog = await open(page);
  await paste(page, "server.registerTool('find_mail', { description: load(), inputSchema: { q: z.string() } }, run);");
  await expect(dialog).toContainText('1 tool · MCP SDK');
  await expect(dialog).toContainText(/Line 1: This is what load gives when the code runs. \(find_mail\)/);
});

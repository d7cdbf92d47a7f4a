import { expect, expectAccessible, test } from './support/app';
import { choose, editor, editorButton, expectJson, field, readJson, toolNames, writeJson } from './support/editor';

const properties = {
  warehouse_id: { type: 'string', maxLength: 40 },
  sku: { anyOf: [{ type: 'string' }, { type: 'null' }], default: null },
  rush: { type: 'boolean', default: false },
};
const TOOL = JSON.stringify({ name: 'stock', input_schema: { type: 'object', properties } });

async function retype(input, text) {
  await input.selectText();
  await input.pressSequentially(text);
}

test.beforeEach(async ({ page }) => {
  await page.goto('/');
  await writeJson(page, TOOL);
});

test('a refused entry, Escape and a second click on Nullable each leave what was there', async ({ page }) => {
  await editorButton(page, /^warehouse_id/).click();
  await retype(field(page, 'Parameter name'), 'sku');
  await retype(field(page, 'Max length'), '1,000');
  await expect(editor(page).getByText('Not saved.')).toHaveCount(2);
  await expectJson(page, TOOL);

  await field(page, 'Parameter name').press('Escape');
  await expect(field(page, 'Parameter name')).toHaveValue('warehouse_id');
  await page.keyboard.press('End');
  for (const _ of 'warehouse_id') await page.keyboard.press('Backspace');
  await retype(field(page, 'Name'), 'other');
  await page.keyboard.press('Escape');
  await editorButton(page, /^sku/).click();
  await field(page, 'Nullable').last().uncheck();
  await field(page, 'Nullable').last().check();
  await expectJson(page, TOOL);
});

test('an unsent value outlives a reload, and a change of type says what it removed', async ({ page }) => {
  await editorButton(page, /^warehouse_id/).click();
  await choose(page, editorButton(page, 'Constraint').first(), 'Allowed values');
  await page.keyboard.type('12');
  await page.reload();
  await expect(field(page, 'Allowed values')).toHaveValue('12');
  await field(page, 'Allowed values').press('Enter');
  await choose(page, editorButton(page, 'Type: string'), /^integer/);
  await expect(page.getByText('Changed the type, and removed maxLength.')).toBeVisible();
  expect(await readJson(page)).toContain('{"type":"integer","enum":[12]}');
});

test("a boolean's default is a choice, and the next parameter is a key away", async ({ page }) => {
  await editorButton(page, /^rush/).click();
  await field(page, 'Default').selectOption('true');
  await editorButton(page, 'Add another parameter').press('Enter');
  await page.keyboard.type('bin');
  await page.keyboard.press('Alt+P');
  await page.keyboard.type('shelf');
  const { properties: now } = JSON.parse(await readJson(page)).input_schema;
  expect([now.rush.default, ...Object.keys(now).slice(-2)]).toEqual([true, 'bin', 'shelf']);
});

test('a pasted reply with tools gets an offer to import them, and the tool under it comes back', async ({ page }) => {
  const tools = ['first', 'second'].map((name) => ({ name, inputSchema: { type: 'object' } }));
  await writeJson(page, JSON.stringify({ result: { tools } }));
  await expect(editor(page).getByText('This is a list of 2 tools')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Remove it' })).toHaveCount(0);
  await expectAccessible(page);
  await editorButton(page, 'Import the list').click();
  await expect(page.getByRole('button', { name: 'Import 2 tools' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(toolNames(page).first()).toHaveText('stock');
});

test('Make strict follows a tool that another tab changes', async ({ page, context }) => {
  await editorButton(page, 'Make strict…').click();
  await expect(page.getByText('Saved in this browser')).toBeVisible();
  const other = await context.newPage();
  await other.goto('/');
  await field(other, 'Name').fill('restock');
  await page.bringToFront();
  await expect(page.getByRole('heading', { name: 'Make restock strict' })).toBeVisible();
  await page.getByRole('dialog').getByRole('button', { name: 'Make strict' }).click();
  expect(JSON.parse(await readJson(page))).toMatchObject({ name: 'restock', strict: true });
});

test('the palette finds what menus and buttons do', async ({ page }) => {
  async function run(words, label) {
    await page.keyboard.press('ControlOrMeta+K');
    await page.getByRole('combobox', { name: 'Tool or command' }).fill(words);
    await page.getByRole('option', { name: label }).click();
  }
  await writeJson(page, TOOL.replace('boolean', 'bool'));
  await page.getByRole('region', { name: 'Problems' }).getByText('"bool" is not').waitFor();
  await run('fix', 'Fix all problems');
  await expect(editorButton(page, 'rush boolean')).toBeVisible();
  await run('rename', 'Rename this tool');
  await expect(field(page, 'Name')).toBeFocused();
  await run('example', 'Add an example');
  await expect(field(page, 'Example 1')).toBeFocused();
  await run('restore', 'Recently deleted');
  await expect(page.getByRole('dialog', { name: 'Recently deleted' })).toBeVisible();
});

import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './support/app';
import { choose, editor, openTool, readJson, writeJson } from './support/editor';

const panel = (page: Page) => page.getByRole('region', { name: 'Problems' });
const row = (page: Page, text: string) => panel(page).getByRole('listitem').filter({ hasText: text });
const more = (page: Page, item: string) =>
  choose(page, panel(page).getByRole('button', { name: 'More about problems' }), item);

async function write(page: Page, properties: object, fields = {}) {
  const tool = { name: 'weigh_parcel', input_schema: { type: 'object', properties }, ...fields };
  await writeJson(page, JSON.stringify(tool, null, 2));
}

test.beforeEach(async ({ page }) => {
  await page.goto('/');
  await expect(page.locator('.view-lines')).toContainText('track_parcel');
});

test('a problem comes, leads to its place, and goes with its fix', async ({ page }) => {
  const name = editor(page).getByLabel('Name', { exact: true });
  await name.fill('track parcel');
  await row(page, 'cannot contain spaces').getByRole('button').first().click();
  await expect(name).toBeFocused();
  await expectAccessible(page);
  await row(page, 'cannot contain spaces').getByRole('button', { name: 'Rename to track_parcel' }).click();
  await expect(name).toHaveValue('track_parcel');
  await expect(row(page, 'cannot contain spaces')).toBeHidden();
});

test('repeats fold into one row, and Fix all is one undo step', async ({ page }) => {
  await write(page, { a: { type: 'int' }, b: { type: 'float' }, c: { type: 'str' }, d: { type: 'bool' } });
  await panel(page)
    .getByRole('button', { name: /4 times in 1 tool/ })
    .click();
  await expect(row(page, '"int" is not a JSON Schema type')).toBeVisible();
  await panel(page).getByRole('button', { name: 'Fix all' }).click();
  await expect(panel(page)).not.toContainText('4 errors');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(panel(page)).toContainText('4 errors');
});

test('a warning explains itself, and can be switched off or made an error', async ({ page }) => {
  await write(page, { kg: { type: 'number', minimun: 1 } });
  const warning = row(page, 'Did you mean minimum?');
  await warning.getByRole('button', { name: 'Why?' }).click();
  await expect(page.getByRole('region', { name: 'The rule' })).toContainText('enforces nothing');
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await choose(page, warning.getByRole('button', { name: 'Switch off misspelt-keyword' }), 'for this tool');
  await expect(warning).toBeHidden();
  await more(page, 'Rules that you have set');
  await page.getByRole('dialog').getByLabel('For weigh_parcel').selectOption('error');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(warning).toContainText('error');
  await expect(page.getByText('The API would reject this')).toBeHidden();
});

test('Make strict shows a diff first, and closes no free-form map', async ({ page }) => {
  await write(page, { kg: { type: 'number', maximum: 30 }, labels: { type: 'object' } });
  await more(page, 'Make tools strict');
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('weigh_parcel cannot be made strict');
  await dialog.getByLabel(/key and value pairs/).check();
  await expect(dialog.getByLabel('Changes to weigh_parcel')).toContainText('At most 30.');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: /^Make \d+ tools? strict$/ }).click();
  expect(JSON.parse(await readJson(page))).toMatchObject({
    strict: true,
    input_schema: { properties: { labels: { type: 'array' } } },
  });
  await expect(panel(page)).not.toContainText(/\d errors?/);
});

test('a pasted API error lands on its tool and field', async ({ page }) => {
  await openTool(page, 'book_pickup');
  await editor(page).getByLabel('Name', { exact: true }).fill('book.pickup');
  await openTool(page, 'track_parcel');
  await more(page, 'Find the cause of an API error');
  await page.getByLabel('The error').fill('400 {"error":{"message":"tools.1.custom.name: This name is reserved"}}');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Go to book.pickup' }).click();
  await expect(editor(page).getByLabel('Name', { exact: true })).toBeFocused();
  await expect(editor(page).getByLabel('Name', { exact: true })).toHaveValue('book.pickup');
});

test('a catastrophic pattern does not freeze the page', async ({ page }) => {
  const code = { type: 'string', pattern: '^(a+)+$' };
  await write(page, { code }, { input_examples: [{ code: `${'a'.repeat(60)}!` }] });
  await expect(row(page, 'Could not check')).toBeVisible();
  await write(page, { code }, { input_examples: [{ code: 'b' }] });
  await expect(row(page, 'code must match pattern')).toBeVisible();
});

test('in the JSON a problem is marked, can be gone to, and has its fix under the light bulb', async ({ page }) => {
  await page.getByRole('radio', { name: 'JSON' }).check();
  await write(page, { kg: { type: 'strng' } });
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await row(page, 'strng')
    .getByRole('button', { name: /^error/ })
    .click();
  await page.keyboard.press('ControlOrMeta+.');
  await expect(page.getByRole('option', { name: /^Use "string"/ })).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(page.locator('.squiggly-error')).toHaveCount(0);
  expect(await readJson(page)).toContain('"type": "string"');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
});

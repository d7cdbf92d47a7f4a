import { expect, test } from './support/app';
import { editor, editorButton, field, showJson, writeJson } from './support/editor';
import { chooseFromWorkspaceMenu } from './support/workspaces';

test.use({ formOnly: true });

test.beforeEach(({ page }) => page.goto('/'));

test('a double click or a held Enter does not confirm what it asked', async ({ page }) => {
  await chooseFromWorkspaceMenu(page, /^Delete/);
  await chooseFromWorkspaceMenu(page, /^Recently deleted/);
  const confirm = page.getByRole('button', { name: 'Erase for good' });
  await page.getByRole('button', { name: 'Erase…' }).dblclick();
  await confirm.blur();
  await page.getByRole('button', { name: 'Erase…' }).focus();
  await page.keyboard.down('Enter');
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await confirm.blur();
  await expect(page.getByRole('button', { name: 'Erase…' })).toBeVisible();
});

test('a double click fixes one row and opens a menu, but adds, undoes, ticks and selects as ever', async ({ page }) => {
  const properties = { a: { type: 'int' }, b: { type: 'int' } };
  await showJson(page);
  await writeJson(page, JSON.stringify({ name: 'weigh', input_schema: { type: 'object', properties } }));
  const faults = page.getByRole('region', { name: 'Problems' }).getByRole('listitem').filter({ hasText: '"int"' });
  await faults.first().getByRole('button').nth(1).dblclick({ delay: 100 });
  await expect(faults).toHaveText([/weigh › b/]);

  await editorButton(page, 'Tool actions').dblclick();
  await expect(page.getByRole('menu')).toBeVisible();
  await page.keyboard.press('Escape');

  await editorButton(page, 'Add a parameter').dblclick();
  await expect(field(page, 'Parameter name')).toHaveCount(2);
  await editorButton(page, 'Undo').dblclick();
  await expect(field(page, 'Parameter name')).toHaveCount(0);
  await editor(page).getByText('Defer loading', { exact: true }).dblclick();
  await expect(field(page, 'Defer loading')).not.toBeChecked();
  await field(page, 'Name').dblclick({ position: { x: 20, y: 12 } });
  await page.keyboard.type('measure');
  await expect(field(page, 'Name')).toHaveValue('measure');
});

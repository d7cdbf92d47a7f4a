import { expect, expectAccessible, test } from './support/app';
import { openTool } from './support/editor';
import { openWithTools } from './support/tools';

test.use({ formOnly: true });

test('the checklist follows the description, and shows what earned each aspect', async ({ page }) => {
  await page.goto('/');
  const description = page.getByLabel('Description', { exact: true });
  const checklist = page.getByRole('group', { name: 'Description checklist' });
  await expect(checklist.getByRole('button', { name: /covered$/ })).toHaveCount(5);

  await description.fill('Looks up where one parcel is. Use this when needed. Returns the result.');
  await expect(checklist.getByRole('button', { name: /covered$/ })).toHaveCount(1);
  await checklist.getByRole('button', { name: 'When to use: missing' }).click();
  await expect(checklist).toContainText('Name the requests it is for');

  await description.fill('Looks up where one parcel is. Best for questions about late deliveries.');
  await expect(checklist.locator('q')).toHaveText('Best for questions about late deliveries.');
  await expectAccessible(page);

  await description.fill('Busca dónde está un paquete con el número de seguimiento.');
  await expect(page.getByText('cover English only')).toBeVisible();
});

test('two look-alikes are told apart side by side', async ({ page }) => {
  const input_schema = { type: 'object', properties: {} };
  await openWithTools(page, [
    { name: 'search_docs', description: 'Searches the documentation for relevant pages.', input_schema },
    { name: 'find_documents', description: 'Finds relevant pages in the docs.', input_schema },
  ]);
  await openTool(page, 'find_documents');
  await page.getByRole('button', { name: 'Compare', exact: true }).first().click();
  const dialog = page.getByRole('dialog', { name: 'Compare two tools' });
  await expect(dialog).toContainText('neither says which to prefer');
  await expectAccessible(page);

  const edited = 'Finds relevant pages in the docs. For a search by keyword, use search_docs instead.';
  await dialog.getByLabel('Description of find_documents').fill(edited);
  await expect(dialog).toContainText('now tells them apart');
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(page.getByLabel('Description', { exact: true })).toHaveValue(edited);
  await expect(page.getByText('Reads much like')).toHaveCount(0);
});

import { expect, expectAccessible, test } from './support/app';
import { choose, field } from './support/editor';
import { openWithTools } from './support/tools';
import { chooseFromWorkspaceMenu, expectSaved } from './support/workspaces';

test.use({ formOnly: true });

const booking = (slots, description = 'Books a pickup for tomorrow.') => ({
  name: 'book_pickup',
  description,
  input_schema: { type: 'object', properties: { slot: { type: 'string', enum: slots, description: 'When.' } } },
});

test('shows what changed since the import, and since a file', async ({ page }) => {
  await openWithTools(page, [booking(['am'])]);
  await field(page, 'Description').fill('Books a collection for tomorrow.');
  await chooseFromWorkspaceMenu(page, 'What changed…');
  const dialog = page.getByRole('dialog', { name: 'What changed' });
  await expect(dialog).toContainText('Nothing breaks. Tools: 1 changed.');
  await expect(dialog.getByRole('deletion')).toHaveText('pickup');
  await expect(dialog.getByRole('insertion')).toHaveText('collection');

  const older = [booking(['am', 'pm']), { ...booking([]), name: 'track_parcel', description: 'Finds a parcel.' }];
  const file = { name: 'older.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(older)) };
  await dialog.locator('input[type=file]').setInputFiles(file);
  await expect(dialog).toContainText('2 breaking changes.');
  await expect(dialog).toContainText('slot no longer takes "pm".');
  await expectAccessible(page);

  await dialog.getByRole('button', { name: 'Open book_pickup' }).click();
  await expect(dialog).toBeHidden();
});

test('checks the tools for the host that is chosen, also after a reload', async ({ page }) => {
  await openWithTools(page, [{ type: 'web_search_20260318', name: 'web_search' }]);
  await choose(page, page.getByRole('button', { name: 'Host: Claude API' }), 'Bedrock Converse');
  await expectSaved(page);
  await page.reload();
  await expect(page.getByRole('region', { name: 'Problems' })).toContainText(
    'Bedrock Converse does not take web_search',
  );
});

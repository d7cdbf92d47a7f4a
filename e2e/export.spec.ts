import { readFileSync } from 'node:fs';
import { expect, expectAccessible, test } from './support/app';
import { showJson } from './support/editor';

test.use({ formOnly: true });

const EXAMPLE_TOOLS = ['track_parcel', 'book_pickup', 'quote_shipping', 'find_parcels'];

async function openExport(page) {
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  return page.getByRole('dialog', { name: 'Export' });
}

async function downloaded(page) {
  const started = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download', exact: true }).click();
  const download = await started;
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
}

const previewIn = (dialog) => dialog.getByRole('group', { name: /^Preview of/ });

test.beforeEach(({ page }) => page.goto('/'));

test('copies and downloads the tools that are on, or one tool', async ({ page }) => {
  const dialog = await openExport(page);
  const all = await downloaded(page);
  expect(all.name).toBe('tools.json');
  expect(JSON.parse(all.text).map(({ name }) => name)).toEqual(EXAMPLE_TOOLS);

  await dialog.getByLabel('Tools to export').selectOption({ label: 'book_pickup' });
  await dialog.getByRole('button', { name: 'Copy' }).click();
  await expect(dialog.getByRole('button', { name: 'Copied' })).toBeVisible();
  expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText()))).toEqual(JSON.parse(all.text)[1]);
});

test('every format downloads what it previews, and the arrow keys reach each', async ({ page }) => {
  const dialog = await openExport(page);
  await expect(dialog.getByRole('radio', { name: 'Claude tools' })).toBeFocused();
  const texts = new Set();
  for (const format of await dialog.getByRole('radio').all()) {
    await expect(format).toBeChecked();
    const { text } = await downloaded(page);
    expect(await previewIn(dialog).textContent()).toBe(text);
    texts.add(text);
    await format.press('ArrowDown');
    // Chromium drops the eleventh download within a second.
    await page.waitForTimeout(110);
  }
  expect(texts.size).toBe(16);
});

test('code carries the settings, says what differs, and stays chosen', async ({ page }) => {
  const dialog = await openExport(page);
  await dialog.getByRole('radio', { name: 'Python with @beta_tool' }).check();
  await expect(previewIn(dialog)).toContainText('You help the customers of a parcel carrier.');
  await expect(dialog.getByRole('region', { name: 'Changed or left out' })).toContainText('from the signature');
  await expectAccessible(page);

  await page.keyboard.press('Escape');
  await openExport(page);
  await expect(dialog.getByRole('radio', { name: 'Python with @beta_tool' })).toBeChecked();
});

test('errors give a warning that leads to the field, and do not stop the export', async ({ page }) => {
  const name = page.getByLabel('Name', { exact: true });
  await name.fill('track parcel');
  const dialog = await openExport(page);
  await expect(dialog.getByRole('status')).toContainText('would reject this: it has 1 error');
  expect(JSON.parse((await downloaded(page)).text)[0].name).toBe('track parcel');
  await expectAccessible(page);

  await dialog.getByRole('button', { name: 'Go to the error' }).click();
  await expect(name).toBeFocused();
});

test('broken JSON stops the tools from leaving, but not the workspace file', async ({ page }) => {
  await showJson(page);
  await page.locator('.view-lines').click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('unfinished');
  const dialog = await openExport(page);
  await expect(dialog).toContainText('The JSON of track_parcel is broken');
  await expect(dialog.getByRole('button', { name: 'Download' })).toBeDisabled();
  await expectAccessible(page);

  await dialog.getByRole('button', { name: 'Export the workspace as it is' }).click();
  expect((await downloaded(page)).text).toContain('unfinished');
});

test('works on a phone', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 780 });
  const dialog = await openExport(page);
  await dialog.getByLabel('Format').selectOption({ label: 'curl' });
  await expect(previewIn(dialog)).toContainText('ANTHROPIC_API_KEY');
  await expect(dialog.getByRole('button', { name: 'Download' })).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
});

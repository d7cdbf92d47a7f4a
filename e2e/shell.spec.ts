import { expect, expectAccessible, test } from './support/app';
import { choose, editor, openTool, showJson, toolList, toolNames } from './support/editor';

test.use({ formOnly: true });

test.beforeEach(({ page }) => page.goto('/'));

test('the list filters, sorts, duplicates, drags and switches tools', async ({ page }) => {
  await choose(page, 'List actions', 'Sort by name');
  await expect(toolNames(page)).toHaveText([
    'book_pickup',
    'find_parcels',
    'quote_shipping',
    'track_parcel',
    'web_search',
  ]);
  await toolNames(page).last().dragTo(toolNames(page).first());
  await expect(toolNames(page).first()).toHaveText('web_search');

  await choose(page, 'Tool actions', 'Duplicate');
  await page.getByLabel('Filter tools').fill('track');
  await expect(toolNames(page)).toHaveText(['track_parcel', 'track_parcel_copy']);
  await page.getByLabel('Include track_parcel_copy in requests').uncheck();
  await expect(page.getByText('4 of 6 tools on')).toBeVisible();
});

test('the list works by keyboard', async ({ page }) => {
  await openTool(page, 'track_parcel');
  await page.keyboard.press('ArrowDown');
  await expect(toolList(page).getByRole('button', { name: /^book_pickup/ })).toBeFocused();
  await page.keyboard.press('Alt+ArrowDown');
  await expect(toolNames(page).nth(2)).toHaveText('book_pickup');
  await page.keyboard.press('Delete');
  await expect(toolList(page).getByRole('button', { name: /^find_parcels/ })).toBeFocused();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(toolNames(page).nth(2)).toHaveText('book_pickup');
});

test('keys in a filtered list never act on a hidden tool, and a new tool is never hidden', async ({ page }) => {
  await page.getByLabel('Filter tools').fill('pi');
  await expect(toolNames(page)).toHaveText(['book_pickup', 'quote_shipping']);
  await toolList(page).getByRole('button').first().press('Delete');
  await expect(toolNames(page)).toHaveText(['quote_shipping']);
  await expect(toolList(page).getByRole('button')).toBeFocused();
  await page.keyboard.press('Alt+N');
  await expect(toolNames(page)).toHaveText([
    'track_parcel',
    'quote_shipping',
    'find_parcels',
    'web_search',
    'new_tool',
  ]);
});

test('the palette finds tools and runs commands, and the shortcuts are listed', async ({ page }) => {
  await showJson(page);
  await page.locator('.view-lines').click();
  await page.keyboard.press('ControlOrMeta+K');
  await page.getByRole('dialog').getByRole('combobox').fill('quote');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(editor(page).getByLabel('Name', { exact: true })).toHaveValue('quote_shipping');
  await expect(editor(page).getByLabel('Description', { exact: true })).toBeFocused();

  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type('shortcuts\n');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Go to the next problem');
  await expectAccessible(page);
});

test('panes collapse and come back', async ({ page }) => {
  await page.getByRole('button', { name: 'Tool list pane' }).click();
  await expect(toolList(page)).toBeHidden();
  await page.getByRole('button', { name: 'Tool list pane' }).click();
  await expect(toolList(page)).toBeVisible();
});

test('at 390 px every pane and view fits the window', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const expectToFit = async () => {
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  };
  await page.getByRole('radio', { name: 'Tools', exact: true }).check();
  await expectToFit();
  await openTool(page, 'quote_shipping');
  await editor(page)
    .getByRole('button', { name: /^service/ })
    .click();
  await expectToFit();
  for (const name of ['JSON', 'Problems', 'Try']) {
    await page.getByRole('radio', { name, exact: true }).check();
    await expectToFit();
  }
  for (const name of ['Evals', 'Overview']) {
    await page.getByRole('navigation').getByRole('button', { name }).click();
    await expectToFit();
  }
});

test('Back and Forward step through the views, and a pane keeps its size', async ({ page }) => {
  const current = page.getByRole('navigation').locator('[aria-current]');
  const width = async () => Math.round((await toolList(page).boundingBox()).width);
  const before = await width();
  await page.getByRole('separator', { name: 'Resize the tool list' }).press('ArrowRight');
  await expect.poll(width).toBeGreaterThan(before);
  const resized = await width();

  await page.getByRole('navigation').getByText('Overview').click();
  await page.goBack();
  await expect(current).toHaveText('Design');
  await expect.poll(width).toBe(resized);
  await page.goForward();
  await expect(current).toHaveText('Overview');
});

test('a reload keeps Run on mocks and the sizes that were chosen, not those of a small window', async ({ page }) => {
  const edges = async () => {
    const dividers = await page.getByRole('separator', { name: /^Resize/ }).all();
    return Promise.all(dividers.map(async (divider) => Math.round((await divider.boundingBox()).x / 4)));
  };
  await showJson(page);
  await page.getByLabel('Run on mocks').check();
  const before = await edges();
  await page.getByRole('separator', { name: 'Resize the tool list' }).press('ArrowRight');
  await page.getByRole('separator', { name: 'Resize the form and the JSON' }).press('ArrowLeft');
  await expect.poll(edges).not.toEqual(before);
  // Sizes are noted in the next frame, which no hand can beat.
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const chosen = await edges();

  await page.setViewportSize({ width: 1000, height: 700 });
  await expect.poll(edges).not.toEqual(chosen);
  await page.getByRole('navigation').getByText('Overview').click();
  await page.setViewportSize({ width: 1440, height: 900 });
  await page.getByRole('navigation').getByText('Design').click();
  await expect.poll(edges).toEqual(chosen);
  await page.reload();
  await expect(page.getByLabel('Run on mocks')).toBeChecked();
  await expect.poll(edges).toEqual(chosen);
});

test('on a phone with large text, the top bar fits and names the model in full', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  const browser = await page.context().newCDPSession(page);
  await browser.send('Page.setFontSizes', { fontSizes: { standard: 24 } });
  await page.goto('/');
  await expect(page.getByRole('button', { name: 'Export', exact: true })).toBeInViewport({ ratio: 1 });
  const model = page
    .getByRole('button', { name: /^Model/ })
    .locator('span')
    .first();
  expect(await model.evaluate((name) => name.scrollWidth - name.clientWidth)).toBe(0);
});

import { expect, test } from './support/app';
import { choose, editor, editorButton, field, openTool, showJson, toolNames, writeJson } from './support/editor';

test.use({ formOnly: true });

test.beforeEach(({ page }) => page.goto('/'));

test('Tab goes from the name straight to the description', async ({ page }) => {
  await choose(page, 'New tool', 'Blank tool');
  await page.keyboard.type('get_rate');
  await page.keyboard.press('Tab');
  await expect(field(page, 'Description')).toBeFocused();
});

test('the focus stays with a row that moves, and passes to the neighbour of one that goes', async ({ page }) => {
  const properties = { first: { type: 'string' }, second: { type: 'string' }, third: { type: 'string' } };
  await showJson(page);
  await writeJson(page, JSON.stringify({ name: 'get_rate', input_schema: { type: 'object', properties } }));
  await editorButton(page, /^first/).click();
  await choose(page, 'Actions for first', 'Move down');
  await expect(editorButton(page, 'Actions for first')).toBeFocused();
  await choose(page, 'Actions for first', 'Delete');
  await expect(editorButton(page, /^third/)).toBeFocused();
});

test('however late frames come, the focus ends where the last action put it', async ({ page }) => {
  await expect(toolNames(page)).toHaveCount(5);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await openTool(page, 'track_parcel');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Alt+N');
  await page.clock.runFor(1000);
  await expect(field(page, 'Name')).toBeFocused();

  for (const name of ['first', 'second', 'third']) {
    await editorButton(page, 'Add a parameter').click();
    await page.keyboard.type(name);
  }
  await choose(page, 'Actions for first', 'Move down');
  await choose(page, 'Actions for first', 'Delete');
  await page.clock.runFor(1000);
  await expect(editorButton(page, /^third/)).toBeFocused();
});

test('a place that was gone to once does not take the focus again', async ({ page }) => {
  await editorButton(page, 'Add a parameter').click();
  await expect(field(page, 'Parameter name')).toBeFocused();
  await choose(page, 'Tool actions', 'Duplicate');
  await editorButton(page, 'Undo').click();
  await expect(field(page, 'Name')).toHaveValue('track_parcel');
  await expect(editorButton(page, 'Undo')).toBeFocused();
});

test('Undo in text that is not stored yet leaves the tool alone', async ({ page }) => {
  await openTool(page, 'book_pickup');
  await field(page, 'Name').fill('book_courier');
  await editorButton(page, /^slot/).click();
  const added = editor(page).getByPlaceholder('Add…');
  await added.pressSequentially('x');
  await added.press('ControlOrMeta+Z');
  await expect(added).toHaveValue('');
  await expect(field(page, 'Name')).toHaveValue('book_courier');
});

test('the focus is not lost with a toast or a pane that closes', async ({ page }) => {
  await choose(page, 'Tool actions', 'Delete');
  await page.getByRole('button', { name: 'Dismiss' }).press('Enter');
  await expect(page.locator('button:focus')).toBeVisible();

  await page.getByRole('navigation').getByText('Overview').click();
  await page.getByRole('button', { name: 'book_pickup', exact: true }).first().click();
  await page.getByRole('button', { name: 'Close the form' }).press('Enter');
  await expect(page.locator('button:focus')).toBeVisible();
});

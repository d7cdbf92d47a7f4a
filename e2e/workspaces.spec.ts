import { expect, expectAccessible, test } from './support/app';
import {
  chooseFromWorkspaceMenu,
  downloaded,
  expectSaved,
  expectWorkspaces,
  nameWorkspace,
  workspaceButton,
} from './support/workspaces';

test.use({ formOnly: true });

const EXAMPLE = 'Parcel support';
const toolRow = (page, name) => page.getByRole('checkbox', { name: `Include ${name} in requests` });

test.beforeEach(async ({ page }) => {
  await page.goto('/');
  await expect(workspaceButton(page)).toHaveText(EXAMPLE);
});

test('workspaces are made, renamed, duplicated and switched, and outlive a reload', async ({ page }) => {
  await toolRow(page, 'track_parcel').uncheck();
  await chooseFromWorkspaceMenu(page, 'Duplicate');
  await toolRow(page, 'track_parcel').check();
  await nameWorkspace(page, 'Rename…', '<b>Depot</b>');
  await nameWorkspace(page, 'New workspace…', 'Weather');
  await expect(toolRow(page, 'track_parcel')).toBeHidden();

  await page.reload();
  await expect(workspaceButton(page)).toHaveText('Weather');
  await expectWorkspaces(page, ['<b>Depot</b>', EXAMPLE, 'Weather']);
  await chooseFromWorkspaceMenu(page, /Depot/);
  await expect(toolRow(page, 'track_parcel')).toBeChecked();
  await chooseFromWorkspaceMenu(page, EXAMPLE);
  await expect(toolRow(page, 'track_parcel')).not.toBeChecked();
});

test('deleting can be undone at once, or after a reload', async ({ page }) => {
  await toolRow(page, 'track_parcel').uncheck();
  await chooseFromWorkspaceMenu(page, /^Delete/);
  await expect(workspaceButton(page)).toHaveText('Untitled workspace');
  await page.getByRole('status').getByRole('button', { name: 'Undo' }).click();
  await expect(toolRow(page, 'track_parcel')).not.toBeChecked();

  await chooseFromWorkspaceMenu(page, /^Delete/);
  await expect(workspaceButton(page)).toHaveText('Untitled workspace');
  await page.reload();
  await expectWorkspaces(page, ['Untitled workspace']);
  await chooseFromWorkspaceMenu(page, /^Recently deleted/);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Restore' }).click();
  await expect(toolRow(page, 'track_parcel')).not.toBeChecked();
});

test('deleted tools and half-typed text are still there after a reload', async ({ page }) => {
  async function openDraft() {
    await page.getByRole('button', { name: 'New tool' }).click();
    await page.getByRole('menuitem', { name: 'Draft with Claude…' }).click();
    return page.getByLabel('A sentence about the tool');
  }
  await (await openDraft()).fill('Cancel a');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'List actions' }).click();
  await page.getByRole('menuitem', { name: 'Delete all' }).click();
  await page.reload();

  await chooseFromWorkspaceMenu(page, /^Recently deleted/);
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: 'Show' }).click();
  const row = dialog.getByRole('listitem').filter({ hasText: 'track_parcel' }).last();
  await row.getByRole('button', { name: 'Erase' }).click();
  await expect(row).toBeHidden();
  await dialog.getByRole('button', { name: 'Undo' }).click();
  await expectAccessible(page);
  await row.getByRole('button', { name: 'Restore' }).click();
  await page.keyboard.press('Escape');
  await expect(toolRow(page, 'track_parcel')).toBeChecked();
  await expect(await openDraft()).toHaveValue('Cancel a');
});

test('a deleted workspace goes for good when erased, or after 30 days', async ({ page }) => {
  await nameWorkspace(page, 'New workspace…', 'Scratch');
  await chooseFromWorkspaceMenu(page, /^Delete/);
  await expect(workspaceButton(page)).toHaveText(EXAMPLE);
  await chooseFromWorkspaceMenu(page, /^Recently deleted/);
  await page.getByRole('button', { name: 'Erase…' }).click();
  await page.getByRole('button', { name: 'Erase for good' }).click();
  await expect(page.getByRole('dialog')).toContainText('There is nothing here.');
  await page.keyboard.press('Escape');

  await chooseFromWorkspaceMenu(page, /^Delete/);
  await expect(workspaceButton(page)).toHaveText('Untitled workspace');
  const start = Date.now();
  for (const [days, entries] of [
    [29, 1],
    [31, 0],
  ]) {
    await page.clock.setSystemTime(start + days * 24 * 60 * 60 * 1000);
    await page.reload();
    await workspaceButton(page).click();
    await expect(page.getByRole('menuitem', { name: 'Duplicate' })).toBeVisible();
    await expect(page.getByRole('menuitem', { name: /^Recently deleted/ })).toHaveCount(entries);
  }
});

test('a tab leaves a workspace that another tab deletes, and can bring it back', async ({ page, context }) => {
  await expectSaved(page);
  const other = await context.newPage();
  await other.goto('/');
  await chooseFromWorkspaceMenu(page, 'Rename…');
  await expect(page.getByLabel('Workspace name')).toBeVisible();
  await chooseFromWorkspaceMenu(other, /^Delete/);
  await expect(page.getByText(`Deleted “${EXAMPLE}” in another tab`)).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.getByRole('status').getByRole('button', { name: 'Undo' }).click();
  await expect(workspaceButton(page)).toHaveText(EXAMPLE);
});

test('each tab returns to its own place after a reload', async ({ page, context }) => {
  await page.getByRole('button', { name: /^quote_shipping/ }).click();
  await page.getByRole('button', { name: 'Playground pane' }).click();
  await page.getByRole('button', { name: 'Overview', exact: true }).click();
  const other = await context.newPage();
  await other.goto('/');
  await nameWorkspace(other, 'New workspace…', 'Elsewhere');

  await page.reload();
  await expect(workspaceButton(page)).toHaveText(EXAMPLE);
  await expect(page.getByRole('button', { name: 'Overview', exact: true })).toHaveAttribute('aria-current', 'page');
  await page.getByRole('button', { name: 'Design', exact: true }).click();
  await expect(page.getByRole('button', { name: /^quote_shipping/ }).first()).toHaveAttribute('aria-current', 'true');
  await expect(page.getByRole('button', { name: 'Playground pane' })).toHaveAttribute('aria-pressed', 'false');
});

test('the menu downloads the workspace file, and works by keyboard', async ({ page }) => {
  const file = await downloaded(page, () => chooseFromWorkspaceMenu(page, 'Download as a file'));
  expect(JSON.parse(file)).toMatchObject({ format: 'toolwright-workspace', version: 2, name: EXAMPLE });

  await workspaceButton(page).press('Enter');
  await expect(page.getByRole('menuitemradio', { name: EXAMPLE })).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Workspace name')).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(workspaceButton(page)).toBeFocused();
});

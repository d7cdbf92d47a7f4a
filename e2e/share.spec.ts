import { expect, expectAccessible, test } from './support/app';
import { chooseFromWorkspaceMenu, workspaceButton } from './support/workspaces';

test.use({ formOnly: true });

test('a link opens as a preview, in a new tab or an open one, and changes nothing by itself', async ({
  page,
  context,
}) => {
  await page.goto('/');
  const example = await workspaceButton(page).textContent();
  await chooseFromWorkspaceMenu(page, 'Copy link…');
  const sharing = page.getByRole('dialog', { name: 'Share as a link' });
  for (const isTicked of [true, false]) await sharing.getByLabel(/of \d+ tools/).setChecked(isTicked);
  await sharing.getByLabel('track_parcel').check();
  await expect(sharing).toContainText('works only on this machine');
  await sharing.getByRole('button', { name: 'Copy link' }).click();
  await expectAccessible(page);
  const link = await page.evaluate(() => navigator.clipboard.readText());

  const preview = page.getByRole('dialog', { name: 'Import tools' });
  await page.goto(link.slice(0, -20));
  await expect(preview.getByRole('alert')).toContainText('cut short');
  await page.goto(link);
  await expect(preview).toContainText('Shared link');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(workspaceButton(page)).toHaveText(example);
  expect(page.url()).not.toContain('#');

  const other = await context.newPage();
  await other.goto(link);
  await expect(other.getByRole('group', { name: 'Also take' })).toContainText('System prompt');
  await other.getByRole('button', { name: 'Import 1 tool' }).click();
  await expect(workspaceButton(other)).toHaveText('Shared tools');
});

test('pasted text outlives Escape, and is not stored', async ({ page }) => {
  await page.goto('/');
  for (const [command, label] of [
    ['Import tools', 'Paste tools'],
    ['Find the cause', 'The error'],
  ]) {
    for (const isAgain of [false, true]) {
      await page.getByRole('button', { name: 'Import', exact: true }).press('ControlOrMeta+K');
      await page.getByRole('dialog').getByRole('combobox').fill(command);
      await page.keyboard.press('Enter');
      if (isAgain) await expect(page.getByLabel(label)).toHaveValue('a secret');
      else await page.getByLabel(label).fill('a secret');
      await page.keyboard.press('Escape');
    }
  }
  await page.reload();
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain('a secret');
});

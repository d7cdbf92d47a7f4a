import { execFileSync } from 'node:child_process';
import { SHOP, temporaryProject } from '../src/testing/project';
import { test as base, expect, expectAccessible } from './support/app';

const test = base.extend({
  disk: async ({ browserName: _name }, use) => {
    const disk = temporaryProject();
    await use(disk);
    disk.remove();
  },
});

const description = (page) => page.getByRole('textbox', { name: 'Description', exact: true });
const bar = (page) => page.getByRole('region', { name: 'Project' });

test('from serve PATH to a saved file, with changes on disk and a restart in between', async ({
  page,
  serve,
  disk,
}) => {
  const server = await serve({ args: [disk.root, '--port', '0'] });
  await page.goto(server.link);
  await expect(bar(page)).toContainText('Following 3 tools and 2 cases in 3 files');
  await expect(page.getByRole('button', { name: 'Dry run' }).first()).toBeVisible();
  await expect(page.getByRole('button', { name: 'server.ts:8', exact: true })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Source' })).toContainText("description: 'Finds an order.'");

  await description(page).fill('Finds an order');
  disk.replace('server.ts', 'How many lines.', 'How many lines to list.');
  await expect(page.getByRole('region', { name: 'Source' })).toContainText('How many lines to list.');
  await page.keyboard.type(" by the customer's number.");
  await expect(bar(page)).toContainText('1 unsaved edit');

  disk.replace('server.ts', 'Finds an order.', 'Looks an order up.');
  await expect(bar(page)).toContainText('1 conflict');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Keep mine' }).click();

  await server.stop();
  await expect(page.getByText('The local server has stopped.').first()).toBeVisible();
  await page.goto((await serve({ args: [disk.root, '--port', new URL(server.origin).port] })).link);
  await expect(bar(page)).toContainText('Following');

  await bar(page).getByRole('button', { name: 'Save to files' }).click();
  await expect(page.getByRole('group', { name: 'Changes to server.ts' })).toContainText('Looks an order up.');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Save 1 file' }).dblclick();
  await expect(bar(page)).toContainText('No unsaved edits');
  expect(disk.read('server.ts')).toBe(
    SHOP['server.ts']
      .replace('How many lines.', 'How many lines to list.')
      .replace('Finds an order.', "Finds an order by the customer\\'s number."),
  );
});

test('a folder that is chosen on the static site gives a patch that git takes', async ({ page, disk }) => {
  disk.write('texts.ts', `\uFEFF${SHOP['texts.ts'].replace('\n', '\r\n')}`);
  await page.goto('/');
  await page.getByRole('button', { name: 'Open a project or server' }).click();
  await expect(page.getByRole('button', { name: 'Choose a folder' })).toBeVisible();
  await expectAccessible(page);
  await page.locator('input[webkitdirectory]').setInputFiles(disk.root);
  await page.getByRole('button', { name: /^refund_order/ }).click();
  await description(page).fill('Pays an order back.');
  await bar(page).getByRole('button', { name: 'Save as a patch' }).click();
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download the patch' }).click();
  execFileSync('git', ['apply', await (await downloading).path()], { cwd: disk.root, stdio: 'ignore' });
  expect(disk.read('texts.ts')).toBe("\uFEFFexport const REFUND = 'Pays an order back.';\r\n");

  await page.reload();
  await bar(page).getByRole('button', { name: 'Read the folder again' }).click();
  await page.locator('input[webkitdirectory]').setInputFiles(disk.root);
  await expect(bar(page)).toContainText('No unsaved edits');
});

import { expect, test } from './support/app';
import { editorButton, expectJson, toolNames, writeJson } from './support/editor';
import { reportTool } from './support/tools';

test.beforeEach(async ({ page }) => {
  await page.goto('/');
  await expect(page.locator('.view-lines')).toContainText('track_parcel');
});

test('Enter after a typed bracket starts a line, whatever was being suggested', async ({ page }) => {
  await writeJson(page, '{"input_schema"}');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.type(': ');
  await page.keyboard.press('Control+Space');
  await expect(page.locator('.suggest-widget.visible')).toContainText('{}');
  await page.keyboard.type('{\n');
  await expectJson(page, '{"input_schema": {\n  \n}}');
});

test('a list of tools pasted over one tool leads to Import, and that tool comes back', async ({ page }) => {
  await writeJson(page, JSON.stringify([reportTool(1), reportTool(2)]));
  await editorButton(page, 'Import the list').click();
  await page.getByRole('radio', { name: 'This workspace' }).check();
  await page.getByRole('button', { name: 'Import 2 tools' }).click();
  await expect(toolNames(page)).toContainText(['track_parcel', 'get_report_1', 'get_report_2']);
});

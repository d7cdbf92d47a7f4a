import { corpusJson, corpusTools } from '../src/testing/corpus';
import { expect } from './support/app';
import { doTheMainJob, exported } from './support/main-job';
import { test } from './support/playground';
import { importAsWorkspace } from './support/tools';

test("GitHub's catalogue is imported, edited, checked, tried, reloaded and exported", async ({ page, api }) => {
  await doTheMainJob(page, api, JSON.stringify(corpusJson('mcp', 'github.json')));
});

test('showing every corpus tool in the form, with every row open, changes no byte', async ({ page }) => {
  // Numbered, since Import skips a tool that is there already.
  const tools = corpusTools().map(({ tool }, index) => ({ ...tool, name: `${tool.name}_${index}` }));
  await page.goto('/');
  await importAsWorkspace(page, JSON.stringify(tools));
  await page.getByRole('navigation').getByText('Design').click();
  const before = await exported(page, 'Workspace file');

  const shown = await page.evaluate(async (count) => {
    const rendered = () => new Promise((resolve) => setTimeout(resolve));
    const forms = new Set();
    for (let index = 0; index < count; index++) {
      const form = document.querySelector('[aria-label="Tool form"]');
      const closedRows = () => [
        ...form.querySelectorAll('li > [role=group] > [aria-expanded=false]:not([aria-haspopup])'),
      ];
      for (let rows = closedRows(); rows.length > 0; rows = closedRows()) {
        for (const row of rows) row.click();
        await rendered();
      }
      if (form.isConnected) forms.add(form);
      document.body.dispatchEvent(
        new KeyboardEvent('keydown', { key: 'j', code: 'KeyJ', altKey: true, bubbles: true }),
      );
      await rendered();
    }
    return forms.size;
  }, tools.length);

  expect(shown).toBe(tools.length);
  expect(await exported(page, 'Workspace file')).toBe(before);
});

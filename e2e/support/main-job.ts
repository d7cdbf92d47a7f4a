import type { Page } from '@playwright/test';
import { text, toolUse } from '../../src/testing/fake-api';
import { expect } from './app';
import { editor, readJson, writeJson } from './editor';
import { chooseModel, connectTo, playgroundOf, sendPrompt } from './playground';
import { importAsWorkspace } from './tools';
import { downloaded } from './workspaces';

export async function exported(page: Page, format: string) {
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await page.getByRole('radio', { name: format }).check();
  const content = await downloaded(page, () => page.getByRole('button', { name: 'Download', exact: true }).click());
  await page.keyboard.press('Escape');
  return content;
}

/** Import an MCP catalogue, edit it both ways, mend a problem, try each `tool_choice`, reload and export. */
export async function doTheMainJob(page: Page, api, catalogue: string) {
  const [first, ...others] = JSON.parse(catalogue).tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    input_schema: inputSchema,
  }));
  const edited = { ...first, name: 'renamed_in_json', description: 'Written in the form.' };
  const name = editor(page).getByLabel('Name', { exact: true });
  const problem = page.getByRole('region', { name: 'Problems' }).getByText('error', { exact: true });

  await page.goto('/');
  await importAsWorkspace(page, catalogue);
  await page.getByRole('navigation').getByText('Design').click();
  await editor(page).getByLabel('Description', { exact: true }).fill(edited.description);
  await name.fill('not a name');
  await expect(problem).toBeVisible();
  await expect(name).toHaveAttribute('aria-invalid', 'true');
  await expect(page.locator('.squiggly-error').first()).toBeVisible();

  await writeJson(page, (await readJson(page)).replace('not a name', edited.name));
  await expect(name).toHaveValue(edited.name);
  await expect(problem).toHaveCount(0);
  await expect(page.locator('.squiggly-error')).toHaveCount(0);

  await connectTo(page, api.url);
  await chooseModel(page, 'claude-haiku-5-5');
  for (const type of ['auto', 'any', 'tool', 'none']) {
    await playgroundOf(page).getByRole('radio', { name: type }).check();
    if (type === 'tool') await page.getByLabel('Tool to force').selectOption(edited.name);
    api.enqueue([text(`Under ${type}.`), ...(type === 'none' ? [] : [toolUse(edited.name, {})])]);
    await sendPrompt(page, 'Do it.');
    await expect(playgroundOf(page).getByText(`Under ${type}.`)).toBeVisible();
    await expect(page.getByRole('group', { name: `tool_use ${edited.name}` })).toHaveCount(type === 'none' ? 0 : 1);
    expect(api.sent().at(-1).tool_choice).toEqual(type === 'tool' ? { type, name: edited.name } : { type });
    expect(api.sent().at(-1).tools).toEqual([edited, ...others]);
  }

  await page.reload();
  await expect(name).toHaveValue(edited.name);
  expect(JSON.parse(await exported(page, 'Claude tools'))).toEqual([edited, ...others]);
}

import type { Page } from '@playwright/test';
import { apiError, startFakeApi } from '../src/testing/fake-api';
import { expect, expectAccessible, test } from './support/app';
import { connectTo } from './support/playground';
import { openWithTools, reportTool } from './support/tools';

test.use({ formOnly: true });

const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const rows = (page: Page) => card(page, 'All tools').getByRole('rowgroup').getByRole('row');
const showOverview = (page: Page) => page.getByRole('button', { name: /tokens per request$/ }).click();
const reports = (count: number, extra = {}) => Array.from({ length: count }, (_, index) => reportTool(index, extra));

async function total(page: Page) {
  const text = await page.getByRole('definition').first().innerText();
  return Number(text.replace(/\D/g, ''));
}

test('the example has a table, costs and borrowed figures, on a phone too', async ({ page }) => {
  await page.goto('/');
  await showOverview(page);
  await expect(rows(page).filter({ hasText: 'track_parcel' })).toBeVisible();
  await expect(page.getByRole('contentinfo')).toContainText(`~${(await total(page)).toLocaleString('en')} tokens`);
  await expect(page.getByText('so this is the figure for claude-sonnet-5-5')).toHaveCount(2);
  await expect(page.getByRole('button', { name: 'Count exactly' })).toBeDisabled();
  await expectAccessible(page);

  await page.setViewportSize({ width: 390, height: 800 });
  await card(page, 'Strict limits').scrollIntoViewIfNeeded();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAccessible(page);
});

test('caching and deferring take one click and one undo each', async ({ page }) => {
  await openWithTools(page, reports(30));
  await showOverview(page);
  const before = await total(page);

  await page.getByRole('button', { name: 'Set the cache breakpoint' }).click();
  await expect(card(page, 'Caching')).toContainText('Tools up to the breakpoint');

  await page.getByLabel('Filter the table').fill('get_report_2');
  await page.getByLabel('Select all shown').check();
  await page.getByRole('button', { name: 'Defer 11 tools and add tool search' }).click();
  const undo = page.getByRole('status').getByRole('button', { name: 'Undo', exact: true });
  // A toast stays for as long as the pointer is on it.
  await undo.hover();
  await expect(card(page, 'Deferral')).toContainText('11 deferred');
  expect(await total(page)).toBeLessThan(before * 0.75);
  await page.getByLabel('Filter the table').fill('search');
  await expect(rows(page)).toHaveText([/tool_search_tool_bm25/]);
  await page.getByLabel('Filter the table').fill('get_report_19');
  await expect(rows(page)).toHaveText([/breakpoint/]);

  await undo.click();
  await expect.poll(() => total(page)).toBe(before);
});

test('the meters name the tool to relax', async ({ page }) => {
  const properties = Object.fromEntries(Array.from({ length: 23 }, (_, at) => [`filter_${at}`, { type: 'string' }]));
  const input_schema = { type: 'object', properties, additionalProperties: false };
  await openWithTools(page, [...reports(3, { strict: true }), reportTool(3, { strict: true, input_schema })]);
  await showOverview(page);
  const optional = page.getByRole('meter', { name: 'Optional parameters' });
  await expect(optional).toHaveAttribute('aria-valuetext', '26 of 24, 2 over');
  await expect(card(page, 'Strict limits')).toContainText('switch strict off for get_report_3.');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Relax 1 tool' }).click();
  await expect(optional).toHaveAttribute('aria-valuetext', '3 of 24');
});

test('an exact count says what it leaves out, reports a failure, and goes when a tool changes', async ({ page }) => {
  const answers = [apiError(400, 'tools.0: not today'), 1234];
  const api = await startFakeApi({ countTokens: () => answers.shift() });
  await openWithTools(page, [reportTool(0), { type: 'web_search_20250305', name: 'web_search' }]);
  await connectTo(page, api.url);
  await showOverview(page);

  await page.getByRole('button', { name: 'Count exactly' }).click();
  await expect(card(page, 'Overview').getByRole('alert')).toContainText('not today');
  await page.getByRole('button', { name: 'Count exactly' }).click();
  const count = page.getByText('The API counts 1,234 tokens');
  await expect(count).toContainText('cannot include web_search');
  expect(api.requests.findLast(({ path }) => path.endsWith('count_tokens')).body.tools).toEqual([reportTool(0)]);

  await page.getByRole('button', { name: 'get_report_0', exact: true }).click();
  await page.getByLabel('Description', { exact: true }).fill('Shorter.');
  await expect(count).toBeHidden();
  await api.close();
});

test('a thousand tools draw only the rows in view', async ({ page }) => {
  await openWithTools(page, reports(1000));
  await showOverview(page);
  await page.getByLabel('Select all').check();
  await expect(page.getByRole('button', { name: 'Defer 1,000 tools and add tool search' })).toBeVisible();
  expect(await rows(page).count()).toBeLessThan(50);
});

test('the rows add up to the total after deferring', async ({ page }) => {
  await page.goto('/');
  await showOverview(page);
  await page
    .getByLabel(/^Choose /)
    .first()
    .check();
  await page.getByRole('button', { name: /^Defer 1 tool/ }).click();
  await expect(card(page, 'Deferral')).toContainText('1 deferred');
  const cells = await card(page, 'All tools').locator('[class*=_tokens]').allTextContents();
  const figures = cells.map((text) => Number(text.replace(/\D/g, '')));
  expect(figures.reduce((sum, tokens) => sum + tokens)).toBe(await total(page));
});

test('a large import opens on its first actions, and descriptions are written in turn by keyboard', async ({
  page,
}) => {
  const $defs = {
    address: { type: 'string', description: 'A postal address, with its street and its town. '.repeat(5) },
  };
  const tools = reports(24).map((tool, index) => ({
    ...tool,
    description: index < 2 ? `Sums up region ${'AB'[index]}.` : tool.description,
    input_schema: { ...tool.input_schema, $defs },
  }));
  await openWithTools(page, tools);
  const saving = card(page, 'Do first').getByRole('listitem').first();
  await expect(saving).toContainText('Remove unused definitions');
  const [, stated] = /([\d,]+) fewer tokens/.exec(await saving.innerText());
  const before = await total(page);
  await saving.getByRole('button').dblclick();
  await expect.poll(() => total(page)).toBe(before - Number(stated.replace(',', '')));

  await page.getByRole('button', { name: /^Write Say more/ }).click();
  await page.keyboard.type(' Use it when a manager asks.');
  await expect(page.getByRole('button', { name: /^When to use: covered/ })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Control+Enter');
  await expect(page.getByLabel('Description of get_report_1')).toBeFocused();
  await page.keyboard.press('Control+Shift+Enter');
  await expect(page.getByLabel('Description of get_report_0')).toHaveValue(
    'Sums up region A. Use it when a manager asks.',
  );
  await page.keyboard.press('Control+z');
  await expect(page.getByLabel('Description of get_report_0')).toHaveValue('Sums up region A.');
  await page.keyboard.press('Escape');
  await expect(card(page, 'Do first')).toBeVisible();
});

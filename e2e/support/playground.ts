import type { Page } from '@playwright/test';
import { startFakeApi } from '../../src/testing/fake-api';
import { test as base } from './app';
import { INERT_PAGE } from './kept-tab';

export const DUMMY_KEY = 'sk-test-not-a-real-key';

/** Adds `api`, a fake Messages API that lasts for one test. */
export const test = base.extend<{ api: Awaited<ReturnType<typeof startFakeApi>> }>({
  api: async ({ browserName: _name }, use) => {
    const api = await startFakeApi();
    await use(api);
    await api.close();
  },
});

export const playgroundOf = (page: Page) => page.getByRole('region', { name: 'Playground' });

export async function connectTo(page: Page, baseUrl: string, { keepKey = false } = {}) {
  await page.getByRole('button', { name: /^Connection:/ }).click();
  const dialog = page.getByRole('dialog', { name: 'Connection' });
  await dialog.getByRole('radio', { name: 'API key' }).check();
  await dialog.getByLabel('Key', { exact: true }).fill(DUMMY_KEY);
  await dialog.getByLabel('Base URL').fill(baseUrl);
  await dialog.getByLabel('Keep the key for this tab').setChecked(keepKey);
  await dialog.getByRole('button', { name: 'Use this connection' }).click();
}

/** Opens the app as a reload does after `connectTo` with `keepKey`, for tests that are not about connecting. */
export async function openConnected(page: Page, baseUrl: string) {
  if (!page.url().endsWith(INERT_PAGE)) await page.goto(INERT_PAGE);
  const connection = JSON.stringify({ kind: 'api-key', apiKey: DUMMY_KEY, baseUrl });
  await page.evaluate((kept) => sessionStorage.setItem('toolwright.connection', kept), connection);
  await page.goto('/');
}

export async function sendPrompt(page: Page, prompt: string) {
  await playgroundOf(page).getByRole('textbox', { name: 'Prompt', exact: true }).fill(prompt);
  await playgroundOf(page).getByRole('button', { name: 'Send', exact: true }).click();
}

export async function chooseModel(page: Page, model: string) {
  await page.getByRole('button', { name: /^Model:/ }).click();
  await page
    .getByRole('menuitemradio')
    .filter({ has: page.getByText(model, { exact: true }) })
    .click();
}

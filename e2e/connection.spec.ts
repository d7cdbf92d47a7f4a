import { apiError, startFakeApi } from '../src/testing/fake-api';
import { expect, expectAccessible } from './support/app';
import { connectTo, DUMMY_KEY, openConnected, playgroundOf, sendPrompt, test } from './support/playground';

test.use({ formOnly: true });

const connectionButton = (page) => page.getByRole('button', { name: /^Connection:/ });

/** Everything that the page has stored, and its address, as one text. */
async function everythingKept(page) {
  const state = await page.context().storageState({ indexedDB: true });
  return JSON.stringify([state, page.url(), await page.evaluate(() => Object.entries(sessionStorage))]);
}

test('a key stays in memory unless it is kept for the tab', async ({ page, api }) => {
  await page.goto('/');
  await connectTo(page, `${api.url}/v1/`);
  expect(api.requests).toEqual([]);
  await sendPrompt(page, 'Hello there');
  await expect(playgroundOf(page).getByText('Done.')).toBeVisible();
  expect(api.requests[0].headers.authorization).toBe(`Bearer ${DUMMY_KEY}`);
  await expect.poll(() => everythingKept(page)).toContain('msg_fake');
  expect(await everythingKept(page)).not.toContain(DUMMY_KEY);
  await page.reload();
  await expect(connectionButton(page)).toHaveText('Dry run');

  await connectTo(page, api.url, { keepKey: true });
  await page.reload();
  await expect(connectionButton(page)).toHaveText('API key');
  await connectionButton(page).click();
  await page.getByRole('button', { name: 'Forget the key' }).click();
  expect(await everythingKept(page)).not.toContain(DUMMY_KEY);
});

test('the dialog refuses a bad address and tests a good one', async ({ page }) => {
  const refusing = await startFakeApi({ models: apiError(401, 'invalid x-api-key') });
  try {
    await openConnected(page, refusing.url);
    await connectionButton(page).click();
    await page.getByRole('button', { name: 'Test the connection' }).click();
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText('key was not accepted');
    await expectAccessible(page);
    await page.getByLabel('Base URL').fill('localhost:8080');
    await expect(page.getByText('Give a whole address')).toBeVisible();
    await expect(page.getByRole('button', { name: 'Use this connection' })).toBeDisabled();
  } finally {
    await refusing.close();
  }
});

test('models come from our data, and from every page of the endpoint once connected', async ({ page }) => {
  const api = await startFakeApi({ models: [{ id: 'one' }, { id: 'two' }, { id: 'three' }], modelsPerPage: 2 });
  try {
    await page.goto('/');
    await page.getByRole('button', { name: /^Model:/ }).click();
    await expect(page.getByRole('menuitemradio', { name: /^claude-opus-5-6/ })).toBeVisible();
    await expectAccessible(page);
    await page.keyboard.press('Escape');

    await connectTo(page, api.url);
    await page.getByRole('button', { name: /^Model:/ }).click();
    await expect(page.getByRole('menuitemradio')).toHaveText([/^claude-sonnet-5-6/, 'one', 'two', 'three']);
  } finally {
    await api.close();
  }
});

test('no model is offered until the endpoint answers, and the keyboard keeps its place', async ({ page }) => {
  let answer;
  const listAfter = new Promise((resolve) => {
    answer = resolve;
  });
  const api = await startFakeApi({ models: [{ id: 'one' }], listAfter });
  try {
    await openConnected(page, api.url);
    await page.getByRole('button', { name: 'Evals' }).click();
    await page.getByRole('button', { name: 'Add a model' }).click();
    await expect(page.getByRole('menuitem')).toHaveText([/^Asking the endpoint/]);

    answer();
    await expect(page.getByRole('menuitem')).toHaveText([/again$/, 'one']);
    await page.keyboard.press('Enter');
    await expect.poll(() => api.requests.length).toBe(2);
    await expect(page.getByRole('menuitem')).toHaveText([/again$/, 'one']);
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('button', { name: 'Remove one' })).toBeVisible();
  } finally {
    await api.close();
  }
});

test('the local server is used by its token, which leaves the address bar', async ({ page, api, serve }) => {
  const server = await serve({ env: { ANTHROPIC_API_KEY: DUMMY_KEY, ANTHROPIC_BASE_URL: api.url } });
  await page.goto(`${server.origin}/#token=from-an-earlier-launch`);
  await expect(connectionButton(page)).toHaveText('Local server');
  await sendPrompt(page, 'Hello there');
  await expect(playgroundOf(page).getByRole('alert')).toContainText('not signed in to the local server');

  await page.goto(server.link);
  await expect(page).toHaveURL(`${server.origin}/`);
  await page.reload();
  await expect(connectionButton(page)).toHaveText('Local server');
  expect(api.requests).toEqual([]);

  await sendPrompt(page, 'Hello again');
  await expect(playgroundOf(page).getByText('Done.')).toBeVisible();
  expect(JSON.stringify(api.requests[0].headers)).toContain(DUMMY_KEY);
  expect(await everythingKept(page)).not.toContain(DUMMY_KEY);
});

test('extra headers are sent, and are as secret as the key', async ({ page, api }) => {
  await page.goto('/');
  await connectTo(page, api.url);
  const dialog = page.getByRole('dialog', { name: 'Connection' });
  await page.getByRole('button', { name: /^Connection:/ }).click();
  await dialog.getByRole('button', { name: 'Add headers' }).click();
  await page.keyboard.type('anthropic-workspace-id: wrkspc_0123456789');
  await dialog.getByRole('button', { name: 'Use this connection' }).click();
  await sendPrompt(page, 'Hello');
  await expect.poll(() => api.requests.at(-1)?.headers['anthropic-workspace-id']).toBe('wrkspc_0123456789');

  await page.getByRole('button', { name: /^Connection:/ }).click();
  await expect(dialog).toContainText('Also sends anthropic-workspace-id.');
  expect((await page.content()) + (await page.evaluate(() => JSON.stringify(sessionStorage)))).not.toContain('wrkspc');
});

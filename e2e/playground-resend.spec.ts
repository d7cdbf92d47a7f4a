import { apiError, text, toolUse } from '../src/testing/fake-api';
import { expect, expectAccessible } from './support/app';
import { connectTo, openConnected, playgroundOf, sendPrompt, test } from './support/playground';

test.use({ formOnly: true });

const press = (page, name) => playgroundOf(page).getByRole('button', { name, exact: true }).click();

test('a result outlives a reload, is mended after a refusal, and a replaced reply still counts', async ({
  page,
  api,
}) => {
  const panel = playgroundOf(page);
  const result = panel.getByRole('textbox', { name: 'Result of track_parcel' });
  await openConnected(page, api.url);
  api.enqueue(
    { content: [text('Let me')], stop_reason: 'refusal' },
    [toolUse('track_parcel', { parcel_id: 'PX-1' })],
    apiError(400),
  );
  await sendPrompt(page, 'Where is PX-1?');
  await press(page, 'Try again');
  await expect(panel).toContainText(/about \$[\d.]+ with 1 earlier try/);

  await result.fill('Lost at sea');
  await page.reload();
  await expect(result).toHaveValue('Lost at sea');
  await press(page, 'Send result');
  await expect(panel.getByRole('alert')).toBeVisible();
  await press(page, 'Edit the result');
  await expect(result).toBeFocused();
  await result.fill('Found');
  await expectAccessible(page);
  await press(page, 'Send from here');
  await expect(panel.getByText('Done.')).toBeVisible();
  expect(api.sent().at(-1).messages.at(-1).content).toMatchObject([{ content: 'Found' }]);
});

test('a second tab waits for the reply, and a Dry run is not taken for its like', async ({ page, api }) => {
  await page.goto('/');
  await sendPrompt(page, 'Hello');
  await expect(playgroundOf(page)).toContainText('stop: end_turn');
  await connectTo(page, api.url);
  let release;
  api.enqueue({ content: [text('Slowly')], until: new Promise((resolve) => (release = resolve)) });
  await press(page, 'Run again');
  await expect(page.getByRole('dialog')).toContainText(/One of these is a Dry run.*Slowly/);
  await expect(page.getByRole('dialog')).not.toContainText('the same tools and settings');

  const second = await page.context().newPage();
  await second.goto('/');
  await expect(playgroundOf(second)).toContainText('Another tab is waiting for this reply');
  release();
  await expect(playgroundOf(second)).toContainText('Slowly');
});

import { apiError, startFakeApi, text } from '../src/testing/fake-api';
import { expect, expectAccessible } from './support/app';
import { openConnected, playgroundOf, sendPrompt, test } from './support/playground';

test.use({ formOnly: true });

const PROMPT = 'Where is my parcel?';
const PARTIAL = [text('It left the depot')];
const SOON = { 'retry-after-ms': '10' };
const thrice = (reply) => [reply, reply, reply];

const alertOf = (page) => playgroundOf(page).getByRole('alert');
const conversationOf = (page) => playgroundOf(page).getByRole('group', { name: 'Conversation' });

async function startAfresh(page) {
  await playgroundOf(page).getByRole('button', { name: 'New conversation' }).click();
  await expect(playgroundOf(page).getByText('Done.')).toBeHidden();
}

const FAILURES: [name: string, replies: { content?: object[] }[], message: RegExp][] = [
  ['a bad key', [apiError(401, 'invalid x-api-key')], /key was not accepted.*invalid x-api-key/],
  [
    'an organisation that refuses browsers',
    [apiError(401, 'CORS requests are not allowed for this Organization because of its settings.')],
    /does not allow calls from a browser.*toolwright serve/,
  ],
  ['404', [apiError(404, 'model: claude-sonnet-5-6')], /does not know this model.*Check the model id/],
  ['413', [apiError(413)], /too large.*Switch some tools off/],
  ['429', thrice(apiError(429, 'Slow down', SOON)), /rate limit was reached.*Wait a little/],
  ['529', thrice(apiError(529, 'Overloaded', SOON)), /is overloaded.*Try again shortly/],
  ['an error event in mid-stream', [{ content: PARTIAL, fault: 'error' }], /in the middle of its reply.*Overloaded/],
  ['a cut stream', [{ content: PARTIAL, fault: 'cut' }], /closed before the reply was finished/],
  [
    'a web page in place of the API',
    [{ status: 200, headers: { 'content-type': 'text/html' }, body: '<h1>Welcome</h1>' }],
    /did not come from a Messages API.*base URL/,
  ],
];

test('each failure is explained, loses nothing and can be tried again', async ({ page, api }) => {
  await openConnected(page, api.url);
  for (const [name, replies, message] of FAILURES) {
    await test.step(name, async () => {
      const earlier = api.sent().length;
      // A stream that broke before the browser had read any of it would be retried as a failed connection.
      const until = replies[0].content && conversationOf(page).getByText(PARTIAL[0].text).waitFor();
      api.enqueue(...replies.map((reply) => ({ ...reply, until })));
      await sendPrompt(page, PROMPT);
      await expect(alertOf(page)).toHaveText(message);
      await expect(conversationOf(page)).toContainText(PROMPT);
      if (replies[0].content) await expect(conversationOf(page)).toContainText(PARTIAL[0].text);
      expect(api.sent().slice(earlier)).toHaveLength(replies.length);

      await playgroundOf(page).getByRole('button', { name: 'Try again' }).click();
      await expect(conversationOf(page)).toContainText('Done.');
      expect(api.sent().at(-1)).toEqual(api.sent()[earlier]);
      await startAfresh(page);
    });
  }
});

test('a 400 links to the tool and the field', async ({ page, api }) => {
  await openConnected(page, api.url);
  api.enqueue(apiError(400, 'tools.2.custom.description: String is too long'));
  await sendPrompt(page, PROMPT);
  await expect(alertOf(page)).toContainText('String is too long');
  await expectAccessible(page);
  await alertOf(page).getByRole('button', { name: 'quote_shipping › description' }).click();
  await expect(page.locator('textarea:focus')).toHaveValue(/^Calculates the price/);
});

test('a retry is shown while it waits, and a stream that stalls is given up and keeps what arrived', async ({
  page,
  api,
}) => {
  await page.clock.install();
  await openConnected(page, api.url);
  api.enqueue(apiError(429, 'Slow down', { 'retry-after': '55' }));
  await sendPrompt(page, PROMPT);
  await expect(conversationOf(page)).toContainText(/rate limit was reached\. Retry 1 of 2 in \d+ s/);
  await page.clock.fastForward(55_000);
  await expect(conversationOf(page)).toContainText('Done.');

  await startAfresh(page);
  api.enqueue({ content: PARTIAL, fault: 'stall' });
  await sendPrompt(page, PROMPT);
  await expect(conversationOf(page)).toContainText(PARTIAL[0].text);
  await page.clock.fastForward('03:00');
  await expect(alertOf(page)).toContainText('went silent');
  await expect(conversationOf(page)).toContainText(PARTIAL[0].text);
  await expect.poll(() => api.requests.at(-1).aborted).toBe(true);
});

test('an endpoint that blocks browsers is told from one that is down', async ({ page }) => {
  const closed = await startFakeApi({ cors: false });
  try {
    await openConnected(page, closed.url);
    await sendPrompt(page, 'Blocked');
    await expect(alertOf(page)).toHaveText(/is running.*CORS/);
  } finally {
    await closed.close();
  }
  await sendPrompt(page, 'Down');
  await expect(conversationOf(page)).toContainText(/Down.*could not be reached.*Check the network/);
  await expect(conversationOf(page)).not.toContainText('CORS');
});

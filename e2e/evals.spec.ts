import { answerTickets, TICKET_CASES, TICKET_TOOLS } from '../src/testing/evals';
import { apiError, text, toolUse } from '../src/testing/fake-api';
import { expect, expectAccessible } from './support/app';
import { choose, field } from './support/editor';
import { answerExample, caseRow, evalsOf, importCases, openEvals, resultsOf, runCases, test } from './support/evals';
import { connectTo, openConnected } from './support/playground';
import { importAsWorkspace } from './support/tools';
import { downloaded } from './support/workspaces';

test.use({ formOnly: true });

const QUOTE = 'What would express shipping cost';
const TRACKED = [toolUse('track_parcel', { parcel_id: 'PX-8841' })];

const caseOf = (page) => page.getByRole('region', { name: 'Case', exact: true });
const trackingCases = (count) =>
  JSON.stringify(
    Array.from({ length: count }, (_, n) => ({ prompt: `Parcel ${n}`, expect: [{ tool: 'track_parcel' }] })),
  );

async function exportedResults(page) {
  return JSON.parse(await downloaded(page, () => choose(page, 'Actions for this run', 'Export results as JSON')));
}

/** With no `api`, in Dry run. */
async function start(page, api?) {
  await (api ? openConnected(page, api.url) : page.goto('/'));
  await openEvals(page);
}

test('a failing case, an edit, a second run, and the comparison shows it fixed', async ({ page, serveApi }) => {
  const api = await serveApi(answerExample);
  await start(page);
  await connectTo(page, api.url);
  await expect(evalsOf(page)).toContainText(/about 6 requests, estimated at \$0\.0/);
  await runCases(page, 1);
  await expect(resultsOf(page)).toContainText('75%');
  await expect(caseRow(page, QUOTE)).toContainText('Wrong tool');

  await page.getByRole('radio', { name: 'Tool choice' }).check();
  await expectAccessible(page);
  await page.getByRole('button', { name: '1 time: expected quote_shipping, got book_pickup' }).click();
  await expect(caseOf(page).getByRole('group', { name: 'tool_use book_pickup' })).toContainText('ADR-204');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Edit quote_shipping' }).click();
  const description = page.getByLabel('Description', { exact: true });
  const original = await description.inputValue();
  await description.fill(`${original} It reads the price list.`);
  await expect(resultsOf(page)).toContainText('Changed since this run: quote_shipping');
  await runCases(page, 2);
  await expect(resultsOf(page)).toContainText('100%');

  await page.getByRole('button', { name: '1 fixed, 0 broken against Run 1' }).click();
  await expect(page.getByRole('group', { name: 'Fixed' })).toContainText(QUOTE);
  await expect(page.getByRole('group', { name: 'Changes to quote_shipping' })).toContainText(
    'It reads the price list.',
  );
  await expect(evalsOf(page)).toContainText('This could be chance');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Restore the definitions of Run 1' }).click();
  await expect(description).toHaveValue(original);
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(description).toHaveValue(/price list/);
});

test('a task fails at its last step, and after an edit the comparison shows it fixed', async ({ page, serveApi }) => {
  await openConnected(page, (await serveApi(answerTickets)).url);
  await importAsWorkspace(page, JSON.stringify(TICKET_TOOLS));
  await openEvals(page);
  await importCases(page, TICKET_CASES);
  await runCases(page, 1);
  await caseRow(page, 'closes the printer ticket').click();
  const step = caseOf(page).locator('[aria-current="step"]');
  await expect(step).toContainText(/Step 2 update_ticketWrong arguments.*status"resolved""closed"/);
  await expect(step.getByRole('table')).toBeInViewport();
  await expect(resultsOf(page)).toContainText('Calls 2 Turns 3');
  await expectAccessible(page);

  await step.getByRole('button', { name: 'Edit update_ticket' }).click();
  await page.getByLabel('Description', { exact: true }).fill('Changes a ticket. To close it, set status to resolved.');
  await runCases(page, 2);
  await page.getByRole('button', { name: '1 fixed, 0 broken against Run 1' }).click();
  await expect(page.getByRole('group', { name: 'Fixed' })).toContainText('closes the printer ticket');
  await expect(page.getByRole('row', { name: 'Turns 3 3' })).toBeVisible();
});

test('a task is written in the page, with every digit of its numbers', async ({ page }) => {
  await start(page);
  await page.getByRole('button', { name: 'Add case' }).click();
  await page.keyboard.type('Quote it');
  await page.getByRole('radio', { name: 'Whole task' }).check();
  await page.getByRole('button', { name: 'Add a call' }).click();
  await caseOf(page).getByLabel('Tool', { exact: true }).selectOption('quote_shipping');
  await choose(page, 'Check an argument', 'weight_kg');
  await page.getByLabel('Matcher for weight_kg').selectOption('between');
  await page.getByLabel('weight_kg, at most').clear();
  await page.keyboard.type('9007199254740993');
  await expect(caseOf(page)).toContainText('Others may be anything');
  await choose(page, 'Forbid a tool', 'book_pickup');
  await choose(page, 'Add a mock', 'quote_shipping');
  await expect(page.getByLabel('Mock result')).toBeFocused();
  await page.keyboard.type('12 EUR');
  await page.getByRole('button', { name: 'Check the text' }).click();
  await page.getByLabel('Final text', { exact: true }).fill('EUR');
  await expectAccessible(page);
  await page.reload();
  expect(await downloaded(page, () => choose(page, 'Actions for the cases', 'Export cases as YAML'))).toContain(`
- prompt: Quote it
  mocks:
    quote_shipping: 12 EUR
  eventually:
    - { tool: quote_shipping, input: { weight_kg: { $min: 0, $max: 9007199254740993 } } }
  never:
    - book_pickup
  reply:
    $contains: EUR
`);
});

test('deleting the selected cases leaves those that the filter hides', async ({ page }) => {
  await start(page);
  await page.getByLabel('Select every case shown').check();
  await page.getByLabel('Filter cases').fill('express');
  await choose(page, 'Actions for the cases', 'Delete the selected cases');
  await expect(page.getByRole('radio', { name: 'All 3' })).toBeVisible();
});

test('cases are written in the table, follow a rename, and go out to a file and back', async ({ page }) => {
  await start(page);
  await page.getByRole('button', { name: 'Add a case for find_parcels' }).click();
  await expect(caseOf(page).getByLabel('Prompt')).toBeFocused();
  await page.keyboard.type('I lost my number, I am ana@example.com');
  await choose(page, 'Check an argument', 'email');
  await caseOf(page).getByLabel('email', { exact: true }).fill('ana@example.com');
  await choose(page, 'Options for email', 'Accept another value');
  await page.getByLabel('email, acceptable value 2', { exact: true }).fill('007');
  await expect(page.getByRole('group', { name: 'Tools with no case' })).toBeHidden();

  await page.getByRole('button', { name: 'Design' }).click();
  await page.getByRole('region', { name: 'Tools' }).getByText('find_parcels').click();
  await page.getByLabel('Name', { exact: true }).fill('search_orders');
  await openEvals(page);
  const file = await downloaded(page, () => choose(page, 'Actions for the cases', 'Export cases as YAML'));
  expect(file).toContain('- { tool: search_orders, input: { email: { $oneOf: [ ana@example.com, "007" ] } } }');

  await page.getByLabel('Select every case shown').check();
  await choose(page, 'Actions for the cases', 'Delete the selected cases');
  await expect(evalsOf(page)).toContainText('Prove that your descriptions work');
  await importCases(page, '- prompt: Hi\n  expected: []');
  await expect(evalsOf(page).getByRole('alert')).toContainText(/Nothing was imported.*Line 2/);
  await expectAccessible(page);
  await importCases(page, file);
  expect(await downloaded(page, () => choose(page, 'Actions for the cases', 'Export cases as YAML'))).toBe(file);
});

test('the selected and the failed cases run on several models, several times', async ({ page, serveApi }) => {
  let count = 0;
  const api = await serveApi(({ model }) =>
    model.includes('sonnet') && count++ === 0 ? [toolUse('track_parcel', { parcel_id: 'PX-0001' })] : TRACKED,
  );
  await start(page, api);
  await page.getByLabel('Select “Where is parcel').check();
  await page.getByLabel('Tries of each case').selectOption('3');
  await choose(page, 'Add a model', 'claude-haiku-5-5');
  await runCases(page, 1);
  expect(api.sent()).toHaveLength(6);
  await expect(caseRow(page, 'Where is parcel')).toContainText('Wrong argumentsFlaky 2/3');
  await caseRow(page, 'Where is parcel').click();
  await expect(page.getByRole('table', { name: 'Arguments that differ' })).toContainText('parcel_id"PX-8841""PX-0001"');
  await expectAccessible(page);

  await page.getByRole('radio', { name: 'Failed 1' }).check();
  await runCases(page, 2);
  expect((await exportedResults(page)).summary).toEqual({ passed: 6, failed: 0, errored: 0 });
});

test('a run is cancelled, and resumed after a reload without paying twice', async ({ page, serveApi }) => {
  let answersLeft = 12;
  const api = await serveApi(() => (answersLeft-- > 0 ? TRACKED : { content: TRACKED, fault: 'stall' }));
  await start(page, api);
  await page.getByLabel('Select every case shown').check();
  await choose(page, 'Actions for the cases', 'Delete the selected cases');
  await importCases(page, trackingCases(30));
  await page.getByRole('button', { name: 'Run 30 cases' }).click();
  await expect(evalsOf(page)).toContainText('12 of 30');
  await expect.poll(() => api.sent().length).toBe(16);
  await page.getByRole('button', { name: 'Cancel run' }).click();
  await expect.poll(() => api.requests.filter(({ aborted }) => aborted).length).toBe(4);

  await page.reload();
  answersLeft = Infinity;
  await page.getByRole('button', { name: /^Resume \(18 requests/ }).click();
  await expect(resultsOf(page)).toContainText('over 30 cases');
  const prompts = api.sent().map(({ messages }) => messages[0].content);
  expect(new Set([...prompts.slice(0, 12), ...prompts.slice(16)]).size).toBe(30);
  expect(prompts).toHaveLength(34);
});

test('a run that is going in one tab cannot be resumed in another', async ({ page, context, serveApi }) => {
  const api = await serveApi(() => ({ content: TRACKED, fault: 'stall' }));
  await start(page, api);
  await page.getByRole('button', { name: 'Run 4 cases' }).click();
  await expect.poll(() => api.sent().length).toBe(1);

  const other = await context.newPage();
  await start(other, api);
  const resume = other.getByRole('button', { name: /^Resume \(about 6 requests/ });
  await expect(resultsOf(other)).toContainText('going on in another tab');
  await expect(resume).toBeHidden();

  await page.getByRole('button', { name: 'Cancel run' }).click();
  await resume.click();
  await expect.poll(() => api.sent().length).toBe(2);
});

test('a bad key stops the run at once', async ({ page, serveApi }) => {
  const api = await serveApi(() => apiError(401));
  await start(page, api);
  await runCases(page, 1);
  await expect(evalsOf(page).getByRole('alert')).toContainText('The API key was not accepted');
  expect(api.sent()).toHaveLength(1);
});

// trial.test.ts counts 500 in the same way.
test('100 cases among 429s, 529s and cut streams count once each, and the page stays usable', async ({
  page,
  serveApi,
}) => {
  const atOnce = { 'retry-after-ms': '20' };
  const faults = [
    apiError(429, 'Slow down', atOnce),
    apiError(529, 'Busy', atOnce),
    { content: TRACKED, fault: 'cut' },
  ];
  const tried = new Set();
  const finish = {};
  const until = new Promise((resolve) => Object.assign(finish, { resolve }));
  const api = await serveApi(({ messages: [{ content }] }) => {
    const number = Number(content.split(' ')[1]);
    const fault = !tried.has(number) && faults[number % 20];
    tried.add(number);
    if (number === 99) return { content: TRACKED, until };
    return fault || (number % 10 === 5 ? [text('No.')] : TRACKED);
  });
  await start(page, api);
  await page.getByLabel('Select every case shown').check();
  await choose(page, 'Actions for the cases', 'Delete the selected cases');
  await importCases(page, trackingCases(100));
  await page.getByRole('button', { name: 'Run 100 cases' }).click();

  await caseRow(page, 'Parcel 5').click();
  await expect(caseOf(page)).toContainText('Expected track_parcel, got no call.');
  await page.getByLabel('Filter cases').pressSequentially('Parcel 99');
  await expect(page.getByRole('list', { name: 'Cases' }).getByRole('listitem')).toHaveCount(1);
  await expect(page.getByRole('button', { name: 'Cancel run' })).toBeVisible();
  finish.resolve();

  await expect(page.getByRole('button', { name: 'Cancel run' })).toBeHidden({ timeout: 120_000 });
  await page.reload();
  const { summary, results } = await exportedResults(page);
  expect(summary).toEqual({ passed: 90, failed: 10, errored: 0 });
  expect(new Set(results.map(({ prompt }) => prompt)).size).toBe(100);
  expect(api.sent()).toHaveLength(115);
});

test('a Dry run is labelled, and is never compared with a real run', async ({ page, serveApi }) => {
  await start(page);
  await runCases(page, 1);
  await expect(resultsOf(page)).toContainText('not Claude');
  expect(await exportedResults(page)).toMatchObject({ dry_run: true, summary: { errored: 0 } });
  expect(await downloaded(page, () => choose(page, 'Actions for this run', 'Export results as CSV'))).toContain(
    ',true,',
  );

  await connectTo(page, (await serveApi(answerExample)).url);
  await runCases(page, 2);
  await page.getByRole('radio', { name: 'Compare runs' }).check();
  await expect(evalsOf(page)).toContainText('A Dry run is never compared with a real one.');
});

test('an error in a tool stops a run before anything is sent', async ({ page, serveApi }) => {
  const api = await serveApi(answerExample);
  await openConnected(page, api.url);
  await page.getByLabel('Name', { exact: true }).fill('track parcel');
  await openEvals(page);
  await page.getByRole('button', { name: 'Run 4 cases' }).click();
  await expect(evalsOf(page).getByRole('alert')).toContainText('The API would reject these requests');
  expect(api.sent()).toEqual([]);
  await page.getByRole('button', { name: 'Run anyway' }).click();
  await expect(resultsOf(page)).toContainText('over 4 cases');
});

test('a file of cases that is dropped on the page goes to Evals', async ({ page }) => {
  await page.goto('/');
  await expect(field(page, 'Name')).toBeVisible();
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], 'cases.json'));
    return transfer;
  }, trackingCases(2));
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(caseRow(page, 'Parcel 1')).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
});

import { parcelTool } from '../src/testing/evals';
import { text } from '../src/testing/fake-api';
import { expect, expectAccessible } from './support/app';
import { choose } from './support/editor';
import { answerExample, caseRow, importCases, openEvals, runCases, test } from './support/evals';
import { connectTo, openConnected } from './support/playground';
import { importAsWorkspace } from './support/tools';

test.use({ formOnly: true });

const json = (value) => [text(JSON.stringify(value))];
const dialogOf = (page) => page.getByRole('dialog');
const toolsOf = (page) => page.getByRole('region', { name: 'Tools' });

test('a drafted tool is added only when the API would take it and the user says so', async ({ page, serveApi }) => {
  const api = await serveApi();
  const open = async () => {
    await page.getByRole('button', { name: 'New tool' }).click();
    await page.getByRole('menuitem', { name: 'Draft with Claude' }).click();
  };
  await page.goto('/');
  await open();
  await expect(dialogOf(page)).toContainText('This needs Claude itself');
  await dialogOf(page).getByRole('button', { name: 'Connect to Claude' }).click();
  await expect(dialogOf(page)).toHaveAccessibleName('Connection');
  await page.keyboard.press('Escape');
  await expect(dialogOf(page)).toHaveAccessibleName('Draft a tool with Claude');
  await page.keyboard.press('Escape');
  await connectTo(page, api.url);
  await open();

  const draft = {
    name: 'cancel_pickup',
    description: 'Cancels a <b>pickup</b>.',
    input_schema_json: '{"type":"object"}',
  };
  api.enqueue(json({ ...draft, name: 'cancel pickup' }), json(draft));
  await dialogOf(page).getByRole('textbox').fill('def cancel_pickup(): ...');
  await page.getByRole('button', { name: 'Draft it' }).click();
  await expect(dialogOf(page).getByRole('alert')).toContainText('Nothing was changed. The API would reject');
  await page.getByRole('button', { name: 'Draft it' }).click();
  await expect(page.getByRole('group', { name: 'Drafted tool' })).toContainText('<b>pickup</b>');
  await expectAccessible(page);
  await expect(toolsOf(page)).not.toContainText('cancel');

  await page.getByRole('button', { name: 'Add this tool' }).click();
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('cancel_pickup');
});

test('suggested cases are chosen one by one, and marked as model-written', async ({ page, serveApi }) => {
  const cases = [
    { kind: 'near-miss', prompt: 'Where are my parcels?', calls: [{ tool: 'find_parcels', input_json: '{}' }] },
    { kind: 'no-call', prompt: 'Do you sell boxes?', calls: [] },
    { kind: 'direct', prompt: 'Refund me', calls: [{ tool: 'refund', input_json: '{}' }] },
  ];
  await openConnected(page, (await serveApi(() => json({ cases }))).url);
  await openEvals(page);
  await page.getByRole('button', { name: 'Suggest cases' }).click();
  await page.getByRole('button', { name: 'Suggest', exact: true }).click();
  await expect(dialogOf(page)).toContainText('1 suggestion was dropped');
  await expectAccessible(page);
  await dialogOf(page).getByLabel('Do you sell boxes?').uncheck();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Reopen' }).click();
  await page.getByRole('button', { name: 'Add 1 case' }).click();
  await expect(caseRow(page, 'Where are my parcels?')).toContainText('Model-written');
  await expect(caseRow(page, 'Do you sell boxes?')).toBeHidden();
});

test('a proposal is shown as a diff, changes nothing until it is applied, and is tested', async ({
  page,
  serveApi,
}) => {
  const proposal = { description: 'Reads the price list for one parcel.', parameters: [], explanation: 'Shorter.' };
  const api = await serveApi((body) => (body.output_config ? json(proposal) : answerExample(body)));
  await openConnected(page, api.url);
  await openEvals(page);
  await runCases(page, 1);
  await caseRow(page, 'express shipping').click();
  await page.getByRole('button', { name: 'Edit quote_shipping' }).click();
  await page.getByRole('button', { name: 'Improve with Claude' }).click();

  api.enqueue({ content: [], stop_reason: 'refusal' });
  await expect(dialogOf(page)).toContainText(/1 request, estimated at \$/);
  await page.getByRole('button', { name: 'Propose descriptions' }).click();
  await expect(dialogOf(page).getByRole('alert')).toContainText('Nothing was changed. Claude declined');
  await page.getByRole('button', { name: 'Propose descriptions' }).click();
  await expect(page.getByRole('group', { name: 'Proposed changes' })).toContainText(proposal.description);

  const description = page.getByLabel('Description', { exact: true });
  await expect(description).toHaveValue(/^Calculates the price/);
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Reopen' }).click();
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(description).toHaveValue(proposal.description);

  await page.getByRole('button', { name: 'Test what was taken' }).click();
  await expect(page.getByRole('group', { name: 'Cases that Claude was shown' })).toContainText('1 fixed, 0 broken');
  await expect(page.getByRole('group', { name: 'Cases that Claude was not shown' })).toContainText(/0 fixed.*3 cases/);
  await expectAccessible(page);
});

test('many proposals outlive a reload, are reviewed by keyboard, and are one undo step', async ({ page, serveApi }) => {
  const api = await serveApi(({ messages }) => {
    const { name } = JSON.parse(messages[0].content).tool;
    return json({ description: `All about ${name}.`, parameters: [], explanation: '' });
  });
  await openConnected(page, api.url);
  await choose(page, 'List actions', 'Improve all with Claude');
  await expect(dialogOf(page)).toContainText(/4 requests, estimated at \$/);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Propose for 4 tools' }).click();
  await expect(dialogOf(page)).toContainText('4 to review');

  await page.reload();
  await choose(page, 'List actions', 'Improve all with Claude');
  await expect(page.getByRole('button', { name: 'Take', exact: true })).toBeFocused();
  for (const key of 'tltl') await page.keyboard.press(key);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Apply 2 taken' }).click();
  await expect(dialogOf(page)).toContainText('Applied to track_parcel and quote_shipping.');
  await page.getByRole('button', { name: 'Done' }).click();
  const description = page.getByLabel('Description', { exact: true });
  await expect(description).toHaveValue('All about track_parcel.');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(description).toHaveValue(/^Looks up/);
  expect(api.sent()).toHaveLength(4);
});

test('a miss leads to the search that did not find the tool, and a slow pattern is cut off', async ({
  page,
  serveApi,
}) => {
  const search = {
    type: 'server_tool_use',
    id: 'srvtoolu_1',
    name: 'tool_search_tool_bm25',
    input: { query: 'locate' },
  };
  const nothing = { type: 'tool_search_tool_search_result', tool_references: [] };
  const result = { type: 'tool_search_tool_result', tool_use_id: search.id, content: nothing };
  await openConnected(page, (await serveApi(() => [search, result, text('I have no such tool.')])).url);
  const track = { ...parcelTool('track', `Tracks ${'a'.repeat(60)}!`), defer_loading: true };
  await importAsWorkspace(page, JSON.stringify([track, { type: 'tool_search_tool_bm25_20251119', name: search.name }]));
  await openEvals(page);
  await importCases(page, '- { prompt: Where is it, expect: [{ tool: track }] }');
  await runCases(page, 1);
  await caseRow(page, 'Where is it').click();
  await page.getByRole('button', { name: 'Try the search for track' }).click();

  const field = dialogOf(page).getByRole('textbox');
  await expect(field).toHaveValue('locate');
  await expect(dialogOf(page)).toContainText(/Approximation.*track does not match/);
  await page.getByRole('radio', { name: 'Regex' }).check();
  await field.fill('(a+)+$');
  await expect(dialogOf(page).getByRole('alert')).toContainText('took too long');
  await field.fill('^TRA');
  await expect(dialogOf(page)).toContainText('track is brought up');
  await expectAccessible(page);
});

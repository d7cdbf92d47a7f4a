import { LLMock } from '@copilotkit/aimock';
import { text, toolUse } from '../src/testing/fake-api';
import { expect, expectAccessible } from './support/app';
import { chooseModel, DUMMY_KEY, openConnected, playgroundOf, sendPrompt, test } from './support/playground';

const button = (page, name) => playgroundOf(page).getByRole('button', { name, exact: true });
const call = (page, name) => playgroundOf(page).getByRole('group', { name: `tool_use ${name}` });
const track = (id = 'PX-8841') => toolUse('track_parcel', { parcel_id: id });

test('a first visit reaches a labelled tool call in one click, with no key', async ({ page }) => {
  await page.goto('/');
  await expect(button(page, 'Where is parcel PX-8841?')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Where is parcel PX-8841?').click();
  await expect(call(page, 'track_parcel')).toContainText('"parcel_id": "PX-8841"');
  await expect(call(page, 'track_parcel').getByText('valid', { exact: true })).toBeVisible();
  await expect(playgroundOf(page).getByText('Dry run, not Claude')).toBeVisible();
  await expectAccessible(page);
});

test('an independent server answers a call and its result', async ({ page }) => {
  const server = new LLMock({ port: 0 });
  server.onToolResult('toolu_mock', { content: 'It is in Porto.' });
  server.onMessage('PX-1234', {
    toolCalls: [{ id: 'toolu_mock', name: 'track_parcel', arguments: '{"parcel_id":"PX-1234"}' }],
  });
  await server.start();
  try {
    await openConnected(page, server.url);
    await sendPrompt(page, 'Where is PX-1234?');
    await expect(call(page, 'track_parcel').getByText('valid', { exact: true })).toBeVisible();
    await page.getByLabel('Result of track_parcel').fill('Porto');
    await button(page, 'Send result').click();
    await expect(playgroundOf(page).getByText('It is in Porto.')).toBeVisible();
  } finally {
    await server.stop();
  }
});

test.describe('with a key', () => {
  test.use({ formOnly: true });
  test.beforeEach(({ page, api }) => openConnected(page, api.url));

  test('each of the four choices reaches the server', async ({ page, api }) => {
    const panel = playgroundOf(page);
    await chooseModel(page, 'claude-haiku-5-5');
    await panel.getByLabel('One call at a time').check();
    for (const [index, choice] of ['auto', 'any', 'tool', 'none'].entries()) {
      await panel.getByRole('radio', { name: choice }).check();
      if (choice === 'tool') await panel.getByLabel('Tool to force').selectOption('find_parcels');
      api.enqueue([text(`Reply ${index}`)]);
      await sendPrompt(page, `Prompt ${index}`);
      await expect(panel.getByText(`Reply ${index}`)).toBeVisible();
    }

    expect(api.sent().map((body) => body.tool_choice)).toEqual([
      { type: 'auto', disable_parallel_tool_use: true },
      { type: 'any', disable_parallel_tool_use: true },
      { type: 'tool', name: 'find_parcels', disable_parallel_tool_use: true },
      { type: 'none' },
    ]);
    const [first] = api.sent();
    expect(first).toMatchObject({ model: 'claude-haiku-5-5', stream: true, system: expect.stringContaining('parcel') });
    expect(first.tools.map(({ name }) => name)).toEqual([
      'track_parcel',
      'book_pickup',
      'quote_shipping',
      'find_parcels',
    ]);
    await expect(panel.getByText('does not follow tool_choice')).toHaveCount(2);
  });

  test('a model that refuses forced choice says so first, with two ways out', async ({ page, api }) => {
    await playgroundOf(page).getByRole('radio', { name: 'any' }).check();
    await expect(playgroundOf(page).getByText('claude-sonnet-5-6 refuses a forced tool_choice.')).toBeVisible();
    await button(page, 'Use auto with an instruction').click();
    await sendPrompt(page, 'Hello');
    await expect
      .poll(api.sent)
      .toMatchObject([
        { tool_choice: { type: 'auto' }, messages: [{ content: 'Hello\n\nRespond by calling one of the tools.' }] },
      ]);
    await expect(playgroundOf(page).getByText('after each prompt')).toBeVisible();

    await playgroundOf(page).getByRole('radio', { name: 'auto' }).check();
    await playgroundOf(page).getByRole('radio', { name: 'any' }).check();
    await button(page, 'Use claude-haiku-5-5').click();
    await expect(page.getByRole('button', { name: 'Model: claude-haiku-5-5' })).toBeVisible();
  });

  test('three turns, with parallel calls answered together, survive a reload', async ({ page, api }) => {
    const panel = playgroundOf(page);
    const thinking = { type: 'thinking', thinking: 'Two things to do.', signature: 'signed' };
    const first = [
      thinking,
      text('On it.'),
      track(),
      toolUse('quote_shipping', { weight_kg: 45, destination: 'Oslo' }),
    ];
    const second = [toolUse('quote_shipping', { weight_kg: 4.5, destination: 'Oslo' })];
    const usage = {
      input_tokens: 1200,
      output_tokens: 50,
      cache_read_input_tokens: 3000,
      cache_creation_input_tokens: 400,
    };
    api.enqueue(first, second, { content: [text('It costs **12 euros**.')], usage });

    await sendPrompt(page, 'Track PX-8841 and quote 4.5 kg to Oslo');
    await expect(call(page, 'quote_shipping').locator('mark')).toHaveText(/"weight_kg": 45,.*30/);
    await page.getByLabel('Result of track_parcel').fill('In Porto');
    await page.getByLabel('Result of quote_shipping').fill('Too heavy');
    await call(page, 'quote_shipping').getByLabel('Is an error').check();
    await expectAccessible(page);
    await button(page, 'Send 2 results together').click();
    await panel.getByRole('group', { name: 'Turn 2' }).getByLabel('Result of quote_shipping').fill('12 EUR');
    await page.keyboard.press('ControlOrMeta+Enter');

    const last = panel.getByRole('group', { name: 'Turn 3' });
    await expect(last.locator('strong')).toHaveText('12 euros');
    await expect(last).toContainText(/end_turn.*1,200 in \/ 50 out.*3,000 read \/ 400 written.*\$0\.0042.*first token/);
    expect(api.sent()[2].messages.slice(1)).toEqual([
      { role: 'assistant', content: first },
      {
        role: 'user',
        content: [
          { type: 'tool_result', tool_use_id: first[2].id, content: 'In Porto' },
          { type: 'tool_result', tool_use_id: first[3].id, content: 'Too heavy', is_error: true },
        ],
      },
      { role: 'assistant', content: second },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: second[0].id, content: '12 EUR' }] },
    ]);

    await last.getByRole('button', { name: 'Raw' }).click();
    const raw = page.getByRole('dialog', { name: 'Turn 3, raw' });
    expect(JSON.parse(await raw.getByRole('group', { name: 'Request' }).innerText())).toEqual(api.sent()[2]);
    await raw.getByRole('radio', { name: 'Response' }).check();
    expect(JSON.parse(await raw.getByRole('group', { name: 'Response' }).innerText())).toMatchObject({ usage });
    await expect(raw).not.toContainText(DUMMY_KEY);
    await expectAccessible(page);

    await page.reload();
    await expect(last).toContainText('12 euros');
    await expect(panel.getByRole('textbox', { name: 'Prompt' })).toBeEmpty();
  });

  test('a run goes on by itself on a saved mock result, up to its limit', async ({ page, api }) => {
    api.enqueue(...Array.from({ length: 6 }, () => [track()]));
    await sendPrompt(page, 'Where is it?');
    await page.getByLabel('Result of track_parcel').fill('In Porto');
    await button(page, 'Save as mock').click();
    await playgroundOf(page).getByLabel('Run on mocks').check();
    await sendPrompt(page, 'Where is it now?');

    await expect(playgroundOf(page).getByRole('group', { name: 'Turn 5' })).toBeVisible();
    await expect(playgroundOf(page).getByText('A run takes up to 5 turns by itself')).toBeVisible();
    expect(api.sent()).toHaveLength(6);
    expect(api.sent()[5].messages.at(-1).content).toMatchObject([{ content: 'In Porto' }]);
    expect(JSON.stringify(api.sent()[5].tools)).not.toContain('Porto');
  });

  test('every kind of block shows, and markup in one stays text', async ({ page, api }) => {
    const panel = playgroundOf(page);
    const source = { url: 'https://ferries.test/times', title: 'Ferry times' };
    const found = { tool_references: [{ type: 'tool_reference', tool_name: 'book_pickup' }] };
    api.enqueue([
      { type: 'redacted_thinking', data: 'opaque' },
      { type: 'server_tool_use', id: 'srvtoolu_1', name: 'web_search', input: { query: 'ferries' } },
      { type: 'web_search_tool_result', tool_use_id: 'srvtoolu_1', content: [source] },
      { type: 'tool_search_tool_result', tool_use_id: 'srvtoolu_2', content: found },
      { type: 'bash_code_execution_tool_result', content: { stdout: 'forty-two', stderr: '', return_code: 0 } },
      { type: 'web_fetch_tool_result', content: { error_code: 'url_not_accessible' } },
      { ...text('At nine.'), citations: [{ ...source, cited_text: 'First sailing 09:00' }] },
      text(' Mind the gap.\n\n'),
      text(
        '# Title\n\n<img src=x onerror=alert(1)> ![map](https://maps.test/a.png) [go](javascript:alert(1))\n\n- [x] done',
      ),
      { type: 'hologram', colour: 'teal' },
    ]);
    await sendPrompt(page, '<b>Ferries?</b>');

    await expect(panel.getByRole('group', { name: 'Conversation' })).toContainText(
      /<b>Ferries.*encrypted.*"query": "ferries".*1 page.*Found 1 tool: book_pickup.*forty-two.*url_not_accessible.*At nine\. \[1\] Mind the gap.*First sailing.*<img src=x.*\[image: map\].*"colour": "teal"/s,
    );
    await expect(panel.getByRole('link', { name: 'Ferry times' })).toHaveAttribute('href', source.url);
    await expect(panel.locator('img, b, a:not([href^="https:"])')).toHaveCount(0);
    await expectAccessible(page);
  });

  test('input shows as it streams, and Stop cancels the request and keeps it', async ({ page, api }) => {
    api.enqueue({ content: [{ ...track(), inputText: '{"parcel_id": "PX-88' }], fault: 'stall' });
    await sendPrompt(page, 'Where is it?');
    await expect(call(page, 'track_parcel')).toContainText(/writing.*"PX-88/);
    await button(page, 'Stop').click();
    await expect(call(page, 'track_parcel')).toContainText(/cut off.*"PX-88/);
    await expect.poll(() => api.requests.at(-1).aborted).toBe(true);
  });

  test('input that max_tokens cut off is never valid, and more room is one click', async ({ page, api }) => {
    api.enqueue({ content: [track()], stop_reason: 'max_tokens' });
    await sendPrompt(page, 'Where is it?');
    await expect(call(page, 'track_parcel').getByText('cut off', { exact: true })).toBeVisible();
    await expect(call(page, 'track_parcel')).not.toContainText('valid');
    await button(page, 'Try with max_tokens 8,192').click();
    await expect.poll(() => api.sent()[1]).toMatchObject({ max_tokens: 8192, messages: [{ role: 'user' }] });
  });

  test('a paused turn resumes, and a failed strict turn stays out of the history', async ({ page, api }) => {
    const paused = [text('Searching.')];
    api.enqueue(
      { content: paused, stop_reason: 'pause_turn' },
      { content: [track()], stop_reason: 'schema_enforcement_failed' },
    );
    await sendPrompt(page, 'Where is it?');
    await expect(playgroundOf(page).getByText('left out of the history')).toBeVisible();
    await button(page, 'Try again').click();
    await expect(playgroundOf(page).getByText('Done.')).toBeVisible();
    expect(api.sent()[2].messages.slice(1)).toEqual([{ role: 'assistant', content: paused }]);
  });

  test('after an edit, the new answer shows beside the old', async ({ page, api }) => {
    api.enqueue([text('Old answer')], [track()]);
    await sendPrompt(page, 'Where is it?');
    await expect(playgroundOf(page).getByText('Old answer')).toBeVisible();
    await page.getByLabel('Description', { exact: true }).first().fill('Finds any parcel at once.');
    await expect(playgroundOf(page).getByText('Tools changed since this run')).toBeVisible();
    await button(page, 'Run again').click();

    const dialog = page.getByRole('dialog', { name: 'Side by side' });
    await expect(dialog.getByRole('region', { name: 'Before' })).toContainText('Old answer');
    await expect(dialog.getByRole('region', { name: 'After' })).toContainText('PX-8841');
    await expect(dialog.getByRole('group', { name: 'What differs' })).toContainText('Finds any parcel at once.');
    expect(api.sent()[1].tools[0].description).toBe('Finds any parcel at once.');
    await expectAccessible(page);
  });

  test('two models or two choices are compared on the same prompt', async ({ page, api }) => {
    await sendPrompt(page, 'Where is it?');
    for (const variant of ['claude-haiku-5-5', 'tool_choice none']) {
      await button(page, 'Compare with…').click();
      await page.getByRole('menuitem', { name: variant, exact: true }).click();
      await expect(page.getByRole('region', { name: 'After' })).toContainText(new RegExp(`${variant}.*end_turn`));
      await page.keyboard.press('Escape');
    }
    const [base, ...variants] = api.sent();
    expect(variants).toEqual([
      { ...base, model: 'claude-haiku-5-5' },
      { ...base, tool_choice: { type: 'none' } },
    ]);
  });

  test('a preflight error stops the send, links to its place, and can be overruled', async ({ page, api }) => {
    const name = page.getByLabel('Name', { exact: true }).first();
    await name.fill('track parcel');
    await sendPrompt(page, 'Where is it?');
    const notice = playgroundOf(page).getByRole('alert');
    await notice.getByRole('button', { name: 'track parcel › name' }).click();
    await expect(name).toBeFocused();
    expect(api.sent()).toEqual([]);
    await notice.getByRole('button', { name: 'Send anyway' }).click();
    await expect.poll(() => api.sent()[0]?.tools[0].name).toBe('track parcel');
  });

  test('settings offer only what the model takes, and drop the rest on a change', async ({ page, api }) => {
    const dialog = page.getByRole('dialog', { name: 'Request settings' });
    await button(page, 'Request settings').click();
    await expect(dialog.getByLabel('Thinking').getByRole('option')).toHaveText(['Default (on)', 'adaptive']);
    await dialog.getByLabel('Thinking').selectOption('adaptive');
    await dialog.getByLabel('Effort').selectOption('max');
    await dialog.getByLabel('max_tokens').fill('900');
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await sendPrompt(page, 'One');
    await expect
      .poll(api.sent)
      .toMatchObject([{ max_tokens: 900, thinking: { type: 'adaptive' }, output_config: { effort: 'max' } }]);

    await page.getByRole('button', { name: /^Model:/ }).click();
    await page.getByRole('menuitem', { name: 'Type a model id…' }).click();
    await page.getByLabel('Model id', { exact: true }).fill('claude-haiku-4-5');
    await page.keyboard.press('Enter');
    await sendPrompt(page, 'Two');
    await expect.poll(() => api.sent()[1]?.model).toBe('claude-haiku-4-5');
    expect(api.sent()[1]).not.toHaveProperty('thinking');
    expect(api.sent()[1]).not.toHaveProperty('output_config');
  });

  test('any turn becomes a test, whose call can be corrected', async ({ page, api }) => {
    api.enqueue([track('PX-1000')], [track('PX-2000')]);
    await sendPrompt(page, 'Any news of PX-1000?');
    await page.getByLabel('Result of track_parcel').fill('It was replaced by PX-1001.');
    await button(page, 'Send result').click();
    await button(page, 'Make this a test').nth(1).click();
    const made = page.getByRole('region', { name: 'Case', exact: true });
    await made.getByLabel('parcel_id', { exact: true }).fill('PX-1001');
    await made.getByText('Earlier turns: 3 messages').click();
    await expect(made).toContainText('It was replaced by PX-1001.');
    await expect(page.getByRole('list', { name: 'Cases' })).toContainText(/PX-1000\? \(turn 2\)track_parcel.*PX-1001/);
  });
});

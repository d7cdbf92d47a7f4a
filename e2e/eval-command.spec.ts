import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { text as readText } from 'node:stream/consumers';
import { writeWorkspaceFile } from '../src/core/workspace/file';
import { newWorkspace } from '../src/core/workspace/workspace';
import { answerTickets, caseOf, entryOf, parcelTool, TICKET_CASES, TICKET_TOOLS } from '../src/testing/evals';
import { apiError, startFakeApi, text, toolUse } from '../src/testing/fake-api';
import { cleanEnvironment, expect, toolwright } from './support/app';
import { COMMAND } from './support/command';
import { DUMMY_KEY, test } from './support/playground';

const TOOLS = [parcelTool('track'), parcelTool('find')];
const CASES = `
- prompt: Where is parcel PX-8841?
  expect: [{ tool: track, input: { id: PX-8841 } }]
- prompt: What are your opening hours?
  expect: []
`;
const TRACKED = [toolUse('track', { id: 'PX-8841' })];
const NO_CALL = [text('Nine to five.')];

async function fileWith(name, content) {
  const path = test.info().outputPath(name);
  await writeFile(path, content);
  return path;
}

const envFor = (api) => ({ ANTHROPIC_API_KEY: DUMMY_KEY, ANTHROPIC_BASE_URL: api.url });

async function evaluate(api, flags = [], { tools = TOOLS, cases = CASES } = {}) {
  const files = [await fileWith('tools.json', JSON.stringify(tools)), await fileWith('cases.yaml', cases)];
  return toolwright(['eval', ...files, '--concurrency', '1', ...flags], { env: envFor(api) });
}

test('exits 0 when every case passes, and says nothing on a piped standard error', async ({ api }) => {
  api.enqueue(TRACKED, NO_CALL);
  const { code, stdout, stderr } = await evaluate(api);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toContain('claude-sonnet-5-6: 2 passed, 0 failed\nPass rate 100% (95% interval 34% to 100%');
  expect(api.sent()[0]).toMatchObject({ tools: TOOLS, messages: [{ content: 'Where is parcel PX-8841?' }] });
  expect(api.requests[0].headers.authorization).toBe(`Bearer ${DUMMY_KEY}`);
});

test('says what the import dropped', async ({ api }) => {
  api.enqueue(TRACKED, NO_CALL);
  const { code, stderr } = await evaluate(api, [], { tools: { tools: TOOLS, stop_sequences: ['END'] } });
  expect([code, stderr]).toEqual([0, expect.stringMatching(/^note: .*stop_sequences/)]);
});

test('exits 1 below the rate, and 0 at it', async ({ api }) => {
  for (const [flags, code] of [
    [[], 1],
    [['--min-pass', '0.51'], 1],
    [['--min-pass', '50%'], 0],
  ]) {
    api.enqueue([toolUse('find', { id: 'PX-8841' })], NO_CALL);
    expect(await evaluate(api, flags)).toMatchObject({
      code,
      stdout: expect.stringContaining('Wrong tool. Expected track, got find.'),
    });
  }
});

test('JSON has every try of every model, in order', async ({ api }) => {
  api.enqueue(TRACKED, [toolUse('track', { id: 'PX-1' })], NO_CALL, NO_CALL, NO_CALL, TRACKED, NO_CALL, NO_CALL);
  const { code, stdout } = await evaluate(api, ['--format', 'json', '--repeat', '2', '--model', 'a', '--model', 'b']);
  const { summary, models, results } = JSON.parse(stdout);
  expect([code, summary]).toEqual([1, { passed: 6, failed: 2, errored: 0 }]);
  expect(models[0]).toMatchObject({ model: 'a', pass_rate: 0.75, flaky_cases: [1] });
  expect(results.map(({ model, case: number, repeat }) => `${model}${number}${repeat}`).join(' ')).toBe(
    'a11 a12 a21 a22 b11 b12 b21 b22',
  );
  expect(results[4].differences).toEqual([{ tool: 'track', pointer: '/id', expected: 'PX-8841', actual: 'PX-1' }]);
});

test('exits 2 when a case could not run, whatever the rate', async ({ api }) => {
  api.enqueue(TRACKED, apiError(400));
  const { code, stdout } = await evaluate(api, ['--format', 'json', '--min-pass', '0']);
  expect([code, JSON.parse(stdout).summary]).toEqual([2, { passed: 1, failed: 0, errored: 1 }]);
});

test('a bad key stops it after one request, and is not printed', async ({ api }) => {
  api.enqueue(apiError(401, `Invalid key ${DUMMY_KEY}`));
  const { code, stdout, stderr } = await evaluate(api, ['--format', 'json', '--repeat', '10']);
  expect([code, api.sent().length, JSON.parse(stdout).summary.errored]).toEqual([2, 1, 20]);
  expect(stderr).toContain('The API key was not accepted');
  expect(stdout + stderr).not.toContain(DUMMY_KEY);
});

test('tools that the API would reject are sent only on request', async ({ api }) => {
  const tools = [...TOOLS, parcelTool('not a name')];
  expect(await evaluate(api, [], { tools })).toMatchObject({ code: 2, stderr: expect.stringContaining('not a name') });
  expect(api.sent()).toEqual([]);
  api.enqueue(TRACKED, NO_CALL);
  expect((await evaluate(api, ['--no-preflight'], { tools })).code).toBe(0);
});

test('a workspace file carries its cases and settings', async ({ api }) => {
  const blank = newWorkspace('Parcels');
  const workspace = {
    ...blank,
    tools: [entryOf(TOOLS[0]), { ...entryOf(TOOLS[1]), enabled: false }],
    settings: { ...blank.settings, model: 'claude-haiku-5-5', system: 'Be brief.' },
    cases: [caseOf('Where is it?', 'track')],
  };
  api.enqueue(TRACKED);
  const { code } = await toolwright(['eval', '-'], { env: envFor(api), input: writeWorkspaceFile(workspace) });
  expect(code).toBe(0);
  expect(api.sent()).toMatchObject([{ model: 'claude-haiku-5-5', system: 'Be brief.', tools: [TOOLS[0]] }]);
});

test('markup and escapes stay text, in JUnit and on the terminal', async ({ api, page }) => {
  const cases = JSON.stringify([
    { prompt: '<b>"A" & \u001b[31mB\ud800', expect: [] },
    { prompt: 'Fine', expect: [] },
    { prompt: '', expect: [] },
  ]);
  api.enqueue([toolUse(']]>\u001b[2J')], NO_CALL, [toolUse(']]>\u001b[2J')], NO_CALL);
  expect((await evaluate(api, [], { cases })).stdout).not.toContain('\u001b');

  const { stdout } = await evaluate(api, ['--format', 'junit'], { cases });
  const parsed = await page.evaluate((xml) => {
    const { documentElement: root } = new DOMParser().parseFromString(xml, 'application/xml');
    const tests = [...root.querySelectorAll('testcase')];
    return {
      totals: ['tests', 'failures', 'errors'].map((name) => root.getAttribute(name)),
      tests: tests.map((one) => [one.getAttribute('name'), one.firstElementChild?.tagName ?? 'pass']),
      isWellFormed: !root.querySelector('parsererror'),
    };
  }, stdout);
  expect(parsed).toEqual({
    totals: ['3', '1', '1'],
    tests: [
      ['1. <b>"A" & \uFFFD[31mB\uFFFD', 'failure'],
      ['2. Fine', 'pass'],
      ['3. ', 'error'],
    ],
    isWellFormed: true,
  });
});

test('input that makes no run exits 2 and names the cause', async ({ api }) => {
  const tools = await fileWith('alone.json', JSON.stringify(TOOLS));
  const refusals = [
    [await evaluate(api, [], { cases: '- prompt: Hi\n  expected: []' }), /cases\.yaml:2:\d+: .*no field "expected"/],
    [await evaluate(api, [], { cases: '[]' }), /has no cases/],
    [await evaluate(api, ['--min-pass', '90']), /rate from 0 to 1/],
    [await evaluate(api, ['--repeat', '0']), /whole number/],
    [await toolwright(['eval', tools], { env: envFor(api) }), /Name a file of cases/],
    [
      await toolwright(['eval', tools, '-'], { input: CASES, env: { ANTHROPIC_BASE_URL: api.url } }),
      /ANTHROPIC_API_KEY/,
    ],
  ];
  for (const [result, message] of refusals) {
    expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  }
  expect(api.sent()).toEqual([]);
});

test('--base reports what was fixed and broken, and exits 1 only for a fall beyond chance', async () => {
  const api = await startFakeApi({ respond: answerTickets });
  const clear = TICKET_TOOLS.with(2, { ...TICKET_TOOLS[2], description: 'Set status to resolved.' });
  const compare = async (tools, older, count, format) =>
    evaluate(api, ['--base', await fileWith('base.json', JSON.stringify(older)), '--format', format], {
      tools,
      cases: TICKET_CASES.replace('closes the', 'closes | @you <b>').repeat(count),
    });
  const [better, fewWorse, worse] = [
    await compare(clear, TICKET_TOOLS, 6, 'json'),
    await compare(TICKET_TOOLS, clear, 2, 'text'),
    await compare(TICKET_TOOLS, clear, 6, 'markdown'),
  ];
  await api.close();
  expect([better.code, fewWorse.code, worse.code]).toEqual([0, 0, 1]);
  expect(JSON.parse(better.stdout)).toMatchObject({
    summary: { passed: 6 },
    comparisons: [{ verdict: 'better', fixed: [1, 2, 3, 4, 5, 6], broken: [], after: { per_try: { turns: 3 } } }],
  });
  expect(fewWorse.stdout).toContain('0 fixed, 2 broken\nThis could be chance.');
  expect(worse.stdout).toContain('| 1. `closes \\| @you <b> printer ticket` | Wrong arguments at step 2 |');
});

test('a value that its schema forbids is flagged, and text that YAML cut is not sent', async ({ api }) => {
  const cut = await evaluate(api, [], { cases: '- prompt: Where is order #8841?\n  expect: []' });
  const cutTools = await fileWith(
    'cut.yaml',
    '- name: a\n  description: Finds order #1\n  input_schema: { type: object }',
  );
  const { code } = await toolwright(['eval', cutTools, '-'], { env: envFor(api), input: CASES });
  expect([cut.code, code, api.sent()]).toEqual([2, 2, []]);
  const { stderr } = await evaluate(api, [], { cases: 'prompt;tool;input\nHi;track;{id: 7}' });
  expect(stderr).toMatch(/^warning: Case 1: It expects 7, which the schema of track forbids/);
});

test('SIGTERM still reports what was paid for', async ({ api }) => {
  api.enqueue(TRACKED, { content: NO_CALL, fault: 'stall' });
  const files = [await fileWith('tools.json', JSON.stringify(TOOLS)), await fileWith('cases.yaml', CASES)];
  const child = spawn(process.execPath, [COMMAND, 'eval', ...files, '--format', 'json'], {
    env: { ...cleanEnvironment(), ...envFor(api) },
  });
  const ended = Promise.all([readText(child.stdout), once(child, 'close')]);
  await expect.poll(() => api.sent().length).toBe(2);
  child.kill('SIGTERM');
  const [stdout, [code]] = await ended;
  expect([code, JSON.parse(stdout).summary]).toEqual([2, { passed: 1, failed: 0, errored: 1 }]);
});

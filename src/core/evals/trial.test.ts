import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { caseOf, engineFor, entryOf, parcelTool, planOf } from '../../testing/evals';
import { apiError, startFakeApi, text, toolUse } from '../../testing/fake-api';
import { validateInput } from '../schema/validate-input';
import { DEFAULT_SETTINGS } from '../workspace/workspace';
import { expectationOf } from './calls';
import { estimateRun } from './cost';
import { tokensOf } from './effort';
import { rejectionsOf } from './rejections';
import { replyText } from './report';
import { openTrials, resultKey, trialsOf } from './run';
import { runTrials } from './trial';

const TRACKED = [toolUse('track', { id: 'PX-1' })];
const AT_ONCE = { 'retry-after-ms': '1' };
const checkInput = async (schema, input) => validateInput(schema, input);
const estimateRunCost = (plan) => estimateRun(plan).cost;
const manyCases = (count) => Array.from({ length: count }, (_, index) => caseOf(`Parcel ${index}`, 'track'));

async function run(plan, respond, { trials = trialsOf(plan), signal = new AbortController().signal } = {}) {
  const api = await startFakeApi({ respond });
  onTestFinished(() => api.close());
  const results = [];
  const stopped = await runTrials(plan, trials, engineFor(api), { signal, onResult: (result) => results.push(result) });
  return { results, stopped, sent: api.sent(), bodies: api.requests.map(({ text }) => text) };
}

describe('one reply', () => {
  const outcomeOf = async (reply, evalCase = caseOf('Where?', 'track')) =>
    (await run(planOf([evalCase]), () => reply)).results[0];

  test.each([
    ['pass', [text('Looking.'), ...TRACKED]],
    ['invalid-input', [toolUse('track', { id: 7 })]],
    ['invalid-input', [{ ...toolUse('track'), inputText: '{"id": PX}' }]],
    ['wrong-tool', [toolUse('made_up')]],
    ['could-not-run', { content: TRACKED, stop_reason: 'max_tokens' }],
    ['could-not-run', { content: TRACKED, stop_reason: 'schema_enforcement_failed' }],
    ['could-not-run', apiError(400)],
  ])('is %s for %j', async (outcome, reply) => {
    expect((await outcomeOf(reply)).outcome).toBe(outcome);
  });

  test('an input that misses its format is invalid', async () => {
    const book = {
      name: 'book',
      input_schema: { type: 'object', properties: { day: { type: 'string', format: 'date' } } },
    };
    const plan = planOf([caseOf('Book it', 'book')], { tools: [entryOf(book)] });
    const resultFor = async (day) => (await run(plan, () => [toolUse('book', { day })])).results[0];
    expect(await resultFor('next Tuesday')).toMatchObject({
      outcome: 'invalid-input',
      reason: 'book: day does not have the format date.',
    });
    expect((await resultFor('2027-03-16')).outcome).toBe('pass');
  });

  test('big integers are sent and compared exactly', async () => {
    const id = 9007199254740993n;
    const tool = {
      name: 'get',
      input_schema: { type: 'object', properties: { id: { type: 'integer', maximum: id } } },
    };
    const plan = planOf([{ ...caseOf('Get it'), expect: [{ tool: 'get', input: { id } }] }], {
      tools: [entryOf(tool)],
    });
    const runWith = (given) => run(plan, () => [{ ...toolUse('get'), inputText: `{"id": ${given}}` }]);
    const [right, wrong] = [await runWith(id), await runWith(id - 1n)];
    expect([right.results[0].outcome, wrong.results[0].outcome]).toEqual(['pass', 'wrong-arguments']);
    expect(right.bodies[0]).toContain(`"maximum":${id}`);
  });

  test('a refusal does not pass for "no call"', async () => {
    const result = await outcomeOf({ content: [], stop_reason: 'refusal' }, caseOf('Hello'));
    expect(result).toMatchObject({ outcome: 'could-not-run', reason: expect.stringMatching(/declined/) });
  });

  test('a case that could prove nothing is not sent', async () => {
    const { results, sent } = await run(planOf([caseOf(' '), caseOf('Cancel it', 'cancel')]), () => TRACKED);
    expect(results.map(({ reason }) => reason)).toEqual([
      expect.stringMatching(/empty/),
      expect.stringMatching(/cancel/),
    ]);
    expect(sent).toEqual([]);
  });

  test('a paused turn is carried on, and repeated searches and tool search count as one choice', async () => {
    const server = (name, query) => ({ type: 'server_tool_use', id: `srvtoolu_${query}`, name, input: { query } });
    const first = [server('tool_search_tool_bm25', 'web'), server('web_search', 'strikes')];
    const tools = [
      { type: 'web_search_20260318', name: 'web_search' },
      { type: 'tool_search_tool_bm25', name: 'tool_search_tool_bm25' },
    ].map((tool) => entryOf(tool));
    const evalCase = { ...caseOf('News?'), expect: [{ tool: 'web_search', input: { query: 'delays' } }] };
    const { results, sent } = await run(planOf([evalCase], { tools }), ({ messages }) =>
      messages.length === 1
        ? { content: first, stop_reason: 'pause_turn' }
        : [server('code_execution', 'filter'), server('web_search', 'delays')],
    );
    expect(results[0]).toMatchObject({ outcome: 'pass', calls: [{ tool: 'web_search' }] });
    expect(sent[1].messages[1]).toEqual({ role: 'assistant', content: first });
  });

  test('a paused turn is carried on in its container', async () => {
    const paused = { content: [text('Working.')], stop_reason: 'pause_turn', container: { id: 'container_1' } };
    const { sent } = await run(planOf(manyCases(1)), ({ messages }) => (messages.length === 1 ? paused : TRACKED));
    expect(sent.map(({ container }) => container)).toEqual([undefined, 'container_1']);
  });

  test('a reply that failed its strict schema is paid for, and not graded', async () => {
    const usage = { input_tokens: 100, output_tokens: 10 };
    const replies = [
      { content: [text('First.'), ...TRACKED], stop_reason: 'schema_enforcement_failed', usage },
      { content: [text('Second.'), ...TRACKED], usage },
    ];
    const [result] = (await run(planOf(manyCases(1)), () => replies.shift())).results;
    expect([result.outcome, replyText(result)]).toEqual(['pass', 'Second.']);
    expect(tokensOf(result)).toEqual({ input_tokens: 200, output_tokens: 20 });
  });

  test('code that calls a tool counts only where it is expected', async () => {
    const tools = [{ type: 'code_execution_20260120', name: 'code_execution' }, parcelTool('track')];
    const code = (id) => ({ type: 'server_tool_use', id, name: 'code_execution', input: { code: '' } });
    const reply = [code('srvtoolu_1'), { ...TRACKED[0], caller: { type: tools[0].type, tool_id: 'srvtoolu_1' } }];
    const outcomeWith = async (blocks, ...expected) => {
      const plan = planOf([caseOf('Where?', ...expected)], { tools: tools.map((tool) => entryOf(tool)) });
      return (await run(plan, () => blocks)).results[0].outcome;
    };
    expect(await outcomeWith(reply, 'track')).toBe('pass');
    expect(await outcomeWith(reply, 'track', 'code_execution')).toBe('pass');
    expect(await outcomeWith([code('srvtoolu_0'), ...reply], 'track')).toBe('unwanted-call');
    expect(
      expectationOf(
        reply.map((content) => ({ content })),
        tools,
      ),
    ).toMatchObject([{ tool: 'track' }]);
  });

  test('passes the case that was saved from it', async () => {
    const tools = [{ type: 'web_search_20260318', name: 'web_search' }, parcelTool('track')];
    const search = (query) => ({
      type: 'server_tool_use',
      id: `srvtoolu_${query}`,
      name: 'web_search',
      input: { query },
    });
    const reply = [search('strikes'), search('delays'), ...TRACKED];
    const expected = expectationOf(
      reply.map((content) => ({ content })),
      tools,
    );
    expect(expected).toEqual([{ tool: 'web_search' }, { tool: 'track', input: { id: 'PX-1' } }]);
    const plan = planOf([{ ...caseOf('Why is it late?'), expect: expected }], {
      tools: tools.map((tool) => entryOf(tool)),
    });
    expect((await run(plan, () => reply)).results[0].outcome).toBe('pass');
  });
});

describe('the request', () => {
  const settings = { ...DEFAULT_SETTINGS, system: 'Be brief.', toolChoice: 'none', effort: 'max' };
  const plan = planOf([caseOf('Where?', 'track')], { settings, models: ['claude-opus-5-6', 'claude-haiku-4-5'] });

  test('leaves the choice to the model, and drops what a model would refuse', async () => {
    const { sent } = await run(plan, () => TRACKED);
    expect(
      sent.map(({ model, system, tool_choice, output_config }) => [model, system, tool_choice, output_config]),
    ).toEqual([
      ['claude-opus-5-6', 'Be brief.', { type: 'auto' }, { effort: 'max' }],
      ['claude-haiku-4-5', 'Be brief.', { type: 'auto' }, undefined],
    ]);
    expect(await rejectionsOf(plan, checkInput)).toEqual([]);
  });

  test('an error in a tool is reported once, with its tool', async () => {
    const rejections = await rejectionsOf({ ...plan, tools: [entryOf(parcelTool('track parcel'))] }, checkInput);
    expect(rejections).toMatchObject([{ toolId: 'track parcel', path: ['name'] }]);
  });

  test('an example that breaks its schema is an error too', async () => {
    const tools = [entryOf({ ...parcelTool('track'), input_examples: [{ id: 7 }] })];
    expect(await rejectionsOf({ ...plan, tools }, checkInput)).toMatchObject([{ path: ['input_examples', 0, 'id'] }]);
  });

  test('a history goes through the rules for conversations', async () => {
    const asked = [
      { role: 'user', content: 'Where?' },
      { role: 'assistant', content: [toolUse('find', { id: '1' }, 'toolu_1')] },
    ];
    const answered = (tool_name) => [
      ...asked,
      {
        role: 'user',
        content: [{ type: 'tool_result', tool_use_id: 'toolu_1', content: [{ type: 'tool_reference', tool_name }] }],
      },
    ];
    const cases = [asked, answered('track'), answered('gone')].map((history, index) => ({
      ...caseOf(`${index}`),
      history,
    }));
    expect((await rejectionsOf({ ...plan, cases }, checkInput)).map(({ caseId }) => caseId)).toEqual(['0', '2']);
  });

  test('the estimate grows with the repeats, and is unknown for an unknown model', () => {
    expect(estimateRunCost({ ...plan, repeat: 3 })).toBeCloseTo(3 * estimateRunCost(plan), 9);
    expect(estimateRunCost(plan)).toBeGreaterThan(0);
    // Many short requests do not add up to one long prompt, which this model prices higher.
    const haiku = { ...plan, models: ['claude-haiku-5-5'] };
    const many = { ...haiku, cases: Array(1000).fill(plan.cases).flat() };
    expect(estimateRunCost(many)).toBeCloseTo(1000 * estimateRunCost(haiku), 9);
    expect(estimateRunCost({ ...plan, models: ['local'] })).toBeUndefined();
  });
});

describe('a whole run', () => {
  test('500 cases among 429s, 529s and cut streams are each counted once, four at a time at most', async () => {
    const faults = [
      apiError(429, 'Slow down', AT_ONCE),
      apiError(529, 'Busy', AT_ONCE),
      { content: TRACKED, fault: 'cut' },
    ];
    const tried = new Set();
    let inFlight = 0;
    let mostInFlight = 0;
    const { results, stopped, sent } = await run(planOf(manyCases(500)), async ({ messages: [{ content }] }) => {
      mostInFlight = Math.max(mostInFlight, ++inFlight);
      await delay(2);
      inFlight--;
      const isRetry = tried.has(content);
      tried.add(content);
      return (!isRetry && faults[Number(content.split(' ')[1]) % 25]) || TRACKED;
    });
    expect(stopped).toBeUndefined();
    expect(results.map(({ outcome }) => outcome)).toEqual(Array(500).fill('pass'));
    expect(new Set(results.map(resultKey)).size).toBe(500);
    expect(sent).toHaveLength(560);
    expect(mostInFlight).toBeLessThanOrEqual(4);
  });

  test('a bad key costs one request', async () => {
    const { results, stopped, sent } = await run(planOf(manyCases(50)), () => apiError(401));
    expect(stopped).toMatch(/API key was not accepted/);
    expect([results.length, sent.length]).toEqual([0, 1]);
  });

  test.each([403, 404])('a %i costs one request, says why, and lets another model go on', async (status) => {
    const plan = planOf(manyCases(20), { models: ['gone', 'claude-sonnet-5-6'] });
    const { results, stopped, sent } = await run(plan, ({ model }) =>
      model === 'gone' ? apiError(status, 'No such luck') : TRACKED,
    );
    expect(stopped).toMatch(/^gone: .*No such luck/);
    expect([results.length, sent.length, openTrials(plan, results).length]).toEqual([20, 21, 20]);
  });

  test('resuming after a cancel sends only what has no verdict', async () => {
    const plan = planOf(manyCases(20), { repeat: 2 });
    const cancel = new AbortController();
    let count = 0;
    const respond = () => {
      if (++count === 15) cancel.abort();
      return count === 1 ? apiError(400) : TRACKED;
    };
    const first = await run(plan, respond, { signal: cancel.signal });
    const passed = first.results.filter(({ outcome }) => outcome === 'pass');
    const second = await run(plan, () => TRACKED, { trials: openTrials(plan, first.results) });
    expect(passed.length).toBeGreaterThan(5);
    expect(second.sent).toHaveLength(40 - passed.length);
    expect(new Set([...passed, ...second.results].map(resultKey)).size).toBe(40);
  });
});

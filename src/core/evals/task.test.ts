import { describe, expect, onTestFinished, test } from 'vitest';
import { engineFor, entryOf, planOf, TICKET_CASES, TICKET_TOOLS } from '../../testing/evals';
import { startFakeApi, text, toolUse } from '../../testing/fake-api';
import { converse } from '../run/converse';
import { DEFAULT_SETTINGS } from '../workspace/workspace';
import { baseObstacle, withBaseTools } from './base-plan';
import { readCases } from './case-file';
import { confusionOf, toolScores } from './confusion';
import { estimateRun } from './cost';
import { effortOf, effortRows } from './effort';
import { caseFromTurn } from './from-turn';
import { trialsOf } from './run';
import { summarize } from './summary';
import { runTrials } from './trial';

const TASK = { ...(await readCases(TICKET_CASES))[0], id: 'task' };
const TOOLS = TICKET_TOOLS.map((tool) => entryOf(tool));
const search = () => [toolUse('search_tickets', { query: 'Printer problems' })];
const get = (id = 'T-7') => [toolUse('get_ticket', { id })];
const update = (status = 'resolved') => [toolUse('update_ticket', { id: 'T-7', status })];
const DONE = [text('It is closed.')];
const mock = (tool, content, more) => ({ tool, content, isError: false, ...more });
const { signal } = new AbortController();

async function serve(replies) {
  const api = await startFakeApi({ respond: () => replies.shift() ?? DONE });
  onTestFinished(() => api.close());
  return api;
}

async function perform(replies, fields = {}, tools = TOOLS, base = TASK) {
  const api = await serve(replies);
  const plan = planOf([{ ...base, id: 'task', ...fields }], { tools });
  const results = [];
  await runTrials(plan, trialsOf(plan), engineFor(api), { signal, onResult: (result) => results.push(result) });
  return { ...results[0], sent: api.sent(), cases: summarize(plan.cases, results, plan.models[0]).cases };
}

const GETTING = { mocks: [...TASK.mocks, mock('get_ticket', 'Open')] };

test.each([
  ['pass', undefined, [search(), update()]],
  ['pass', undefined, [search(), get(), update()], GETTING],
  ['pass', undefined, [search(), update('closed'), update()]],
  ['pass', undefined, [search(), update()], { reply: { $matches: 'closed\\.$' }, maxTurns: 3 }],
  ['wrong-arguments', 2, [search(), update('closed')]],
  ['missed-call', 2, [search()]],
  ['missed-call', 1, [update(), search()]],
  ['wrong-tool', 2, [search(), get()], GETTING],
  ['wrong-tool', 2, [search(), [toolUse('made_up')]]],
  ['invalid-input', 2, [search(), update(7), update()]],
  ['forbidden-call', 3, [search(), update(), [toolUse('delete_ticket', { id: 'T-7' })]]],
  ['wrong-reply', 3, [search(), update()], { reply: { $contains: 'sorry' } }],
  ['turn-limit', 8, Array.from({ length: 20 }, search)],
  ['turn-limit', 2, [search(), update()], { maxTurns: 2 }],
  ['no-mock', 2, [search(), get(), update()]],
  ['wrong-tool', 1, [search(), update()], { expect: [{ tool: 'get_ticket' }] }],
  ['could-not-run', undefined, [search(), { content: DONE, stop_reason: 'max_tokens' }]],
])('a task is %s at step %s (%#)', async (outcome, step, replies, fields) => {
  const result = await perform([...replies], fields);
  expect([result.outcome, result.step]).toEqual([outcome, step]);
});

test('a case that only has expect ends with the first reply, mocks or not', async () => {
  const { outcome, sent } = await perform([search()], {
    expect: [{ tool: 'search_tickets' }],
    eventually: undefined,
    never: undefined,
  });
  expect([outcome, sent.length]).toEqual(['pass', 1]);
});

test('a gap counts against no tool', async () => {
  const { cases, reason } = await perform([search(), get()]);
  expect(reason).toContain('no mock for get_ticket(id: "T-7")');
  expect([cases[0].rate, toolScores(confusionOf(cases))]).toEqual([undefined, []]);
});

test("the case's mocks answer before the tool's, by input, and detours are counted", async () => {
  const tools = TOOLS.map((tool) => ({ ...tool, mocks: [{ content: 'Its own', isError: false }] }));
  const mocks = [
    mock('get_ticket', 'Nine', { when: { id: { $matches: '9$' } } }),
    mock('update_ticket', 'Busy', { isError: true }),
    mock('update_ticket', 'Done'),
  ];
  const { sent, cases, outcome } = await perform(
    [search(), search(), [...get('T-9'), ...get()], update(), update()],
    { mocks },
    tools,
  );
  const results = sent
    .at(-1)
    .messages.slice(1)
    .filter(({ role }) => role === 'user')
    .flatMap(({ content }) => content);
  expect(results.map(({ content, is_error }) => (is_error ? `!${content}` : content))).toEqual([
    'Its own',
    'Its own',
    'Nine',
    'Its own',
    '!Busy',
    'Done',
  ]);
  expect(outcome).toBe('pass');
  expect(Object.fromEntries(effortRows(effortOf(cases)))).toMatchObject({
    Calls: '6',
    Turns: '6',
    'Called needlessly': 'get_ticket ×2',
    Repeated: 'search_tickets',
    'Retried after an error': 'update_ticket',
  });
  expect(toolScores(confusionOf(cases)).map(({ precision, recall }) => [precision, recall])).toEqual([
    [1, 1],
    [1, 1],
  ]);
});

test('the estimate allows for turns', () => {
  const estimateOf = (evalCase) => estimateRun(planOf([evalCase], { tools: TOOLS }));
  const [task, reply] = [estimateOf(TASK), estimateOf({ prompt: TASK.prompt, expect: [] })];
  expect([task.requests, reply.requests]).toEqual([3, 1]);
  expect(task.cost).toBeGreaterThan(3 * reply.cost);
});

test.each([
  ['no-search', undefined],
  ['not-found', ['get_ticket']],
  ['passed-over', ['update_ticket']],
])('a deferred tool that was missed: %s', async (cause, found) => {
  const finder = { type: 'tool_search_tool_bm25', name: 'tool_search_tool_bm25' };
  const tools = [finder, ...TICKET_TOOLS.map((tool) => ({ ...tool, defer_loading: true }))].map((tool) =>
    entryOf(tool),
  );
  const tool_references = found?.map((tool_name) => ({ type: 'tool_reference', tool_name }));
  const searching = [
    { type: 'server_tool_use', id: 'srvtoolu_1', name: finder.name, input: { query: 'close' } },
    {
      type: 'tool_search_tool_result',
      tool_use_id: 'srvtoolu_1',
      content: { type: 'tool_search_tool_search_result', tool_references },
    },
  ];
  for (const kind of ['expect', 'eventually']) {
    const { deferred } = await perform(
      [[...(found ? searching : []), ...DONE]],
      { [kind]: [{ tool: 'update_ticket' }] },
      tools,
      { prompt: 'Close it' },
    );
    expect(deferred).toEqual([{ tool: 'update_ticket', cause }]);
  }
});

describe('a turn as a test', () => {
  const thinking = { type: 'thinking', thinking: 'Hm.', signature: 'bound' };
  async function conversation() {
    const { transport } = engineFor(await serve([[thinking, ...search()], update()]));
    const start = { system: '', tools: TOOLS, turns: [{ prompt: TASK.prompt, settings: DEFAULT_SETTINGS }] };
    const answer = ({ name }) => ({ content: `From ${name}`, isError: false });
    return (await converse(transport, start, { signal, maxTurns: 8, answer })).dialogue;
  }

  test('brings the history and its results, without thinking and in the new names', async () => {
    const renamed = TOOLS.with(0, entryOf({ ...TICKET_TOOLS[0], name: 'find_tickets' }, TOOLS[0].id));
    const { reply } = caseFromTurn(await conversation(), 1, renamed);
    const { outcome, sent } = await perform([update()], {}, renamed, reply);
    expect(outcome).toBe('pass');
    expect(sent[0].messages).toMatchObject([
      { content: TASK.prompt },
      { content: [{ type: 'tool_use', name: 'find_tickets' }] },
      { content: [{ type: 'tool_result', content: 'From search_tickets' }] },
    ]);
    expect((await perform([update('closed')], {}, renamed, reply)).outcome).toBe('wrong-arguments');
  });

  test('follows a parameter that was renamed since', async () => {
    const renamed = TOOLS.with(0, { ...TOOLS[0], text: TOOLS[0].text.replaceAll('"query"', '"words"') });
    const dialogue = await conversation();
    const input = { words: 'Printer problems' };
    expect(caseFromTurn(dialogue, 0, renamed).task.eventually[0].input).toEqual(input);
    expect(caseFromTurn(dialogue, 1, renamed).reply.history[1].content[0].input).toEqual(input);
  });

  test('leaves out the instruction that stood in for a forced choice', async () => {
    const dialogue = await conversation();
    const settings = { ...DEFAULT_SETTINGS, toolChoice: 'any', asksInstead: true };
    const turns = dialogue.turns.with(0, { ...dialogue.turns[0], settings });
    expect(caseFromTurn({ ...dialogue, turns }, 0, TOOLS).reply.prompt).toBe(TASK.prompt);
  });

  test('expects nothing of a reply that broke off', async () => {
    const dialogue = await conversation();
    const [first, second] = dialogue.turns;
    const turns = [first, { ...second, result: { ...second.result, outcome: 'cancelled' } }];
    const { reply, task } = caseFromTurn({ ...dialogue, turns }, 0, TOOLS);
    expect(task).toBeUndefined();
    expect(reply.mocks).toMatchObject([{ tool: 'search_tickets' }]);
  });

  test('as a whole task, passes against the same replies', async () => {
    const { task } = caseFromTurn(await conversation(), 0, TOOLS);
    expect((await perform([search(), update()], {}, TOOLS, task)).outcome).toBe('pass');
    expect((await perform([search()], {}, TOOLS, task)).outcome).toBe('missed-call');
  });
});

test('older tools are tested in their own names, without the cases that they could never pass', () => {
  const older = [{ ...TICKET_TOOLS[0], name: 'find' }, TICKET_TOOLS[2]].map((tool) =>
    entryOf(tool, `old ${tool.name}`),
  );
  const needing = (call) => ({ prompt: 'Hi', expect: [call] });
  const cases = [TASK, needing({ tool: 'get_ticket' }), needing({ tool: 'update_ticket', input: { note: '' } })];
  const base = withBaseTools(planOf(cases, { tools: TOOLS }), older);
  expect(base.cases[0].eventually.map(({ tool }) => tool)).toEqual(['find', 'update_ticket']);
  expect(base.cases.map((evalCase) => baseObstacle(evalCase, base) !== undefined)).toEqual([false, true, true]);
});

test('older tools are tested in their own names for a parameter', () => {
  const searching = (name) => entryOf({ name: 'find', input_schema: { type: 'object', properties: { [name]: {} } } });
  const cases = [{ prompt: 'Hi', expect: [{ tool: 'find', input: { query: 'printer' } }] }];
  const base = withBaseTools(planOf(cases, { tools: [searching('query')] }), [searching('q')]);
  expect(base.cases[0].expect).toEqual([{ tool: 'find', input: { q: 'printer' } }]);
  expect(baseObstacle(base.cases[0], base)).toBeUndefined();
});

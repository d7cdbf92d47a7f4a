import { expect, onTestFinished, test } from 'vitest';
import { standingOf } from '../../core/assist/proposal';
import { set } from '../../core/document/operations';
import { readCases } from '../../core/evals/case-file';
import { definitionOf } from '../../core/workspace/tools';
import { newWorkspace } from '../../core/workspace/workspace';
import { answerTickets, engineFor, entryOf, parcelTool, planOf, TICKET_CASES, TICKET_TOOLS } from '../../testing/evals';
import { apiError, startFakeApi, text } from '../../testing/fake-api';
import { until } from '../../testing/lifetime';
import { createApp } from '../app';
import { RUNS } from '../evals/runs';
import { runTest, testRunsOf } from './proposal-test';
import { PROPOSALS } from './proposals';

const TOOLS = Array.from({ length: 33 }, (_, index) => parcelTool(`tool_${index}`));
const IDS = TOOLS.map(({ name }) => name);
const materialOf = ({ messages }) => JSON.parse(messages[0].content);
const proposing = (description, parameters = []) => [
  text(JSON.stringify({ description, parameters, explanation: '' })),
];
const better = (body) =>
  proposing(`Better ${materialOf(body).tool.name}.`, [
    { pointer: '/input_schema/properties/id', description: 'An id.' },
  ]);

async function setUp(respond, tools = TOOLS, cases = []) {
  const api = await startFakeApi({ respond });
  onTestFinished(() => api.close());
  const saved = { 'eval-run': new Map(), 'eval-result': new Map(), proposal: new Map() };
  const history = {
    list: async (_workspaceId, kind) => structuredClone([...saved[kind].values()]),
    put: async (_workspaceId, kind, id, record) => saved[kind].set(id, record),
    remove: async (_workspaceId, kind, ids) => ids.map((id) => saved[kind].delete(id)),
  };
  const { transport, checkInput } = engineFor(api);
  const unlessInAnotherTab = (_name, task) => task().then(() => true);
  async function open(workspace) {
    const app = createApp(workspace, { history, checkInput, connect: async () => transport, unlessInAnotherTab });
    app.actions.setConnection({ kind: 'api-key', apiKey: 'dummy-key-for-tests' });
    const [proposals, runs] = [app.part(PROPOSALS), app.part(RUNS)];
    await proposals.load();
    await until(() => runs.store.getState().records);
    const now = () => app.store.getState().workspace;
    return { ...app, proposals, runs, now, state: proposals.store.getState, reload: () => open(now()) };
  }
  return { api, ...(await open({ ...newWorkspace('Parcels'), tools: tools.map((tool) => entryOf(tool)), cases })) };
}

test('33 tools get one proposal each through rate limits, and one that is declined costs no other', async () => {
  let count = 0;
  const { api, proposals, state } = await setUp((body) => {
    if (++count % 5 === 0) return apiError(429, 'Slow down', { 'retry-after-ms': '5' });
    return materialOf(body).tool.name === 'tool_7' ? { content: [], stop_reason: 'refusal' } : better(body);
  });
  await proposals.ask(IDS, '');
  expect([state().proposals.size, [...state().faults.keys()], state().asking]).toEqual([32, ['tool_7'], undefined]);
  expect(api.sent()).toHaveLength(33 + 8);
});

test('what came before Stop outlives a reload with its choices, and is applied as one step', async () => {
  let left = 12;
  const first = await setUp((body) => (left-- > 0 ? better(body) : { content: better(body), fault: 'stall' }));
  const asking = first.proposals.ask(IDS, '');
  await until(() => first.state().proposals.size === 12);
  first.proposals.stop();
  await asking;
  first.proposals.choose(['tool_0'], 'leave');
  expect(first.api.sent().length).toBeLessThanOrEqual(16);

  const { proposals, state, actions, now } = await first.reload();
  expect(state().proposals).toEqual(first.state().proposals);
  const before = now().tools;
  proposals.apply(IDS.slice(1));
  expect(now().tools.filter((tool, index) => tool !== before[index])).toHaveLength(11);
  actions.undo();
  expect(now().tools).toEqual(before);
});

test.each([401, 404])('a %i stops the rest, and says why', async (status) => {
  const { api, proposals, state } = await setUp(() => apiError(status));
  await proposals.ask(IDS, '');
  expect(api.sent()).toHaveLength(1);
  expect(state().stoppedBecause).toMatch(/not accepted|does not know/);
});

test('an edit made in the meantime stands, and the rest of the proposal still fits', async () => {
  const { proposals, state, actions, now } = await setUp(better);
  await proposals.ask(['tool_0', 'tool_1', 'tool_2'], '');
  actions.editTool('tool_0', [set(['description'], 'Mine.'), set(['strict'], false)]);
  actions.editTool('tool_1', [set(['input_schema', 'properties'], {})]);
  actions.setToolText('tool_2', '{"name": ');
  const edited = now().tools;
  proposals.apply(IDS);
  const [first, second, third] = now().tools;
  expect(definitionOf(first)).toMatchObject({
    description: 'Mine.',
    strict: false,
    input_schema: { properties: { id: { description: 'An id.' } } },
  });
  expect(standingOf(state().proposals.get('tool_0'), first).overtaken).toHaveLength(1);
  expect([definitionOf(second).description, definitionOf(second).input_schema.properties]).toEqual([
    'Better tool_1.',
    {},
  ]);
  expect(third).toBe(edited[2]);
  proposals.takeBack(IDS);
  expect(now().tools).toEqual(edited);
});

test('Claude is told of the failed step, and the test of what was taken is paid for once', async () => {
  const cases = (await readCases(TICKET_CASES)).map((draft) => ({ ...draft, id: 'printer' }));
  const fix = proposing('Changes a ticket. To close it, set status to resolved.');
  const first = await setUp((body) => (body.output_config ? fix : answerTickets(body)), TICKET_TOOLS, cases);
  const { api } = first;
  await first.runs.start(planOf(cases, { tools: first.now().tools }));
  await first.proposals.ask(['update_ticket', 'get_ticket'], 'Be brief.');
  const [update, get] = api.sent().slice(-2).map(materialOf);
  expect(update).toMatchObject({ author_notes: 'Be brief.', failed_cases: [{ failed_step: 2 }] });
  expect(update.failed_cases[0].steps[0].results[0].result).toContain('T-7');
  expect(get.failed_cases).toEqual([]);

  first.proposals.apply(['update_ticket']);
  const testOf = ({ now, state, runs }) =>
    testRunsOf(now(), [state().proposals.get('update_ticket')], 1, runs.store.getState().records);
  await runTest(first.runs, testOf(first).slice(0, 1));
  const second = await first.reload();
  expect(testOf(second).map(({ open }) => open)).toEqual([0, 1]);
  await runTest(second.runs, testOf(second));
  expect(testOf(second).map(({ record }) => record.results[0].outcome)).toEqual(['wrong-arguments', 'pass']);
  expect(second.runs.store.getState().records).toHaveLength(3);
});

import { afterEach, expect, test } from 'vitest';
import { connect } from '../../api/connect';
import { apiError, startFakeApi, text, toolUse } from '../../testing/fake-api';
import { DEFAULT_SETTINGS, newTool } from '../workspace/workspace';
import { triesOf } from './conversation';
import { converse } from './converse';

const OK = { content: 'Ok', isError: false };
const asked = {
  system: '',
  tools: [newTool('{"name":"a","input_schema":{"type":"object"}}')],
  turns: [{ prompt: 'Go', settings: DEFAULT_SETTINGS }],
};

let api;
afterEach(() => api.close());

async function scripted(...replies) {
  api = await startFakeApi();
  api.enqueue(...replies);
  const transport = connect({ kind: 'api-key', apiKey: 'sk-test-not-a-real-key', baseUrl: api.url });
  const defaults = { signal: new AbortController().signal, maxTurns: 8, maxRetries: 0, answer: () => OK };
  return (dialogue, options) => converse(transport, dialogue, { ...defaults, ...options });
}

test('an answer may come late, and may be blocks', async () => {
  const run = await scripted([toolUse('a')], [text('Done')]);
  const content = [{ type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } }];
  const answer = () => new Promise((resolve) => setTimeout(resolve, 5, { content, isError: false }));
  expect((await run(asked, { answer })).end).toBe('finished');
  expect(api.sent()[1].messages.at(-1).content).toMatchObject([{ type: 'tool_result', content }]);
});

test('it names the calls that got no answer', async () => {
  const run = await scripted([toolUse('a', {}, 'one'), toolUse('b', {}, 'two')]);
  const ended = await run(asked, { answer: ({ name }) => (name === 'a' ? OK : undefined) });
  expect(ended).toMatchObject({ end: 'unanswered', unanswered: [{ id: 'two' }] });
});

test('no call is run at the turn limit, and nothing is sent after a stop', async () => {
  const run = await scripted([toolUse('a')]);
  const limited = await run(asked, { maxTurns: 1, answer: () => expect.unreachable() });
  expect(limited.end).toBe('turn-limit');

  const controller = new AbortController();
  const answer = () => {
    controller.abort();
    return OK;
  };
  expect((await run(limited.dialogue, { signal: controller.signal, answer })).end).toBe('cancelled');
  expect(api.sent()).toHaveLength(1);
});

test('a history goes before the first turn, which then needs no prompt', async () => {
  const run = await scripted([text('Hi')]);
  const history = [{ role: 'user', content: 'Earlier' }];
  await run({ ...asked, history, turns: [{ settings: DEFAULT_SETTINGS }] });
  expect(api.sent()[0].messages).toEqual(history);
});

test('resumed from any saved state, it sends only the turns that have no usable reply', async () => {
  const run = await scripted([toolUse('a')], { content: [text('Hal')], fault: 'cut' }, apiError(400), [text('Done')]);
  const cut = await run(asked);
  expect(cut.end).toBe('unusable');
  const saved = [];
  const refused = await run(cut.dialogue);
  const { dialogue } = await run(refused.dialogue, { onChange: (state) => void saved.push(structuredClone(state)) });
  expect(triesOf(dialogue.turns).map(({ outcome }) => outcome)).toEqual(['complete', 'failed', 'complete']);

  expect((await run(saved.at(-1))).end).toBe('finished');
  expect(api.sent().map(({ messages }) => messages.length)).toEqual([1, 3, 3, 3]);
});

test('a reply that failed its strict schema is asked for again, but not for ever', async () => {
  const misfit = { content: [toolUse('a')], stop_reason: 'schema_enforcement_failed' };
  const run = await scripted(misfit, misfit, misfit);
  const { end, dialogue } = await run(asked, { schemaRetries: 2 });
  expect([end, dialogue.turns.length, triesOf(dialogue.turns).length]).toEqual(['unusable', 1, 3]);
});

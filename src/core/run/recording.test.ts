import { expect, test } from 'vitest';
import { eventsOf, text, toolUse, toSse } from '../../testing/fake-api';
import { exchangesIn } from '../formats/log';
import { readTools } from '../formats/read';
import { requestOf } from './conversation';
import { conversationsIn, MOST_RECORDED } from './recording';
import { loadConversation } from './saved-conversation';

const tool = (name, description = 'Does it.') => ({ name, description, input_schema: { type: 'object' } });
const user = (content) => ({ role: 'user', content });
const assistant = (...content) => ({ role: 'assistant', content });
const result = (id, content) => ({ type: 'tool_result', tool_use_id: id, content });
const request = (messages, rest) => ({
  model: 'claude-haiku-4-5',
  max_tokens: 50,
  tools: [tool('a')],
  messages,
  ...rest,
});
const reply = (id, ...content) => ({
  id,
  ...assistant(...content),
  stop_reason: content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn',
  usage: { input_tokens: 7, output_tokens: 3 },
});

async function read(...lines) {
  const imported = await readTools(lines.map((line) => JSON.stringify(line)).join('\n'));
  return { imported, ...conversationsIn(exchangesIn(imported, imported.source.value)) };
}

const CALL = toolUse('a', { id: 7 }, 'one');
const TASK = [user('Hi'), assistant(CALL), user([result('one', 'Found')])];

test('interleaved conversations are told apart, and retries and moved cache marks do not split one', async () => {
  const marked = user([{ ...text('Hi'), cache_control: { type: 'ephemeral' } }]);
  const { conversations, imported } = await read(
    { request: request([marked], { system: 'Be brief.' }), response: reply('m1', CALL) },
    { request: request([user('Other')]), response: toSse(eventsOf(reply('m2', text('Yes')))) },
    { request: request(TASK), response: { type: 'error', error: { type: 'rate_limit_error' } } },
    { request: request(TASK, { system: 'Be brief.' }), response: eventsOf(reply('m3', text('Done'))) },
  );
  expect(imported.tools.map(({ definition }) => definition)).toEqual([tool('a')]);
  expect(conversations.map(({ turns }) => turns.map(({ result }) => result.reply.envelope.id))).toEqual([
    ['m1', 'm3'],
    ['m2'],
  ]);
  expect(requestOf(conversations[0])).toMatchObject(request(TASK, { system: 'Be brief.' }));
  expect(loadConversation(structuredClone(conversations[0]))).toEqual(conversations[0]);
});

test('a thread on the server is followed', async () => {
  const thread = { type: 'continue', previous_message_id: 'm1' };
  const { conversations } = await read(
    { request: request([TASK[0]], { thread: { type: 'create' } }), response: reply('m1', CALL) },
    { request: request([TASK[2]], { thread, tools: undefined }), response: reply('m2', text('Done')) },
  );
  expect(conversations.map((conversation) => requestOf(conversation))).toMatchObject([request(TASK)]);
});

test('a request with a history is a conversation too, and loses no image or stray result', async () => {
  const image = { type: 'image', source: { type: 'url', url: 'https://example.test/a.png' } };
  const { conversations } = await read(
    request([user([image, text('Hi')]), assistant(CALL), user([result('other', 'x')])]),
  );
  expect(requestOf(conversations[0]).messages).toEqual([
    user([image]),
    user('Hi'),
    assistant(CALL),
    user([result('other', 'x')]),
  ]);
  expect((await read(request([user('Only a prompt')]))).count).toBe(0);
});

test('a tool that changes is taken as it was last sent, with a word', async () => {
  const line = (description) => ({
    request: request([user('Hi')], { tools: [tool('a', description)] }),
    response: reply('m', text('Hello')),
  });
  const { imported, count } = await read(line('Old.'), line('New.'));
  expect(imported.tools.map(({ definition }) => definition.description)).toEqual(['New.']);
  expect(imported.losses.at(-1).message).toContain('The latest is taken');
  expect(count).toBe(2);
});

test('a long log gives its latest conversations, and says how many it has', async () => {
  // Counted with their repeats, these would be over the limit on tools.
  const tools = Array.from({ length: 140 }, (_, n) => tool(`t${n}`));
  const lines = Array.from({ length: 150 }, (_, n) => ({
    request: request([user(`${n}`)], { tools }),
    response: reply(`m${n}`),
  }));
  const { conversations, count } = await read(...lines);
  expect([conversations.length, count, conversations[0].turns[0].prompt]).toEqual([MOST_RECORDED, 150, '149']);
});

import Anthropic from '@anthropic-ai/sdk';
import { expect, test } from 'vitest';
import { validateInput } from '../core/schema/validate-input';
import { dryRunFetch } from './dry-run';

const tool = (name, description, properties) => ({
  name,
  description,
  input_schema: { type: 'object', properties, required: Object.keys(properties) },
});
const TOOLS = [
  tool('find_parcel', 'Finds parcels by recipient. Do not use it to track one.', { recipient: { type: 'string' } }),
  tool('track_parcel', 'Reports where a parcel is.', { parcel_id: { type: 'string', examples: ['PX-1'] } }),
  tool('book_pickup', 'Books a courier.', { slot: { enum: ['morning', 'afternoon'] } }),
];

function clientWith(checkInput = async (schema, input) => validateInput(schema, input)) {
  return new Anthropic({
    apiKey: 'none',
    authToken: null,
    baseURL: 'http://127.0.0.1:1',
    fetch: dryRunFetch(checkInput),
  });
}

const body = (prompt, rest) => ({
  model: 'any',
  max_tokens: 100,
  tools: TOOLS,
  messages: [{ role: 'user', content: prompt }],
  ...rest,
});
const ask = (prompt, rest) => clientWith().messages.stream(body(prompt, rest)).finalMessage();
const callsOf = ({ content }) =>
  content.filter(({ type }) => type === 'tool_use').map(({ name, input }) => [name, input]);

const track = (id) => ['track_parcel', { parcel_id: id }];
const book = (slot) => ['book_pickup', { slot }];

test.each([
  ['Where is parcel PX-8841?', { type: 'auto' }, [track('PX-8841')]],
  ['Find the parcel for Ana Ruiz', { type: 'auto' }, [['find_parcel', { recipient: 'Ana Ruiz' }]]],
  ['Any news of PX-7?', { type: 'auto' }, [track('PX-7')]],
  ['What are your opening hours?', { type: 'auto' }, []],
  ['Track PX-1 and PX-2', { type: 'auto' }, [track('PX-1'), track('PX-2')]],
  ['Track parcel PX-1 and book an afternoon pickup', { type: 'auto' }, [track('PX-1'), book('afternoon')]],
  ['Track PX-1 and PX-2', { type: 'auto', disable_parallel_tool_use: true }, [track('PX-1')]],
  ['Send a courier', { type: 'any' }, [book('morning')]],
  ['Where is parcel PX-8841?', { type: 'tool', name: 'book_pickup' }, [book('morning')]],
  ['Where is parcel PX-8841?', { type: 'none' }, []],
])('%s under %j', async (prompt, tool_choice, calls) => {
  const message = await ask(prompt, { tool_choice });
  expect(callsOf(message)).toEqual(calls);
  expect(message.stop_reason).toBe(calls.length > 0 ? 'tool_use' : 'end_turn');
});

test('a streamed reply equals a whole one', async () => {
  const whole = await clientWith().messages.create(body('Track PX-1'));
  expect(await ask('Track PX-1')).toMatchObject({ content: whole.content, model: 'dry-run' });
});

test('tool results get a closing text', async () => {
  const { content } = await ask('Track PX-1');
  const result = { type: 'tool_result', tool_use_id: content.at(-1).id, content: 'In Leeds' };
  const messages = [
    ...body('Track PX-1').messages,
    { role: 'assistant', content },
    { role: 'user', content: [result] },
  ];
  expect((await ask('', { messages })).content).toMatchObject([{ text: expect.stringContaining('In Leeds') }]);
});

test('it says so when it cannot build valid input', async () => {
  const tools = [tool('count_sheep', '', { count: { type: 'integer', minimum: 2, maximum: 1 } })];
  expect((await ask('Count the sheep', { tools })).content[0].text).toContain('could not build input');
});

test('abort ends a request that is waiting for the checker', async () => {
  const controller = new AbortController();
  const client = clientWith(() => new Promise(() => controller.abort()));
  const reply = client.messages.create(body('Track PX-1'), { signal: controller.signal });
  await expect(reply).rejects.toBeInstanceOf(Anthropic.APIUserAbortError);
});

test('counting tokens is refused rather than made up', async () => {
  await expect(clientWith().messages.countTokens(body('Hello'))).rejects.toThrow('only answers prompts');
});

test('it says which values it made up, also under a forced choice', async () => {
  const { content } = await clientWith().messages.create(body('Book a pickup', { tool_choice: { type: 'any' } }));
  expect(content[0].text).toBe('Made up for `book_pickup`, and not from the prompt: `slot`.');
});

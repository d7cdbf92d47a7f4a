import { expect, test } from 'vitest';
import { text, toolUse } from '../../testing/fake-api';
import { printCompact } from '../document/print';
import { DEFAULT_SETTINGS, newTool, newWorkspace } from '../workspace/workspace';
import { changesSince, newConversation, nextStep, requestOf, turnsBeforePrompt, withFollowUp } from './conversation';
import { loadConversation } from './saved-conversation';

const tool = {
  ...newTool('{"name":"a","input_schema":{"type":"object"}}'),
  mocks: [{ content: 'Mocked', isError: false }],
};
const workspace = { ...newWorkspace('Test'), tools: [tool, { ...newTool('{"name":"off"}'), enabled: false }] };

function turn(stop_reason, content, { outcome = 'complete', settings = DEFAULT_SETTINGS } = {}) {
  const reply = { envelope: { stop_reason }, blocks: content.map((block) => ({ content: block, state: 'complete' })) };
  return { prompt: 'Hello', settings, result: { outcome, reply, durationMs: 1 } };
}
const conversationOf = (...turns) => ({ ...newConversation(workspace, false), turns });

test.each([
  ['prompt', turn('end_turn', [])],
  ['prompt', turn('not_invented_yet', [text('Hi')])],
  ['prompt', turn('max_tokens', [text('Hi')], { outcome: 'truncated' })],
  ['answer', turn('tool_use', [toolUse('a')])],
  ['resume', turn('pause_turn', [text('Searching')])],
  ['retry', turn('max_tokens', [toolUse('a'), text('And')], { outcome: 'truncated' })],
  ['retry', turn('max_tokens', [{ type: 'thinking' }], { outcome: 'truncated' })],
  ['retry', turn('schema_enforcement_failed', [toolUse('a')])],
  ['retry', turn('refusal', [])],
  ['retry', turn('tool_use', [toolUse('a')], { outcome: 'cancelled' })],
  ['retry', { prompt: 'Interrupted', settings: DEFAULT_SETTINGS }],
])('the next step is %s, case %#', (step, last) => expect(nextStep(last)).toBe(step));

test('parallel calls are answered in one message, and a forced choice is lifted', () => {
  const calls = [toolUse('a', {}, 'one'), { ...toolUse('click', {}, 'two'), toolset_name: 'browser' }];
  const asked = conversationOf(turn('tool_use', calls, { settings: { ...DEFAULT_SETTINGS, toolChoice: 'any' } }));
  const answers = [
    { content: '', isError: false },
    { content: 'No such button', isError: true },
  ];
  const answered = withFollowUp(asked, answers);

  expect(requestOf(answered).messages.slice(1)).toEqual([
    { role: 'assistant', content: calls },
    {
      role: 'user',
      content: [
        { type: 'tool_result', tool_use_id: 'one' },
        { type: 'tool_result', tool_use_id: 'two', toolset_name: 'browser', content: 'No such button', is_error: true },
      ],
    },
  ]);
  expect([0, 1].map((index) => requestOf(answered, index).tool_choice.type)).toEqual(['any', 'auto']);
});

test('a request holds the definitions that were on, and no mock result', () => {
  expect(requestOf(conversationOf(turn('end_turn', []))).tools).toEqual([JSON.parse(tool.text)]);
});

test('a new prompt follows one whose reply cannot be used, and leaves it out', () => {
  const good = turn('end_turn', [text('Hi')]);
  expect(turnsBeforePrompt(conversationOf(good, turn('refusal', [])))).toMatchObject([good, { isLeftOut: true }]);
  expect(turnsBeforePrompt(conversationOf(turn('refusal', [])))).toBeUndefined();
  expect(turnsBeforePrompt(conversationOf(turn('tool_use', [toolUse('a')])))).toBeUndefined();
});

test('an edit counts as a change, but layout, mocks and the model do not', () => {
  const since = (patch) => changesSince(conversationOf(), { ...workspace, ...patch });
  expect(since({ tools: [{ ...tool, mock: undefined, text: ` ${tool.text}\n` }] })).toEqual([]);
  expect(since({ settings: { ...DEFAULT_SETTINGS, model: 'other' } })).toEqual([]);
  expect(since({ tools: [{ ...tool, text: '{"name":"b"}' }] })).toEqual(['tools']);
  expect(since({ tools: [], settings: { ...DEFAULT_SETTINGS, system: 'Be kind.' } })).toEqual(['tools', 'system']);
});

test('a saved conversation loads again, unless it is damaged', () => {
  const conversation = conversationOf(turn('tool_use', [toolUse('a')]));
  const record = structuredClone(conversation);
  expect(loadConversation(record)).toEqual(conversation);
  expect(loadConversation({ ...record, turns: [null] })).toBeUndefined();
});

test('a big number in a call goes back untouched after a reload', () => {
  const inputText = '{"id":1234567890123456789}';
  const asked = turn('tool_use', [toolUse('a', JSON.parse(inputText))]);
  asked.result.reply.blocks[0].inputText = inputText;
  const loaded = loadConversation(structuredClone(conversationOf(asked)));
  expect(printCompact(requestOf(withFollowUp(loaded, [tool.mock])))).toContain(inputText);
});

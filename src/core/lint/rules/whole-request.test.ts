import { describe, expect, it } from 'vitest';
import { lintRequest } from '../../../testing/lint';
import { starterFor } from '../../claude/builtins';
import { MODELS, modelMeantBy } from '../../claude/models';
import { toPointer } from '../../document/json';
import { CALL, conversation, RESULT, requestWith, toolTaking, toolWith, WEB_SEARCH } from './examples';

/** Errors and warnings, each as its level, rule and place. */
const verdict = (body, options) =>
  lintRequest(body, options)
    .filter(({ severity, rule }) => severity !== 'hint' && rule !== 'builtin-setup')
    .map(
      ({ severity, rule, tool, path }) =>
        `${severity} ${rule} ${toPointer(tool === undefined ? path : ['tools', tool, ...path])}`,
    );

const user = (...content) => ({ role: 'user', content });
const assistant = (...content) => ({ role: 'assistant', content });
const text = (words) => ({ type: 'text', text: words });
const talk = (...messages) => ({ messages: [user(text('Hi')), ...messages] });
const [CALL_2, RESULT_2] = [
  { ...CALL, id: 'toolu_2' },
  { ...RESULT, tool_use_id: 'toolu_2' },
];
const SEARCH = { type: 'server_tool_use', id: 'srvtoolu_1', name: 'web_search', input: {} };
const running = { ...RESULT, status: 'running' };

describe('the conversation', () => {
  it.each([
    [
      'results in user messages in a row',
      talk(assistant(CALL, CALL_2), user(RESULT), user(RESULT_2), user(text('Go on'))),
      [],
    ],
    ['calls in assistant messages in a row', talk(assistant(CALL), assistant(CALL_2), user(RESULT_2, RESULT)), []],
    [
      'a system message between a call and its result',
      talk(assistant(CALL), { role: 'system', content: 'Hurry.' }, user(RESULT)),
      [],
    ],
    ['an empty result that succeeded', conversation([CALL], [{ type: 'tool_result', tool_use_id: 'toolu_1' }]), []],
    [
      'a thread that goes on',
      { messages: [user(RESULT)], thread: { type: 'continue', previous_message_id: 'msg_1' } },
      [],
    ],
    [
      'a later result of a call that was left running',
      requestWith(talk(assistant(CALL), user(running), assistant(text('Waiting')), user(RESULT)), [
        toolWith(),
        starterFor('wait_20261101'),
      ]),
      [],
    ],
    [
      'a running call with no wait tool',
      conversation([CALL], [running]),
      ['error message-shape /messages/2/content/0/status'],
    ],
    [
      'one of two calls unanswered',
      conversation([CALL, CALL_2], [RESULT]),
      ['error tool-use-unanswered /messages/1/content/1'],
    ],
    [
      'a result that comes a turn late',
      talk(assistant(CALL), user(text('Well?')), assistant(text('Wait')), user(RESULT)),
      ['error tool-use-unanswered /messages/1/content/0', 'error orphan-result /messages/4/content/0'],
    ],
    ['two results for a call', conversation([CALL], [RESULT, RESULT]), ['error orphan-result /messages/2/content/1']],
    [
      'text in a message before the results',
      talk(assistant(CALL), user(text('Here')), user(RESULT)),
      ['error result-order /messages/3/content/0'],
    ],
    [
      'text while a server call is open',
      conversation([SEARCH, CALL], [RESULT, text('More')]),
      ['error result-order /messages/2/content/1'],
    ],
    [
      'an answer to a server call',
      conversation([SEARCH], [{ ...RESULT, tool_use_id: 'srvtoolu_1' }]),
      ['error orphan-result /messages/2/content/0'],
    ],
    [
      'an id used again in a later turn',
      talk(assistant(CALL), user(RESULT), assistant(CALL), user(RESULT)),
      ['error tool-use-id /messages/3/content/0/id'],
    ],
    [
      'a search result that names a tool which is gone',
      requestWith(
        conversation(
          [
            SEARCH,
            {
              type: 'tool_search_tool_result',
              tool_use_id: 'srvtoolu_1',
              content: { tool_references: [{ type: 'tool_reference', tool_name: 'gone' }] },
            },
          ],
          [text('And?')],
        ),
      ),
      ['error tool-reference /messages/1/content/1/content/tool_references/0/tool_name'],
    ],
    ['an empty block in the system prompt', { system: [text('')] }, ['error empty-content /system/0']],
    [
      'an empty block beside a call',
      conversation([text(''), CALL], [RESULT]),
      ['error empty-content /messages/1/content/0'],
    ],
    ['an empty prompt', { messages: [{ role: 'user', content: '' }] }, ['error empty-content /messages/0/content']],
    [
      'a reply sent back whole',
      talk({ ...assistant(text('Hi')), id: 'msg_1' }, user(text('And?'))),
      ['warning message-shape /messages/1/id'],
    ],
    [
      "MCP's isError",
      conversation([CALL], [{ ...RESULT, isError: true }]),
      ['warning message-shape /messages/2/content/0/isError'],
    ],
    [
      "MCP's image in a result",
      conversation([CALL], [{ ...RESULT, content: [{ type: 'image', data: 'AA==' }] }]),
      [
        'error message-shape /messages/2/content/0/content/0',
        'warning message-shape /messages/2/content/0/content/0/data',
      ],
    ],
    [
      "data as a result's text",
      conversation([CALL], [{ ...RESULT, content: [text({ depot: 'Leeds' })] }]),
      ['error message-shape /messages/2/content/0/content/0/text'],
    ],
    [
      "OpenAI's image",
      talk(user({ type: 'image_url', image_url: {} })),
      ['warning message-shape /messages/1/content/0/type'],
    ],
    [
      'a system prompt that is not of text blocks',
      { system: ['Be brief.', { type: 'text' }] },
      ['error request-shape /system/0', 'error message-shape /system/1'],
    ],
    ["OpenAI's tool role", talk({ role: 'tool', content: 'ok' }), ['error message-shape /messages/1/role']],
  ])('%s', (_name, body, expected) => expect(verdict(body)).toEqual(expected));

  it('gives only a hint for a list that a program is to fill', () => {
    expect(lintRequest({ messages: [] })).toMatchObject([{ rule: 'empty-content', severity: 'hint' }]);
  });

  it('says nothing of a history that was read in part', () => {
    const unread = [{ path: ['messages', 1], reason: 'It is computed.' }];
    expect(verdict({ messages: [user(RESULT)] }, { unread })).toEqual([]);
  });
});

describe('model ids', () => {
  it.each([
    ['us.anthropic.claude-haiku-4-5-20251001-v1:0', 'claude-haiku-4-5-20251001', []],
    ['arn:aws:bedrock:us-east-1:1:inference-profile/global.anthropic.claude-opus-4-6-v1', 'claude-opus-4-6', []],
    ['claude-haiku-4-5@20251001', 'claude-haiku-4-5-20251001', []],
    ['publishers/anthropic/models/claude-sonnet-4-6', 'claude-sonnet-4-6', []],
    ...[
      'claude-sonnet-5.6',
      'Claude Sonnet 5.6',
      'sonnet-5-6',
      'claude-5-6-sonnet-latest',
      'anthropic/claude-sonnet-5.6',
    ].map((id) => [id, 'claude-sonnet-5-6', ['warning model-id /model']]),
    ['claude-sonnet-5-7', undefined, ['warning model-id /model']],
    ['claude-3.5-sonnet', undefined, ['error model-id /model']],
    ['anthropic.claude-sonnet-4-20250514-v1:0', undefined, ['warning model-id /model']],
  ])('%s', (model, meant, expected) => {
    expect(modelMeantBy(model)).toBe(meant);
    expect(verdict({ model })).toEqual(expected);
  });

  it('judges a near miss as the model that it spells', () => {
    expect(verdict(requestWith({ model: 'claude-sonnet-5.6', tool_choice: { type: 'any' } }))).toContain(
      'error forced-choice /tool_choice/type',
    );
  });
});

describe('hosts', () => {
  const union = toolTaking({ a: { type: 'string' } }, { anyOf: [{ required: ['a'] }] });
  it.each([
    ['google-cloud', [WEB_SEARCH], []],
    ['foundry', [WEB_SEARCH], ['warning host-tool /tools/0/type']],
    ['google-cloud', [starterFor('web_fetch_20250910')], ['error host-tool /tools/0/type']],
    ['bedrock', [starterFor('tool_search_tool_regex')], []],
    ['bedrock-converse', [starterFor('tool_search_tool_regex')], ['error host-tool /tools/0/type']],
    ['bedrock-converse', [toolWith({ name: 'a'.repeat(65) })], ['error tool-name /tools/0/name']],
    ['claude-code', [toolWith({ name: 'parcels.track' })], []],
    [
      'claude-code',
      [toolWith({ name: 'parcels.track' }), toolWith({ name: 'parcels_track' })],
      ['warning duplicate-name /tools/1/name'],
    ],
    ['claude-code', [union], ['warning root-combinator /tools/0/input_schema/anyOf']],
  ])('%s takes %j', (host, tools, expected) => expect(verdict({ tools }, { host })).toEqual(expected));

  it('lets Opus 5.5 keep the earlier computer tool on Bedrock only', () => {
    const tools = [starterFor('computer_20251124')];
    expect(verdict({ model: 'anthropic.claude-opus-5-5', tools })).toEqual([]);
    expect(verdict({ model: 'claude-opus-5-5', tools })).toEqual(['error builtin-model /tools/0/type']);
  });

  it('takes a body with a version and no model for a cloud request', () => {
    expect(verdict({ model: '', anthropic_version: '2026-10-21' })).toEqual([]);
    expect(verdict({ anthropic_version: '2026-10-21' })).toEqual(['warning request-shape /anthropic_version']);
  });

  it('gives a hint for an output schema that is labelled draft-07', () => {
    const outputSchema = { $schema: 'http://json-schema.org/draft-07/schema#', type: 'object' };
    expect(lintRequest({ tools: [toolWith({ outputSchema })] }, { isMcp: true })).toContainEqual(
      expect.objectContaining({ rule: 'output-schema', severity: 'hint', path: ['outputSchema', '$schema'] }),
    );
  });

  it('applies the rules of MCP clients to MCP tools only', () => {
    const tools = [toolWith({ description: 'Tracks a parcel. '.repeat(300) })];
    expect(verdict({ tools })).toEqual([]);
    expect(verdict({ tools }, { isMcp: true })).toEqual(['warning description-cut /tools/0/description']);
  });
});

it.each(Object.keys(MODELS))('starts the advisor of %s with one that it takes', (model) => {
  const findings = verdict({ model, tools: [starterFor('advisor_20260301', model)] });
  expect(findings.filter((finding) => finding.includes('advisor-pair'))).toEqual([]);
});

it("holds a result to its call's toolset, and to the blocks that a result takes", () => {
  const call = { ...CALL, toolset_name: 'browser' };
  expect(verdict(conversation([call], [RESULT]))).toEqual(['error orphan-result /messages/2/content/0']);
  expect(verdict(conversation([call], [{ ...RESULT, toolset_name: 'browser' }]))).toEqual([]);
  expect(verdict(conversation([CALL], [{ ...RESULT, content: [{ type: 'json', json: {} }] }]))).toEqual([
    'error message-shape /messages/2/content/0/content/0/type',
  ]);
});

it('gives no error to a root union without a type where Claude Code flattens it', () => {
  const body = requestWith({}, [toolWith({ input_schema: { anyOf: [{ type: 'object' }] } })]);
  expect(verdict(body, { host: 'claude-code' }).join()).not.toContain('error');
  expect(verdict(body).join()).toContain('error schema-root');
});

it.each([
  ['claude-sonet-5-6', 'claude-sonnet-5-6'],
  ['cluade-opus-5.6', 'claude-opus-5-6'],
  ['claude-sonnet5-6', 'claude-sonnet-5-6'],
  ['claude-sonnet-5-7', undefined],
  ['claude-ballad-5-6', undefined],
])('takes %s for %s: letters may slip, and numbers may not', (id, meant) => expect(modelMeantBy(id)).toBe(meant));

import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { caseOf, engineFor, parcelTool } from '../../testing/evals';
import { apiError, startFakeApi, text } from '../../testing/fake-api';
import { lintRequest } from '../../testing/lint';
import { MODELS } from '../claude/models';
import { parseDocument } from '../document/parse';
import { AssistError } from './ask';
import { draftTool } from './draft';
import { failuresToShow, improveTool } from './improve';
import { suggestCases } from './suggest';

const TRACK_TEXT = `{"name":"track",  "description": "Tracks.",
  "input_schema": {"properties": {"id": {"description": "Id.", "maxLength": 1.0e1}}, "type": "object"}}`;
const TOOLS = [parcelTool('track'), parcelTool('find')];

const DRAFT = { name: 'cancel', description: 'Cancels a pickup.', input_schema_json: '{"type": "object"}' };
const IMPROVEMENT = {
  description: 'Looks up a parcel by its id.',
  parameters: [{ pointer: '/input_schema/properties/id', description: 'The tracking id.' }],
  explanation: 'Say what it returns.',
};
const suggestion = (prompt, tool, input_json = '{}') => ({ kind: 'near-miss', prompt, calls: [{ tool, input_json }] });

let api;
beforeEach(async () => {
  api = await startFakeApi();
});
afterEach(() => api.close());

const assistant = (model = 'claude-sonnet-5-6') => ({ ...engineFor(api), model, signal: new AbortController().signal });
const answer = (value) => api.enqueue([text(JSON.stringify(value))]);
const material = () => JSON.parse(api.sent()[0].messages[0].content);

const draft = (model) => draftTool('Cancel a pickup', TOOLS, assistant(model));
const suggest = (model) => suggestCases(TOOLS, [caseOf('Known', 'track')], undefined, assistant(model));
const improve = (model, failures = []) =>
  improveTool({ document: parseDocument(TRACK_TEXT), otherTools: [TOOLS[1]], failures, notes: '' }, assistant(model));

describe.each([
  ['a draft', draft, DRAFT],
  ['suggestions', suggest, { cases: [suggestion('Lost it', 'find')] }],
  ['an improvement', improve, IMPROVEMENT],
])('asking for %s', (_kind, help, good) => {
  test('uses structured output, in a request that passes preflight on every model', async () => {
    for (const model of Object.keys(MODELS)) {
      answer(good);
      await help(model);
      const body = api.sent().at(-1);
      expect(Object.keys(body)).not.toContain('tool_choice');
      const asStrictTool = { name: 'answer', strict: true, input_schema: body.output_config.format.schema };
      const findings = [...lintRequest(body), ...lintRequest({ model, tools: [asStrictTool] })];
      expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
    }
  });

  test.each([
    [[text('Certainly!')], /not JSON/],
    [[text('{"answer": 42}')], /not in the format/],
    [{ content: [text(JSON.stringify(good))], stop_reason: 'refusal' }, /declined/],
    [{ content: [text(JSON.stringify(good))], stop_reason: 'max_tokens' }, /cut off/],
    [{ content: [text(JSON.stringify(good))], stop_reason: 'schema_enforcement_failed' }, /could not fit/],
    [apiError(401), /key was not accepted/],
  ])('says why nothing comes of %j', async (reply, message) => {
    api.enqueue(reply);
    const error = await help().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(AssistError);
    expect(error.message).toMatch(message);
  });
});

describe('a draft', () => {
  test('takes a name that is free', async () => {
    answer({ ...DRAFT, name: 'track' });
    expect((await draft()).tool).toEqual({
      name: 'track_2',
      description: DRAFT.description,
      input_schema: { type: 'object' },
    });
  });

  test.each([
    [{ name: 'cancel pickup' }, /API would reject/],
    [{ input_schema_json: '{"type": "array"}' }, /API would reject/],
    [{ input_schema_json: '{"type":' }, /not valid JSON/],
  ])('is refused with %j', async (fault, message) => {
    answer({ ...DRAFT, ...fault });
    await expect(draft()).rejects.toThrow(message);
  });
});

describe('suggestions', () => {
  test('start with the tools that have no case, are marked, and lose those that could never pass', async () => {
    answer({
      cases: [
        suggestion('Lost it', 'find'),
        { kind: 'direct', prompt: 'Hello', calls: [] },
        suggestion('Known', 'track'),
        suggestion('Unknown tool', 'refund'),
        suggestion('Unknown argument', 'find', '{"email": "a"}'),
        suggestion('Wrong type', 'find', '{"id": 7}'),
        suggestion('Not JSON', 'find', 'id=7'),
      ],
    });
    const { usable, dropped } = await suggest();
    expect(material().tools.map(({ name }) => name)).toEqual(['find', 'track']);
    expect(usable).toEqual([
      { kind: 'near-miss', draft: { prompt: 'Lost it', expect: [{ tool: 'find' }], modelWritten: true } },
      { kind: 'no-call', draft: { prompt: 'Hello', expect: [], modelWritten: true } },
    ]);
    expect(dropped).toHaveLength(5);
  });

  test('with nothing usable say why', async () => {
    answer({ cases: [suggestion('Refund me', 'refund')] });
    await expect(suggest()).rejects.toThrow(/no usable case.*refund/);
  });
});

describe('an improvement', () => {
  test('changes the descriptions and not a byte besides', async () => {
    answer(IMPROVEMENT);
    const expected = TRACK_TEXT.replace('Tracks.', IMPROVEMENT.description).replace('Id.', 'The tracking id.');
    expect((await improve()).after).toBe(expected);
  });

  test('is asked for with the hints, the neighbours and half of the failed cases', async () => {
    const results = [
      { outcome: 'wrong-tool', reason: 'Expected track, got find.', calls: [{ tool: 'find', input: {} }] },
    ];
    const failed = ['a', 'b', 'c', 'd'].map((prompt) => ({ evalCase: caseOf(prompt, 'track'), failed: 1, results }));
    const unrelated = { evalCase: caseOf('other', 'book'), failed: 1, results };
    answer(IMPROVEMENT);
    const { shownCaseIds } = await improve(undefined, failuresToShow('track', [unrelated, ...failed]));
    expect(shownCaseIds).toEqual(['a', 'c']);
    expect(material()).toMatchObject({
      failed_cases: [{ prompt: 'a' }, { prompt: 'c' }],
      neighbouring_tools: [{ name: 'find' }],
    });
    expect(material().hints.length).toBeGreaterThan(0);
    expect(api.sent()[0].system).toMatch(/Invent no behaviour/);
  });

  test.each([
    [{ parameters: [{ pointer: '/input_schema/properties/email', description: 'New.' }] }, /does not have/],
    [{ description: ' ' }, /empty description/],
    [{ description: 'Tracks.', parameters: [] }, /no change/],
    [{ parameters: 'none' }, /not in the format/],
  ])('is refused with %j', async (fault, message) => {
    answer({ ...IMPROVEMENT, ...fault });
    await expect(improve()).rejects.toThrow(message);
  });
});

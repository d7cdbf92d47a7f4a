import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { caseOf, engineFor, entryOf, parcelTool } from '../../testing/evals';
import { apiError, startFakeApi, text } from '../../testing/fake-api';
import { lintRequest } from '../../testing/lint';
import { estimateRequest } from '../budget/estimate';
import { MODELS } from '../claude/models';
import { summarize } from '../evals/summary';
import { newWorkspace } from '../workspace/workspace';
import { AssistError } from './ask';
import { draftTool } from './draft';
import { failuresToShow } from './failed-cases';
import { estimateImproving, improveTool, sizeOf } from './improve';
import { remainingProblems, withProposal } from './proposal';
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
const BRIEF = { toolId: 'track', tool: JSON.parse(TRACK_TEXT), hints: [], failures: [] };
const improve = (model) => improveTool(BRIEF, [BRIEF.tool, TOOLS[1]], '', assistant(model));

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
    expect(withProposal({ id: 'track', text: TRACK_TEXT }, await improve()).text).toBe(expected);
  });

  test('keeps what can be used of an answer, and says what cannot', async () => {
    const stray = { pointer: '/input_schema/required', description: 'New.' };
    answer({ ...IMPROVEMENT, description: ' ', parameters: [stray, ...IMPROVEMENT.parameters] });
    const { rewordings, explanation } = await improve();
    expect(rewordings).toEqual([
      { path: ['input_schema', 'properties', 'id'], before: 'Id.', after: 'The tracking id.' },
    ]);
    expect(explanation).toMatch(/Left out.*required/);
  });

  test('that changes nothing is no proposal', async () => {
    answer({ ...IMPROVEMENT, description: 'Tracks.', parameters: [] });
    await expect(improve()).rejects.toThrow(/no change/);
  });

  test('is priced by the request that is sent, each at its own length', async () => {
    answer(IMPROVEMENT);
    await improve();
    const size = sizeOf(BRIEF, [BRIEF.tool, TOOLS[1]], 'claude-sonnet-5-6');
    expect(size.input_tokens).toBe(estimateRequest(api.sent()[0], 'claude-sonnet-5-6'));
    const costOf = (count) => estimateImproving(Array(count).fill(size), '', 'claude-haiku-5-5').cost;
    expect(costOf(1000)).toBeCloseTo(1000 * costOf(1), 9);
  });
});

test('a failed case that is held back from one tool is shown to no other', () => {
  const blamed = { a: ['track'], b: ['track', 'find'], c: ['track', 'find'], d: ['find', 'track'], e: [] };
  const cases = Object.keys(blamed).map((prompt) => caseOf(prompt, 'track'));
  const results = Object.entries(blamed).map(([caseId, tools]) => {
    return { caseId, tools, model: 'm', calls: [], outcome: tools.length > 0 ? 'wrong-tool' : 'pass' };
  });
  const shown = failuresToShow({
    run: { tools: TOOLS.map((tool) => entryOf(tool)) },
    summary: summarize(cases, results, 'm'),
  });
  const prompts = (id) => shown.get(id).map(({ evalCase }) => evalCase.prompt);
  expect([prompts('track'), prompts('find')]).toEqual([
    ['a', 'c', 'd'],
    ['c', 'd'],
  ]);
});

test('a finding about a neighbour names it, so that no tool is said to read like itself', () => {
  const tools = ['find_parcel', 'find_parcels'].map((name) =>
    entryOf({ ...parcelTool(name), description: 'Finds where a parcel is now.' }),
  );
  const problems = remainingProblems(tools[0], { rewordings: [] }, { ...newWorkspace('Parcels'), tools });
  expect(problems.find(({ rule }) => rule === 'look-alike').message).toMatch(/^find_parcels: Reads much like/);
});

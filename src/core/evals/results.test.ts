import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { caseOf, entryOf, parcelTool, planOf } from '../../testing/evals';
import { migrate } from '../workspace/migrations';
import { newWorkspace } from '../workspace/workspace';
import { baselineFor } from './baseline';
import { compareSides, verdictOf } from './compare';
import { confusionOf, toolScores } from './confusion';
import { csvReport } from './csv';
import { tokensOf } from './effort';
import { couldNotRun, grade } from './grade';
import { uncoveredTools } from './offered';
import { replyText } from './report';
import { restoreDefinitions } from './restore';
import { withResults } from './run';
import { loadRuns } from './saved-run';
import { sidesOf } from './summary';
import { isReordered, toolChanges } from './tool-changes';

const MODEL = 'claude-sonnet-5-6';

/** Each row is a case and then its tries: the names of the tools called, or null for one that could not run. */
function sideOf(rows, overrides = {}) {
  const cases = rows.map(([evalCase]) => evalCase);
  const run = { ...planOf(cases), id: 'run', number: 1, startedAt: 0, dryRun: false, ...overrides };
  const results = rows.flatMap(([evalCase, ...tries]) =>
    tries.map((tools, index) => {
      const calls = (tools ?? []).map((tool) => ({ tool, input: {} }));
      const checked = calls.map((call) => ({ ...call, check: { status: 'valid' } }));
      const verdict = tools ? grade(evalCase.expect, checked) : couldNotRun('Overloaded.');
      return { caseId: evalCase.id, model: MODEL, repeat: index + 1, calls, turns: [], ...verdict };
    }),
  );
  return sidesOf({ run, results })[0];
}

const A = caseOf('a', 'track');
const B = caseOf('b', 'find');
const C = caseOf('c');

describe('a summary', () => {
  test('repeats that agree do not narrow the interval', () => {
    const once = sideOf([
      [A, ['track']],
      [B, ['track']],
    ]).summary.passRate;
    const often = sideOf([
      [A, ...Array(20).fill(['track'])],
      [B, ...Array(20).fill(['track'])],
    ]).summary.passRate;
    expect(often).toEqual(once);
    expect(once).toMatchObject({ rate: 0.5, cases: 2 });
  });

  test('what could not run is neither a pass nor a failure', () => {
    const { summary } = sideOf([
      [A, ['track'], null],
      [B, null],
      [C, [], ['find'], ['find']],
    ]);
    expect(summary).toMatchObject({ passed: 2, failed: 2, errored: 2, passRate: { cases: 2 } });
    expect(summary.passRate.rate).toBeCloseTo((1 + 1 / 3) / 2);
    expect(summary.cases.map(({ outcome, isFlaky }) => [outcome, isFlaky])).toEqual([
      ['pass', false],
      ['could-not-run', false],
      ['unwanted-call', true],
    ]);
  });

  test('a retried result replaces the one that could not run', () => {
    const retried = sideOf([[A, ['track']]]).results;
    expect(withResults(sideOf([[A, null]]), retried).results).toEqual(retried);
  });

  test('precision and recall count calls', () => {
    const { summary } = sideOf([
      [A, ['track'], ['track'], ['find'], [], null],
      [B, ['find']],
      [C, ['track'], []],
    ]);
    const confusion = confusionOf(summary.cases);
    expect(toolScores(confusion)).toEqual([
      { tool: 'track', expected: 4, called: 3, matched: 2, precision: 2 / 3, recall: 0.5 },
      { tool: 'find', expected: 1, called: 2, matched: 1, precision: 0.5, recall: 1 },
    ]);
    expect(confusion.get('track').get('find')).toMatchObject({ count: 1, caseIds: new Set(['a']) });
    expect(confusion.get(null).get(null).count).toBe(1);
  });
});

describe('a comparison', () => {
  const idsOf = (pairs) => pairs.map(({ after }) => after.evalCase.id);

  test('lists what was fixed and broken, and leaves out what is not like for like', () => {
    const edited = caseOf('edited', 'track');
    const before = sideOf([
      [A, ['find']],
      [B, ['find']],
      [C, null],
      [edited, ['find']],
    ]);
    const after = sideOf([
      [A, ['track']],
      [B, []],
      [C, []],
      [caseOf('edited', 'find'), ['find']],
    ]);
    const comparison = compareSides(before, after);
    expect([idsOf(comparison.fixed), idsOf(comparison.broken), comparison.leftOut]).toEqual([['a'], ['b'], 2]);
    expect(compareSides(before, after, (id) => id === 'b')).toMatchObject({ fixed: [], leftOut: 0 });
  });

  test.each([
    [5, 'unclear'],
    [6, 'better'],
  ])('%i cases fixed, each tried ten times, is %s', (count, direction) => {
    const cases = Array.from({ length: count }, (_, index) => caseOf(`case ${index}`, 'track'));
    const sideWith = (calls) => sideOf(cases.map((evalCase) => [evalCase, ...Array(10).fill(calls)]));
    expect(verdictOf(compareSides(sideWith([]), sideWith(['track']))).direction).toBe(direction);
  });

  test.each([7, 8, 100])('one try in %i counts the same up as down', (tries) => {
    const sideWith = (slips) =>
      sideOf(slips.map((slip, index) => [caseOf(`${index}`), ...Array(tries - 1).fill([]), slip ? ['find'] : []]));
    const slips = [...Array(6).fill(true), false];
    const [before, after] = [sideWith(slips), sideWith(slips.map((slip) => !slip))];
    expect([compareSides(before, after).pValue, compareSides(after, before).pValue]).toEqual([0.125, 0.125]);
  });

  test.each([
    [['origin', 'destination'], 'destination', false],
    [['from', 'to'], 'to', false],
    [['from', 'to'], 'from', true],
    [['speed', 'from', 'destination'], 'from', true],
  ])('with the parameters %j, origin changed to %s is the same case: %s', (parameters, name, isSame) => {
    const sideWith = (names, argument) => {
      const properties = Object.fromEntries(names.map((parameter) => [parameter, {}]));
      const tools = [entryOf({ name: 'ship', input_schema: { type: 'object', properties } })];
      return sideOf([[{ ...A, expect: [{ tool: 'ship', input: { [argument]: 'Paris' } }] }, []]], { tools });
    };
    const [before, after] = [sideWith(['origin', 'destination'], 'origin'), sideWith(parameters, name)];
    expect(compareSides(before, after).leftOut).toBe(isSame ? 0 : 1);
    expect(restoreDefinitions(after.run, before.run).cases).toEqual((isSame ? before : after).run.cases);
  });

  test('is never made between a Dry run and a real one', () => {
    expect(compareSides(sideOf([[A, []]], { dryRun: true }), sideOf([[A, ['track']]]))).toBeUndefined();
  });

  test('follows a renamed tool', () => {
    const tools = [entryOf(parcelTool('locate'), 'track'), entryOf(parcelTool('find'), 'imported again')];
    const before = sideOf([[A, ['find']]]);
    const after = sideOf([[caseOf('a', 'locate'), ['locate']]], { tools });
    expect(idsOf(compareSides(before, after).fixed)).toEqual(['a']);
    expect(toolChanges(before.run.tools, tools).map(({ name }) => name)).toEqual(['locate']);
  });
});

test('restoring a run brings its definitions back, deletes nothing, and takes the cases along', () => {
  const run = planOf([{ ...A, expect: [{ tool: 'track', input: { id: 'PX-1' } }] }]);
  const renamed = { name: 'locate', input_schema: { type: 'object', properties: { parcel: { type: 'string' } } } };
  const workspace = {
    ...newWorkspace('Parcels'),
    tools: [entryOf(renamed, 'track'), entryOf(parcelTool('book'))],
    cases: [{ ...A, expect: [{ tool: 'locate', input: { parcel: 'PX-1' } }] }, caseOf('newer', 'locate')],
  };
  const restored = restoreDefinitions({ ...workspace, settings: { ...workspace.settings, forcedTool: 'locate' } }, run);
  expect(restored.settings.forcedTool).toBe('track');
  expect(restored.tools).toEqual([run.tools[0], { ...workspace.tools[1], enabled: false }, run.tools[1]]);
  expect(restored.cases).toEqual([run.cases[0], caseOf('newer', 'track')]);
});

test('saved runs load again, and a damaged record costs only itself', () => {
  const { run, results } = sideOf([[{ ...A, expect: [{ tool: 'track', input: { id: null } }] }, ['track'], null]]);
  const saved = JSON.parse(JSON.stringify(results.map((result) => ({ runId: run.id, result }))));
  expect(loadRuns([{ id: 7 }, run], [...saved, { runId: run.id, result: {} }])).toEqual([{ run, results }]);
});

test('no cell of the CSV is a formula', () => {
  const prompts = ['=1+1', '+1', '-1', '@A1', ' =1', '\t=1', '=1\n+2', '＝1'];
  const plain = 'Say "hi", then;=1\nand more';
  const csv = csvReport(sideOf([...prompts, plain].map((prompt) => [caseOf(prompt), ['=cmd']])));
  const { data } = Papa.parse(csv, { header: true, skipEmptyLines: true });
  expect(data.map(({ prompt }) => prompt)).toEqual([...prompts.map((prompt) => `'${prompt}`), plain]);
  expect(data[0].called).toBe("'=cmd({})");
});

describe('the baseline', () => {
  const [pass, fail] = [['track'], []];
  const cases = ['a', 'b', 'c'].map((id) => caseOf(id, 'track'));
  const numbered = (number, tries, planned = tries.length) =>
    sideOf(
      tries.map((calls, index) => [cases[index], calls]),
      { id: `${number}`, number, startedAt: number, cases: cases.slice(0, planned) },
    );
  const [first, latest] = [numbered(1, [fail, pass, pass]), numbered(3, [pass, fail, fail])];

  test.each([
    ['a run of the failed cases', numbered(2, [pass]), 1],
    ['a cancelled run', numbered(2, [pass, fail], 3), 1],
    ['an ungraded run', numbered(2, [null, null, null]), 1],
    ['a run that was mostly ungraded', numbered(2, [pass, null, null]), 1],
    ['a whole run', numbered(2, [pass, pass, pass]), 2],
  ])('after %s', (_, between, number) => {
    const baseline = baselineFor(latest, [latest, between, first]);
    expect([baseline.run.number, compareSides(baseline, latest).broken.length]).toEqual([number, 2]);
  });
});

test('the order of the tools is a change, and is restored', () => {
  const run = planOf([]);
  const [track, find] = run.tools;
  const book = entryOf(parcelTool('book'));
  expect([isReordered(run.tools, [find, track]), isReordered(run.tools, [book, track, find])]).toEqual([true, false]);
  const restored = (tools) => restoreDefinitions({ ...newWorkspace('Parcels'), tools }, run).tools.map(({ id }) => id);
  expect(restored([find, book, track])).toEqual(['track', 'book', 'find']);
  expect(restored([find])).toEqual(['track', 'find']);
});

test('a run of version 1 opens whole', () => {
  const turn = (stop_reason, text) => ({
    outcome: 'complete',
    durationMs: 1,
    reply: {
      envelope: { stop_reason, usage: { output_tokens: 1 } },
      blocks: [{ content: { type: 'text', text }, state: 'complete' }],
    },
  });
  const mock = { content: 'Ok', isError: false };
  const { run } = sideOf([[C]], { tools: [{ ...entryOf(parcelTool('track')), mock }] });
  const turns = [turn('pause_turn', 'One. '), turn('schema_enforcement_failed', 'Lost. '), turn('end_turn', 'Two.')];
  const result = {
    caseId: 'c',
    model: MODEL,
    repeat: 1,
    outcome: 'pass',
    reason: '',
    differences: [],
    calls: [],
    turns,
  };
  const [record] = loadRuns([migrate('eval-run', 1, run)], [migrate('eval-result', 1, { runId: run.id, result })]);
  expect(record.run).toMatchObject({ cases: [C], tools: [{ mocks: [mock] }] });
  expect([replyText(record.results[0]), tokensOf(record.results[0]).output_tokens]).toEqual(['One. Two.', 3]);
});

test('tools with no case are named', () => {
  expect(uncoveredTools([A, C], [parcelTool('track'), parcelTool('find')])).toEqual(['find']);
});

import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS, newTool } from '../workspace/workspace';
import { coverageOf } from './by-tool';

const tools = ['a', 'b'].map((name) => newTool(JSON.stringify({ name })));
const cases = ['one', 'two'].map((id) => ({ id, prompt: id, expect: [{ tool: 'a' }] }));
const workspace = { tools, cases, settings: DEFAULT_SETTINGS };
const { model } = DEFAULT_SETTINGS;

const record = (outcomes, run = {}) => ({
  run: { tools, cases: cases.filter(({ id }) => outcomes[id]), models: [model], dryRun: false, ...run },
  results: Object.entries(outcomes).map(([caseId, outcome]) => ({ caseId, model, repeat: 1, outcome })),
});
const ofA = (now, ...records) => coverageOf(now, records).tools.get(tools[0].id);
const whole = record({ one: 'pass', two: 'missed-call' });

test('each case counts with its latest real result', () => {
  expect(ofA(workspace, whole)).toEqual({ cases: 2, graded: 2, passRate: 0.5, isOutdated: false });
  expect(ofA(workspace, record({ two: 'pass' }), whole)).toMatchObject({ graded: 2, passRate: 1 });
  expect(ofA(workspace, record({ two: 'pass' }, { dryRun: true }), whole).passRate).toBe(0.5);
  expect(coverageOf(workspace, [whole]).tools.has(tools[1].id)).toBe(false);
});

test('an edited case loses its result, and an edited tool dates it', () => {
  const edited = { ...workspace, cases: [cases[0], { ...cases[1], prompt: 'Another' }] };
  expect(ofA(edited, whole)).toMatchObject({ cases: 2, graded: 1, passRate: 1 });
  const reworded = { ...workspace, tools: [{ ...tools[0], text: '{"name": "a", "description": "New"}' }] };
  expect(ofA(reworded, whole).isOutdated).toBe(true);
});

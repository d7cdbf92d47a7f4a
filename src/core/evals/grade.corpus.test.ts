import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { corpusFiles, corpusPath } from '../../testing/corpus';
import { legalToolName } from '../claude/names';
import { isObject } from '../document/json';
import { readTools } from '../formats/read';
import { validateInput } from '../schema/validate-input';
import { ABSENT, anyOf } from '../workspace/match';
import { callsIn } from './calls';
import { grade } from './grade';

const BREAK_THEIR_SCHEMA = [
  'simple_javascript_15',
  'simple_javascript_5',
  'simple_python_149',
  'simple_python_200',
  'simple_python_307',
];

const linesOf = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const product = (lists) =>
  lists.reduce((rows, list) => rows.flatMap((row) => list.map((item) => [...row, item])), [[]]);

// In the benchmark, every member of an object is a list of accepted values, in which '' means "left out".
function expectationOf(value) {
  if (Array.isArray(value)) return value.map(expectationOf);
  if (!isObject(value)) return value;
  const optionOf = (option) => (option === '' ? ABSENT : expectationOf(option));
  return Object.fromEntries(Object.entries(value).map(([key, options]) => [key, anyOf(options.map(optionOf))]));
}

function everyValueOf(value) {
  if (Array.isArray(value)) return product(value.map(everyValueOf));
  if (!isObject(value)) return [value];
  const members = Object.entries(value).map(([key, options]) => options.flatMap(everyValueOf).map((one) => [key, one]));
  return product(members).map((entries) => Object.fromEntries(entries.filter(([, one]) => one !== '')));
}

async function toolsOf(question) {
  return (await readTools(JSON.stringify(question.function))).tools.map(({ definition }) => definition);
}

async function outcomeOf({ expected, tools }, calls) {
  const blocks = calls.map(({ tool, input }) => ({
    content: { type: 'tool_use', name: tool, input },
    state: 'complete',
  }));
  const checked = await callsIn([{ blocks, answers: [] }], expected, tools, async (schema, input) =>
    validateInput(schema, input),
  );
  return grade(expected, checked).outcome;
}

const tasks = [];

beforeAll(async () => {
  for (const { name, text } of corpusFiles('bfcl/possible_answer')) {
    const questions = linesOf(readFileSync(corpusPath('bfcl', name), 'utf8'));
    for (const { id, ground_truth } of linesOf(text)) {
      const truths = ground_truth.flatMap(Object.entries).map(([tool, input]) => [legalToolName(tool), input]);
      const choices = truths.map(([tool, accepted]) => everyValueOf(accepted).map((input) => ({ tool, input })));
      const first = choices.map(([call]) => call);
      tasks.push({
        id,
        tools: await toolsOf(questions.find((question) => question.id === id)),
        expected: truths.map(([tool, accepted]) => ({ tool, input: expectationOf(accepted) })),
        first,
        // Every accepted form of each call in turn, with the calls in reverse order.
        replies: choices.flatMap((calls, index) => calls.map((call) => first.with(index, call).reverse())),
      });
    }
  }
});

const sound = () => tasks.filter(({ id }) => !BREAK_THEIR_SCHEMA.includes(id));

test('every accepted answer passes, but for five that break their own schema', async () => {
  const others = new Set();
  for (const task of tasks) {
    for (const reply of task.replies) {
      const outcome = await outcomeOf(task, reply);
      if (outcome !== 'pass') others.add(`${task.id} ${outcome}`);
    }
  }
  expect(tasks).toHaveLength(330);
  expect(others).toEqual(new Set(BREAK_THEIR_SCHEMA.map((id) => `${id} invalid-input`)));
});

test('another tool, a call fewer or a call more each get their own outcome', async () => {
  for (const task of tasks) {
    const [call, ...rest] = task.first;
    const other = task.tools.find(({ name }) => name !== call.tool)?.name ?? 'another_tool';
    expect(await outcomeOf(task, [{ ...call, tool: other }, ...rest]), task.id).toBe('wrong-tool');
    expect(await outcomeOf(task, rest), task.id).toBe('missed-call');
    expect(await outcomeOf(task, [call, ...task.first]), task.id).toBe('unwanted-call');
  }
});

function changed(value) {
  if (typeof value === 'number') return value + 7919;
  if (typeof value === 'string') return `${value} changed`;
  return Array.isArray(value) && value.length > 0 ? [...value, value[0]] : undefined;
}

test('a changed argument is wrong, or invalid where the schema forbids it', async () => {
  const seen = { 'wrong-arguments': 0, 'invalid-input': 0 };
  for (const task of sound()) {
    const [call, ...rest] = task.first;
    const schema = task.tools.find(({ name }) => name === call.tool).input_schema;
    for (const [name, value] of Object.entries(call.input)) {
      if (changed(value) === undefined) continue;
      const input = { ...call.input, [name]: changed(value) };
      const { status, formatMisses } = validateInput(schema, input);
      const outcome = status === 'valid' && !formatMisses ? 'wrong-arguments' : 'invalid-input';
      expect(await outcomeOf(task, [{ ...call, input }, ...rest]), `${task.id} ${name}`).toBe(outcome);
      seen[outcome]++;
    }
  }
  expect(seen['wrong-arguments']).toBeGreaterThan(600);
  expect(seen['invalid-input']).toBeGreaterThan(20);
});

test('an irrelevant question passes with no call, and with no other reply', async () => {
  for (const question of linesOf(readFileSync(corpusPath('bfcl', 'BFCL_v4_irrelevance.json'), 'utf8'))) {
    const task = { expected: [], tools: await toolsOf(question) };
    expect(await outcomeOf(task, [])).toBe('pass');
    expect(await outcomeOf(task, [{ tool: task.tools[0].name, input: {} }])).toBe('unwanted-call');
  }
});

import { expect, test } from 'vitest';
import { toolUse } from '../../../testing/fake-api';
import { testProgram } from '../../../testing/program-checks';
import { compile, fixtureTools, generate, resultsIn, runProgram } from '../../../testing/programs';
import { testServer } from '../../../testing/server-checks';
import { parseDocument } from '../../document/parse';

testProgram('typescript');
testProgram('zod');
testServer('mcp-typescript', (text) => text.replace(/throw new Error\("This tool.*/, 'return { kg: 2 };'));

test('input types are real ones', async () => {
  const { text } = generate('typescript', [...fixtureTools('typable-schemas'), ...fixtureTools('untypable-schemas')]);
  const uses = `
    export const good: TaggedInput = { figure: { kind: "square", side: 1 } };
    // @ts-expect-error
    export const missing: TaggedInput = { figure: { kind: "square" } };
    // @ts-expect-error
    export const deep: TreeInput = { root: { label: "a", children: [{ label: 1 }] } };`;
  await expect(compile([text + uses])).resolves.toBeUndefined();
});

test('Zod adds nothing that a strict tool cannot have', async () => {
  const strict = fixtureTools('hostile-text').find((tool) => tool.strict);
  const { sent } = await runProgram('zod', generate('zod', [strict]).text);
  expect(sent[0].tools[0].input_schema).toEqual(strict.input_schema);
});

test('what JavaScript does to big numbers and numeric keys is listed', () => {
  const schema = '{"properties": {"b": {"const": 9007199254740993}, "1": {"const": 1.50}}}';
  const { losses } = generate('typescript', [parseDocument(`{"name": "a", "input_schema": ${schema}}`).value]);
  expect(losses.map(({ message }) => message)).toEqual([
    expect.stringContaining('rounds a number'),
    expect.stringContaining('moves keys'),
  ]);
});

test.each([
  { properties: { code: { pattern: '^\\d\\-\\d$' } } },
  { patternProperties: { '^co\\-?de': { const: '1-2' } } },
])('a pattern that Unicode mode refuses works, and leaves the others alone: %j', async (old) => {
  const { text } = generate('typescript', [
    { name: 'old', input_schema: { type: 'object', ...old } },
    { name: 'greet', input_schema: { type: 'object', properties: { who: { pattern: '^\\p{L}+$' } } } },
  ]);
  const calls = [toolUse('old', { code: '1-2' }), toolUse('greet', { who: 'Zoë' }), toolUse('old', { code: 'x' })];
  const { sent } = await runProgram('typescript', text, [calls]);
  expect(resultsIn(sent[1]).map(({ is_error }) => !is_error)).toEqual([true, true, false]);
});

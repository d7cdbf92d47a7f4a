import { expect, test } from 'vitest';
import { readTools } from '../formats/read';
import { projectOf } from '../source/project';
import { editsFrom } from './edits';
import { readProject } from './read';
import { planProjectWrite } from './write';

const SCHEMA = { type: 'object', properties: { id: { type: 'string', description: 'The id.' } } };
const tool = (name, description = 'Old.') => ({ name, description, input_schema: SCHEMA });
const literal = (name, description) => `export const ${name} = ${JSON.stringify(tool(name, description))};\n`;

async function applied(texts, edited, scope = {}) {
  const project = projectOf(texts);
  const reading = await readProject(project, scope);
  const base = reading.files.flatMap(({ path, tools }) => tools.map((each) => ({ ...each, file: path })));
  const { edits, left } = await editsFrom(base, await readTools(JSON.stringify(edited)));
  const plan = await planProjectWrite(project, scope, reading, edits);
  const files = Object.fromEntries(plan.files.map(({ path, after }) => [path, after]));
  return { files, left: [...left, ...plan.left].map(({ reason }) => reason) };
}

test.each([
  ['tools.yaml', (text) => `# ours\n- name: a\n  description: '${text}' # why\n  input_schema: { type: object }\n`],
  [
    'mcp.json',
    (text) => `{"tools": [{"name": "a", "title": "A", "description": "${text}", "inputSchema": {"type": "object"}}]}`,
  ],
  [
    'openai.json',
    (text) => `[{"type":"function","function":{"name":"a","description":"${text}","parameters":{"type":"object"}}}]`,
  ],
  ['gemini.json', (text) => `\uFEFF[{"name": "a",\r\n"description": "${text}", "parameters": {"type": "OBJECT"}}]`],
])('%s changes only where it was edited', async (path, write) => {
  const edited = { name: 'a', description: 'New.', input_schema: { type: 'object' } };
  expect(await applied({ [path]: write('Old.') }, edited)).toEqual({ files: { [path]: write('New.') }, left: [] });
});

test('a file of data takes a new name, type, field and tool, and never loses one', async () => {
  const [a, b, c] = [tool('a', 'Gets a parcel.'), tool('b', 'Books.'), { name: 'c', input_schema: { type: 'object' } }];
  const changed = {
    ...a,
    name: 'a_parcel',
    strict: true,
    input_schema: { ...SCHEMA, properties: { id: { type: 'integer', description: 'The id.' } } },
  };
  const { files, left } = await applied({ 'tools.json': JSON.stringify([a, b], null, 2) }, [changed, c]);
  expect(files['tools.json']).toBe(JSON.stringify([changed, b, c], null, 2));
  expect(left).toEqual(['A whole tool has to be removed by hand.']);
});

test('a value that an alias shares is left, and the rest is written', async () => {
  const write = (text) =>
    `- { name: a, description: ${text}, input_schema: &s { type: object } }\n- { name: b, input_schema: *s }\n`;
  const edited = [
    { name: 'a', description: 'New', input_schema: { type: 'object', required: [] } },
    { name: 'b', input_schema: { type: 'object' } },
  ];
  const { files, left } = await applied({ 't.yaml': write('Old') }, edited);
  expect([files, left.length]).toEqual([{ 't.yaml': write('New') }, 1]);
});

test('what the edited format cannot hold is not removed', async () => {
  const write = (text) => `const a = ${JSON.stringify({ ...tool('a', text), strict: true })};`;
  const edited = { tools: [{ name: 'a', description: 'New.', inputSchema: SCHEMA }] };
  expect(await applied({ 'a.ts': write('Old.') }, edited)).toEqual({ files: { 'a.ts': write('New.') }, left: [] });
});

test('namesakes are told apart by their order, or else left', async () => {
  const texts = { 'one.ts': literal('a'), 'two.ts': literal('a') };
  expect((await applied(texts, [tool('a', 'New.'), tool('a')])).files).toEqual({ 'one.ts': literal('a', 'New.') });
  expect(await applied(texts, [tool('a', 'New.')])).toEqual({ files: {}, left: [expect.stringContaining('Several')] });
});

test('a saved copy beside the code is not taken for the tool', async () => {
  const texts = { 'a.ts': literal('a'), 'saved.json': JSON.stringify([tool('a')]) };
  expect(await applied(texts, [tool('a', 'New.')])).toEqual({ files: { 'a.ts': literal('a', 'New.') }, left: [] });
});

test('nothing outside the folder is written', async () => {
  const code = "import { TEXT } from '../text';\nconst a = { name: 'a', description: TEXT, input_schema: {} };";
  const texts = { 'src/a.ts': code, 'text.ts': "export const TEXT = 'Old.';" };
  const edited = { name: 'a', description: 'New.', input_schema: {} };
  expect(await applied(texts, edited, { folder: 'src' })).toEqual({
    files: {},
    left: [expect.stringContaining('outside')],
  });
  expect(Object.keys((await applied(texts, edited, { file: 'src/a.ts' })).files)).toEqual(['text.ts']);
});

test('a text that a server also lists in an output schema is left as shared', async () => {
  const project = projectOf({ 'a.ts': literal('a') });
  const base = { ...tool('a'), outputSchema: SCHEMA };
  const input_schema = { ...SCHEMA, properties: { id: { type: 'string', description: 'New.' } } };
  const plan = await planProjectWrite(project, {}, await readProject(project), [
    { base, edited: { ...base, input_schema } },
  ]);
  expect([plan.files, plan.left.map(({ sharedWith }) => sharedWith)]).toEqual([[], [['a']]]);
});

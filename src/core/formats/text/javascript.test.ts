import { describe, expect, test } from 'vitest';
import { readTools } from '../read';

const tool = (name) => `{ name: '${name}', input_schema: { type: 'object' } }`;
const TWO = `const read = ${tool('read')};\nconst write = ${tool('write')};\n`;
const namesIn = async (text) => (await readTools(text)).tools.map(({ definition }) => definition.name);

describe('each tool is taken once', () => {
  test.each([
    'const registry = { read, write };',
    'const handlers = [{ tool: read }];',
    'const list = [read, write]; const config = { list };',
    'const tools = [read, { ...write, strict: true }];',
    'const tools = [{ type: "function", function: read }, { type: "function", function: write }];',
    'const choice = { type: "tool", name: "read" }; const options = { choice };',
    'const tools = [read]; tools.push(write);',
  ])('beside %s', async (code) => {
    const names = await namesIn(TWO + code);
    expect(names.toSorted((a, b) => a.localeCompare(b))).toEqual(['read', 'write']);
  });

  test('a spread under a new name is another tool, and a nameless base is none', async () => {
    expect(await namesIn(`${TWO}const cached = { ...read, name: 'cached' };`)).toEqual(['read', 'write', 'cached']);
    expect(await namesIn("const base = { input_schema: {} }; const a = { ...base, name: 'a' };")).toEqual(['a']);
  });

  test('a request does not hide a tool that it mentions outside its list', async () => {
    expect(await namesIn(`${TWO}run({ tools: [write], fallback: read });`)).toEqual(['read', 'write']);
  });
});

describe('changes', () => {
  const script = `const props = {}, required = ['a'], anyOf = [], other = {}, b = 'b';
    const tools = [{ name: 'a', input_schema: { properties: { ...props }, required, anyOf } }];\n`;

  test.each([
    ['props.b = {}', 'props'],
    ['(props as Props).b ??= {}', 'props'],
    ['Object.assign(props, more)', 'props'],
    ['const alias = props; alias.b = {}', 'alias'],
    ['required.push("b")', 'required'],
    ['required.push(b)', 'required'],
    ['required.pop()', 'required'],
    ['anyOf.push({ type: "object", properties: {} })', 'anyOf'],
    ['for (const each of tools) each.strict = true', 'tools'],
    ['tools.forEach((each) => { delete each.name })', 'tools'],
  ])('%s is refused', (code, name) => expect(readTools(script + code)).rejects.toThrow(`changes \`${name}\``));

  test.each(['other.b = 1', 'function f(props) { props.b = 1 }', '{ const required = []; required.push(b) }'])(
    '%s touches no tool',
    async (code) => expect(await namesIn(script + code)).toEqual(['a']),
  );

  test('a conversation may grow', async () => {
    const loop = `const messages = [{ role: 'user', content: 'Hi' }];
      create({ max_tokens: 9, tools, messages });
      messages.push(reply);`;
    expect(await readTools(script + loop)).toMatchObject({ prompt: 'Hi', settings: { maxTokens: 9 } });
  });
});

describe('scopes', () => {
  const made = '({ name, input_schema: {} })';

  test.each([
    `function make(name) { return ${made} }`,
    `const make = ({ name = 'a' }) => ${made}`,
    `for (const name of names) add${made}`,
    `{ const { name } = options; add${made} }`,
  ])('%s does not read the outer constant', (code) =>
    expect(readTools(`const name = 'server';\n${code}`)).rejects.toThrow('`name` has no fixed value'),
  );

  test('a parameter does not hide a constant outside its function', async () => {
    const text = `const name = 'a', tools = [${made}];\nfunction run(name, tools) { create({ tools }) }`;
    expect(await namesIn(text)).toEqual(['a']);
  });
});

test.each(['/', '$', '`'])('\\%s keeps its backslash only in Python', async (character) => {
  const list = `[{"name": "a\\${character}", "input_schema": {}}]`;
  expect(await namesIn(`tools = ${list}`)).toEqual([`a\\${character}`]);
  expect(await namesIn(`const tools = ${list}`)).toEqual([`a${character}`]);
});

import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { printCompact } from '../../document/print';
import { ImportError } from '../import-error';
import { readTools } from '../read';
import { checkSize, decodeText } from './decode';
import { readData } from './read-data';

const TOOLS = [
  {
    name: 'track',
    description: "Finds a parcel. It's “quick”.\nUse `id`, as in:\n```json\n{}\n```",
    strict: true,
    input_schema: { type: 'object', properties: { id: { type: 'string', pattern: '^\\d+$', default: null } } },
  },
  { name: 'quote', input_schema: { type: 'object', properties: { kg: { minimum: -1.5 } } } },
];
const JSON_TEXT = JSON.stringify(TOOLS, null, 2);
const LITERAL = JSON_TEXT.replace(/"(\w+)":/g, '$1:');
const PYTHON = JSON_TEXT.replace('true', 'True').replace('null', 'None');
const fenced = (language, code) => `\`\`\`\`${language}\n${code}\n\`\`\`\``;

const toolsIn = async (text, options) => (await readTools(text, options)).tools.map((tool) => tool.definition);
const faultIn = (text) =>
  readData(text).then(
    () => expect.unreachable(),
    (error) => error,
  );

describe('the same tools', () => {
  const forms = {
    JSON: JSON_TEXT,
    comments: `// Tools\n${JSON_TEXT.replace('"strict"', '/* why */ "strict"')} // end`,
    'trailing commas': JSON_TEXT.replace(/([}\]])\n/g, '$1,\n'),
    'JSON Lines': `${TOOLS.map((tool) => JSON.stringify(tool)).join('\n\n')}\n`,
    'JSON Lines with old line ends': TOOLS.map((tool) => JSON.stringify(tool)).join('\r'),
    'values in a row': TOOLS.map((tool) => JSON.stringify(tool, null, 2)).join('\n'),
    'items without their brackets': `${JSON_TEXT.slice(1, -2)},`,
    'a member without its braces': `"tools": ${JSON_TEXT},`,
    'a literal': `${LITERAL};`,
    'a request as a literal': `{ model: 'claude-sonnet-5-6', tools: ${LITERAL} }`,
    'a typed export': `import type { Tool } from 'sdk';\n\nexport const tools: Tool[] = ${LITERAL} as const;`,
    'a default export': `export default ${LITERAL} satisfies Tool[]`,
    CommonJS: `'use strict';\nmodule.exports = ${LITERAL};`,
    'a script': `const config = { port: 1 };\nconst tools = ${LITERAL};\nawait client.messages.create({ tools, messages: load() });`,
    'a call': `await client.messages.create({ messages, tools: ${LITERAL} });`,
    'constants and spreads': `const a = ${JSON.stringify(TOOLS[0])};\nconst rest = [${JSON.stringify(TOOLS[1])}];\nexport const tools = [a, ...rest];`,
    Python: PYTHON,
    'a Python assignment': `tools: list[ToolParam] = ${PYTHON}`,
    YAML: stringify(TOOLS),
    'YAML with a header': `# Tools\n---\n${stringify({ tools: TOOLS })}`,
    'YAML that starts with any key': stringify({ 'x-logo': 'a', 'see also': 'b', tools: TOOLS }),
    'YAML with quoted text': stringify(
      { 'x-logo': 'a', tools: TOOLS },
      { blockQuote: false, defaultStringType: 'QUOTE_SINGLE', defaultKeyType: 'PLAIN' },
    ),
    'YAML with a directive': `%YAML 1.2\n---\n${stringify(TOOLS)}`,
    'YAML documents': TOOLS.map((tool) => stringify(tool)).join('---\n'),
    'YAML with old line ends': stringify(TOOLS).replaceAll('\n', '\r'),
    'flow YAML': stringify(TOOLS, { collectionStyle: 'flow' }),
    'a fence': fenced('json', JSON_TEXT),
    'a fence on one line': `\`\`\`json ${JSON.stringify(TOOLS)}\`\`\``,
    'a list that is added to': `const tools = [${JSON.stringify(TOOLS[0])}];\ntools.push(${JSON.stringify(TOOLS[1])});`,
    'a fence in prose': `Here you are:\n\n${fenced('sh', 'npm i')}\n\n${fenced('', 'npm test')}\n\n${fenced('ts', `const tools = ${LITERAL}`)}\n\nEnjoy.`,
    'a fence in a list': `1. Add these.\n\n${fenced('json', JSON_TEXT).replace(/^/gm, '   ')}`,
    'a fence for each tool': TOOLS.map((tool) => fenced('yaml', stringify(tool))).join('\n\nAnd:\n\n'),
  };

  test.each(Object.entries(forms))('from %s', async (_form, text) => {
    expect(await toolsIn(text)).toEqual(TOOLS);
    expect(await toolsIn(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(TOOLS);
  });
});

describe('what is written is kept', () => {
  test.each([
    '{"b": 9007199254740993, "2": [1.0], "__proto__": {"x": 1},}',
    'b: 9007199254740993\n2: [1.0]\n__proto__: {x: 1}',
  ])('%s', async (text) => {
    const { value } = await readData(text);
    expect(printCompact(value)).toBe('{"b":9007199254740993,"2":[1.0],"__proto__":{"x":1}}');
    expect(Object.getPrototypeOf(value)).toBe(Object.prototype);
  });

  test('in code too', async () => {
    const { value } = await readData('{b: -9007199254740993, 2: [1], __proto__: {x: 1}}');
    expect(printCompact(value)).toBe('{"b":-9007199254740993,"2":[1],"__proto__":{"x":1}}');
  });

  test('YAML has aliases and merges, and none of the surprises of version 1.1', async () => {
    const { value } = await readData('a: &a {x: no, y: 2027-01-01}\nb: {y: 1, <<: *a}\nc: *a');
    expect(value).toEqual({ a: { x: 'no', y: '2027-01-01' }, b: { x: 'no', y: 1 }, c: { x: 'no', y: '2027-01-01' } });
  });

  test('text is joined as JavaScript would join it', async () => {
    const { value } = await readData(
      "const unit = 'kg';\nexport default { a: 'In ' + unit, b: `Up to ${3} ${unit}`, c: undefined }",
    );
    expect(value).toEqual({ a: 'In kg', b: 'Up to 3 kg' });
  });
});

describe('positions', () => {
  test.each([
    ['\uFEFF{"a": [1,\n  {"b": 2}]}', ['a', 1, 'b'], 2, 4],
    ['{"a": 1}\n{"a": 2}', [1, 'a'], 2, 2],
    ['a:\n  - 1\n  - b: 2', ['a', 1, 'b', 'missing'], 3, 5],
    ['{ a: [1,\n  { b: 2 }] }', ['a', 1, 'b'], 2, 5],
    ['Look:\n```json\n{"a": 1}\n```', ['a'], 3, 2],
  ])('in %j', async (text, path, line, column) => {
    expect((await readData(text)).positionOf(path)).toEqual({ line, column });
  });
});

describe('a fault names its cause and its line', () => {
  test.each([
    ['[\n{"name": "a",\n"description": "Fin', 3, 'cut off'],
    ['[\n{"name": "a"},\n', 2, 'cut off'],
    ['{"a": 1}\n{"a":', 2, 'cut off'],
    ['const tools = [\n{ name: "a",', 2, 'cut off'],
    ['```json\n[\n{"a": 1}', 3, 'cut off'],
    ['{"a": 1\n"b": 2}', 2, 'Expected a comma'],
    ['{"a": 1,\n"a": 2}', 2, 'appears twice'],
    ['a: 1\na: 2', 2, 'appears twice'],
    ['{\n"pattern": "^\\d+$"}', 2, 'escape'],
    ["{\n'pattern': '^\\d+$'}", 2, 'keep the backslash'],
    ['[{\n"a": NaN}]', 2, 'NaN'],
    ['{"a": -Infinity}\n{"a": 1}', 1, 'no number -Infinity'],
    ['a:\n\u00A0\u00A0b: 2', 2, 'no-break space'],
    ['{\n“name”: “a”}', 2, 'quotes'],
    ['const tools = [\n{ input_schema: z.object({}) }]', 2, 'never run'],
    ['const tools = [\n{ input_schema: schema }]', 2, '`schema` is not defined'],
    ['const tools = [{ name: "a", input_schema: {} }]\n.map(rename)', 1, 'may change it'],
    ['{\n"a": 1, # why\n"b": null}', 2, 'start with #'],
    ['[{"a": 1},\n...]', 2, 'left out'],
    ['\u200B{"a": 1}', 1, 'invisible'],
    ['const tools = [{ name: "a" }];\ntools.push(load());', 2, 'never run'],
    ['const a = [\na]', 1, 'used before'],
    ['a: 1\nb: !!python/object x', 2, 'tag'],
    ['a: 1\nb: .inf', 2, 'no number'],
    ['a: &a\n  b: *a', 2, 'anchor'],
    ['a: 1\n\tb: 2', 2, 'with a tab'],
    ['[\0{\0}\0]\0', 1, 'UTF-16'],
  ])('%j', async (text, line, cause) => {
    const fault = await faultIn(text);
    expect(fault).toBeInstanceOf(ImportError);
    expect(fault.message).toContain(cause);
    expect(fault.position.line).toBe(line);
  });

  test('a list of tools is not read in part', async () => {
    const text = `const a = ${JSON.stringify(TOOLS[0])};\nexport const allTools = [a, ...imported];`;
    await expect(readTools(text)).rejects.toThrow('Line 2, column 32: `imported` is not defined');
  });

  test('UTF-16 is read by its mark, and other bytes must be UTF-8', () => {
    const bytes = Buffer.from('\uFEFF["é😀"]', 'utf16le');
    expect(decodeText(bytes)).toBe('\uFEFF["é😀"]');
    expect(decodeText(new Uint8Array(bytes.swap16()).buffer)).toBe('\uFEFF["é😀"]');
    expect(() => decodeText(Buffer.from('["é"]', 'latin1'))).toThrow('not UTF-8');
  });
});

describe('limits', () => {
  const steps = (count, step) =>
    Array.from({ length: count }, (_, index) => step(`a${index + 1}`, `a${index}`)).join('\n');

  test.each([
    ['YAML aliases', `a0: &a0 [x]\n${steps(60, (name, last) => `${name}: &${name} [*${last}, *${last}]`)}`],
    ['constants', `const a0 = [1];\n${steps(60, (name, last) => `const ${name} = [${last}, ${last}];`)}`],
    ['spreads', `const a0 = [1];\n${steps(60, (name, last) => `const ${name} = [...${last}, ...${last}];`)}`],
    ['joined text', `const a0 = 'x';\n${steps(60, (name, last) => `const ${name} = ${last} + ${last};`)}\nf([a60])`],
  ])('%s that double at each step are refused', async (_kind, text) => {
    await expect(readTools(text)).rejects.toThrow(/limit|too many steps/);
  });

  test.each([300, 100_000])('nesting %i deep is refused in every syntax', async (depth) => {
    const nested = `${'['.repeat(depth)}${']'.repeat(depth)}`;
    for (const text of [nested, `const a = ${nested}`, `a: ${nested}`]) {
      expect((await faultIn(text)).message).toMatch(/256 levels|too deeply/);
    }
  });

  test('100 levels of parameters are read in every syntax', async () => {
    let schema = { type: 'string' };
    for (let level = 0; level < 100; level++) schema = { type: 'object', properties: { inner: schema } };
    const tool = { name: 'deep', input_schema: schema };
    for (const text of [JSON.stringify(tool), `const a = ${JSON.stringify(tool)}`, stringify(tool)]) {
      expect(await toolsIn(text)).toEqual([tool]);
    }
  });

  test('size and the number of tools', async () => {
    await expect(readTools('- 1\n'.repeat(2_000_001))).rejects.toThrow('limit for YAML');
    expect(() => checkSize(65 * 1024 * 1024)).toThrow('larger than 64 MB');
    await expect(readTools(JSON.stringify(Array(20_001).fill({ name: 'a' })))).rejects.toThrow('limit is 20,000');
  });
});

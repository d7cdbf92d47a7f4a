import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { asObject, equalJson } from '../document/json';
import { parseDocument, parseJson } from '../document/parse';
import { printJson } from '../document/print';
import { DEFAULT_SETTINGS } from '../workspace/workspace';
import { ImportError } from './import-error';
import { FORMAT_IDS } from './list';
import { sourcePath } from './origin';
import { readTools } from './read';
import { DATA_WRITERS } from './write';

const seeded = (numRuns) => ({ seed: 20261225, numRuns });
const write = (writer, tools) => writer.write({ tools, settings: DEFAULT_SETTINGS, prompt: 'Hello' });

const KEYS =
  `tools functions function name description input_schema inputSchema parameters type properties items required
  enum nullable anyOf allOf $ref toolSpec toolConfig toolChoice json cachePoint functionDeclarations result messages content
  role contents parts tool_choice model schema format allowed_callers strict in requestBody example pattern minimum
  exclusiveMinimum get post application/json __proto__ constructor toString 0`.split(/\s+/);
const WORDS = [
  'object',
  'OBJECT',
  'dict',
  'function',
  'namespace',
  'custom',
  'user',
  'path',
  '#',
  '#/paths',
  '__proto__',
  '',
];

/** Any JSON, but in the formats' own words, so that it gets past detection and into every reader. */
const { nearMiss } = fc.letrec((tie) => ({
  nearMiss: fc.oneof(
    { maxDepth: 5, depthSize: 'xlarge' },
    fc.constantFrom(null, true, 1, ...WORDS),
    fc.array(tie('nearMiss'), { maxLength: 3 }),
    { weight: 3, arbitrary: fc.dictionary(fc.constantFrom(...KEYS), tie('nearMiss'), { maxKeys: 5 }) },
  ),
}));

const schema = fc
  .dictionary(fc.oneof(fc.string(), fc.constantFrom(...KEYS)), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 3 })
  .map((properties) => ({ type: 'object', properties }));
const tool = fc.record(
  {
    name: fc.stringMatching(/^[\w-]{1,70}$/),
    description: fc.string({ unit: 'binary' }),
    input_schema: schema,
    strict: fc.constant(true),
    defer_loading: fc.boolean(),
    input_examples: fc.constant([{}]),
    allowed_callers: fc.constantFrom(['direct'], ['code_execution_20250825']),
    cache_control: fc.constantFrom({ type: 'ephemeral' }, { type: 'ephemeral', ttl: '1h' }),
  },
  { requiredKeys: ['name', 'input_schema'] },
);
const tools = fc.array(tool, { minLength: 1, maxLength: 3 }).map((list) => parseJson(JSON.stringify(list)));

async function readsOrRefuses(text, from) {
  const imported = await readTools(text, { from }).catch((error) => {
    if (!(error instanceof ImportError)) throw error;
  });
  for (const each of imported?.tools ?? []) {
    expect(parseDocument(printJson(each.definition)).fault).toBeUndefined();
    const path = sourcePath(imported.source, each, ['name']);
    const { start, end } = imported.source.spanOf(path);
    expect(end).toBeLessThanOrEqual(imported.source.text.length);
    if (path.at(-1) === 'name' && each.definition?.name !== undefined) {
      expect(imported.source.text.slice(start, end)).toMatch(/^["']?name\b/);
    }
  }
  expect(Object.keys(Object.prototype)).toEqual([]);
}

describe('reading throws only its own error', () => {
  const from = fc.option(fc.constantFrom(...FORMAT_IDS), { nil: undefined, freq: 2 });

  test('for any value', () => {
    const wrapped = nearMiss.chain((value) =>
      fc.constantFrom(
        value,
        { tools: [value] },
        {
          tools: [{ name: 'a', parameters: { type: 'OBJECT', properties: { value } } }],
          contents: value,
          toolConfig: value,
        },
        { tools: [{ type: 'function', function: value }], messages: value, tool_choice: value },
        { openapi: '3.1.0', paths: { '/': value, '/a': { get: value, put: { parameters: [value] } } } },
        {
          openapi: '3.0.0',
          paths: { '/': { post: { requestBody: { content: { 'text/json': { schema: value } } } } } },
        },
        { format: 'toolwright-workspace', version: 1, name: 'a', tools: [{ definition: value }], settings: value },
      ),
    );
    return fc.assert(
      fc.asyncProperty(wrapped, from, (value, format) => readsOrRefuses(JSON.stringify(value), format)),
      seeded(2000),
    );
  });

  test('for any damage to a text', () => {
    const syntaxes = [
      printJson,
      stringify,
      (value) => `const a = ${printJson(value)};`,
      (value) => `~~~\n${printJson(value)}\n~~~`,
    ];
    const damage = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 3 }),
      fc.constantFrom(...'{}[],:"\'`\\\n#*&!|'.split(''), '/*', '...'),
    );
    const damaged = fc
      .tuple(tools, fc.constantFrom(...syntaxes), fc.nat(), fc.nat(200), damage)
      .map(([list, print, seed, cut, insert]) => {
        const text = print(list);
        const at = seed % text.length;
        return text.slice(0, at) + insert + text.slice(at + cut);
      });
    return fc.assert(fc.asyncProperty(damaged, from, readsOrRefuses), seeded(800));
  });
});

test('JSON that is cut off anywhere is never read as something else', () =>
  fc.assert(
    fc.asyncProperty(tools, fc.nat(), async (list, seed) => {
      const text = printJson(list);
      await expect(readTools(text.slice(0, 1 + (seed % (text.length - 1))))).rejects.toThrow('cut off');
    }),
    seeded(500),
  ));

test.each(DATA_WRITERS.filter(({ id }) => id !== 'output-format'))('$id round-trips or declares its loss', (writer) =>
  fc.assert(
    fc.asyncProperty(tools, async (list) => {
      const { text, losses } = write(writer, list);
      const imported = await readTools(text);
      expect(imported.format).toBe(writer.id === 'request' ? 'claude' : writer.id);
      const addsSearch = losses.some(({ message }) => message.includes('`tool_search` is added'));
      expect(imported.tools).toHaveLength(list.length + Number(addsSearch));
      for (const [index, original] of list.entries()) {
        const returned = asObject(imported.tools[index].definition);
        const declared = losses.filter((loss) => loss.tool === original.name).map((loss) => loss.message);
        const changed = Object.keys({ ...original, ...returned }).filter(
          (field) => !equalJson(original[field], returned[field]),
        );
        for (const field of changed) expect(declared.join()).toContain(field);
        expect(changed).not.toContain('input_schema');
      }
    }),
    seeded(200),
  ),
);

test.each(DATA_WRITERS)('$id writes JSON for tools with any fault', (writer) =>
  fc.assert(
    fc.property(fc.array(fc.dictionary(fc.constantFrom(...KEYS), nearMiss), { maxLength: 3 }), (list) => {
      expect(parseDocument(write(writer, list).text).fault).toBeUndefined();
    }),
    seeded(200),
  ),
);

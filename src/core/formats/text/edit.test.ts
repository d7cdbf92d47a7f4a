import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { EditError } from '../../document/edit';
import { valueAt } from '../../document/json';
import { JAVASCRIPT, PYTHON } from '../../document/notation';
import { printCompact, printJson } from '../../document/print';
import { spliced } from '../../document/splice';
import { readData } from './read-data';

const texts = fc.constantFrom('a', 'two words', "it's", '"q"', 'a: b', 'x #1', 'a, b', 'no', '1', '', 'é\\', 'l\nm\n');
const keys = fc.constantFrom('a', 'b', 'c', 'd', 'e f', '2', 'null', "'");
const scalars = fc.oneof(texts, fc.constantFrom(0, -1.5, 9007199254740993n, true, null));
const { object: objects, value: values } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, scalars, fc.array(tie('value'), { maxLength: 4 }), tie('object')),
  object: fc.dictionary(keys, tie('value'), { maxKeys: 4, noNullPrototype: true }),
}));

/** A value near this one, so that most of its text can stay. */
function near(value) {
  if (typeof value !== 'object' || value === null) return fc.oneof(fc.constant(value), values);
  const slots = Object.entries(value).map(([key, item]) =>
    fc.oneof(
      { weight: 4, arbitrary: near(item).map((next) => [[key, next]]) },
      fc.constant([]),
      fc.tuple(fc.tuple(keys, values), fc.constant([key, item])),
      fc.tuple(fc.constant([key, item]), fc.tuple(keys, values)),
    ),
  );
  const rebuilt = (parts) =>
    Array.isArray(value) ? parts.flat().map(([, item]) => item) : Object.fromEntries(parts.flat());
  return fc.oneof({ weight: 9, arbitrary: fc.tuple(...slots).map(rebuilt) }, values);
}

const spelt = (value, notation, style) =>
  printJson(value, { ...style, key: (key) => notation.key(key, ''), scalar: (each) => notation.scalar(each, "'") });
const commented = (text, mark) => text.replace(/$/gm, (_, offset) => ` ${mark} note ${offset},`);

const SYNTAXES = {
  JSON: (value) => printJson(value),
  'minified JSON': printCompact,
  'JSON with comments': (value) => commented(printJson(value), '//'),
  'JSON with trailing commas': (value) => printJson(value).replace(/(?=\n *[\]}])/g, ','),
  JavaScript: (value) => `export default ${commented(spelt(value, JAVASCRIPT), '//')}`,
  'JavaScript on one line': (value) => `export default ${spelt(value, JAVASCRIPT, { indent: '' })};`,
  Python: (value) => `data = ${spelt(value, PYTHON)}`,
  YAML: (value) => stringify(value),
  'YAML with comments': (value) =>
    commented(stringify(value, { blockQuote: false, doubleQuotedAsJSON: true }).trimEnd(), '#'),
  'YAML with flush lists': (value) => stringify(value, { indentSeq: false, indent: 4 }),
  'flow YAML': (value) => `---\n${stringify(value, { collectionStyle: 'flow' })}`,
  Markdown: (value) => `See:\n\n\`\`\`json\n${printJson(value)}\n\`\`\`\n`,
};

describe.each(Object.entries(SYNTAXES))('%s', (_name, write) => {
  const saved = (value, isWindows) => (isWindows ? `\uFEFF${write(value).replaceAll('\n', '\r\n')}` : write(value));

  test('an edit gives the new value, and changes nothing outside it', async () => {
    const pairs = objects.chain((before) => fc.tuple(fc.constant(before), near(before), fc.boolean()));
    const property = fc.asyncProperty(pairs, async ([before, after, isWindows]) => {
      fc.pre(after !== null && typeof after === 'object' && !Array.isArray(after) && Object.keys(after).length > 0);
      const text = saved({ first: 1, it: before, last: 'z' }, isWindows);
      const source = await readData(text);
      expect(source.edit(['it'], before)).toEqual([]);
      const edited = spliced(text, source.edit([], { first: 1, it: after, last: 'z' }));
      expect((await readData(edited)).value, edited).toEqual({ first: 1, it: after, last: 'z' });
      expect(edited.startsWith(text.slice(0, source.spanOf(['it']).start))).toBe(true);
      expect(edited.endsWith(text.slice(source.spanOf(['last']).start))).toBe(true);
      if (isWindows && text.includes('\n')) expect(edited).not.toMatch(/[^\r]\n/);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test("a member's span reads back as its key and its scalar", async () => {
    const property = fc.asyncProperty(objects, fc.integer(), fc.boolean(), async (other, number, isWindows) => {
      const text = saved({ other, list: [other, { needle: number }] }, isWindows);
      const source = await readData(text);
      const covered = (path) => text.slice(source.spanOf(path).start, source.spanOf(path).end).replace(/["' ]/g, '');
      expect(valueAt(source.value, ['other'])).toEqual(other);
      expect([covered(['list', 1, 'needle']), covered(['list', 7])]).toEqual([`needle:${number}`, 'list']);
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

async function edited(text, value, path = []) {
  return spliced(text, (await readData(text)).edit(path, value));
}

test.each([
  [
    '{\n  // a\n  "a": 1, // b\n  "b": 2 // c\n}',
    { a: 1, b: 2, c: 3 },
    '{\n  // a\n  "a": 1, // b\n  "b": 2, // c\n  "c": 3\n}',
  ],
  ['{\n  "a": 1, // b\n  "b": 2\n}', { a: 1 }, '{\n  "a": 1 // b\n}'],
  ["x = { a: 'x', b: { /* in */ c: 1 }, }", { a: "it's", d: { c: 1 } }, "x = { a: 'it\\'s', d: { /* in */ c: 1 }, }"],
  ["x = {'a': None}", { a: false }, "x = {'a': False}"],
  [
    "# top\na: 'x' # why\nb:\n  - 1\n",
    { a: 'y', n: [true], b: [1, 2] },
    '# top\na: \'y\' # why\n"n":\n  - true\nb:\n  - 1\n  - 2\n',
  ],
  ['- a: 1\n  b: 2\n', [{ b: 2 }], '- b: 2\n'],
  ['a: |\n  one\n  two\nb: 1\n', { a: 'one\nthree\n', b: 1 }, 'a: |\n  one\n  three\nb: 1\n'],
])('%j keeps its comments, quotes and layout', async (text, value, result) => {
  expect(await edited(text, value)).toBe(result);
});

test('a line of JSON Lines is edited alone', async () => {
  expect(await edited('{"a":1}\n{"a": 2}\n', { a: 2, b: [3] }, [1])).toBe('{"a":1}\n{"a": 2, "b": [3]}\n');
});

test('a constant is edited where it is defined, unless it is shared', async () => {
  expect(await edited('const a = { n: 1 };\nexport default { a };', { a: { n: 2 } })).toContain('a = { n: 2 }');
  for (const text of ['const a = { n: 1 };\nexport default { a, b: a };', 'a: &a { n: 1 }\nb: *a']) {
    await expect(edited(text, { a: { n: 2 }, b: { n: 1 } })).rejects.toThrow(EditError);
    await expect(edited(text, 2, ['a', 'n'])).rejects.toThrow(EditError);
  }
});

test('a long YAML list, which is read in batches, has its values, places and edits', async () => {
  const tools = Array.from({ length: 175 }, (_, id) => ({ id, list: [id, 'x\ny\n'] }));
  for (const text of [
    stringify({ tools }),
    `# c\n${stringify({ tools }, { indentSeq: false }).replace(/^- /gm, '# c\n\n- ')}`,
  ]) {
    const source = await readData(text);
    expect(source.value).toEqual({ tools });
    for (const { id } of tools) expect(text.startsWith(`id: ${id}\n`, source.spanOf(['tools', id]).start)).toBe(true);
    const fewer = { tools: tools.filter(({ id }) => id % 50 !== 0) };
    expect((await readData(await edited(text, fewer))).value).toEqual(fewer);
  }
});

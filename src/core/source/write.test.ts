import fc from 'fast-check';
import { expect, test } from 'vitest';
import { projectOf } from './project';
import { applied } from './propose';
import { readSource } from './read';
import { patchOf, planWrite } from './write';

const Q = ['input_schema', 'properties', 'q'];

async function edit(code, changes, options) {
  const project = projectOf({ 'a.ts': code });
  const edits = (await readSource(project)).tools.map(({ definition }, index) => ({
    base: definition,
    edited:
      index === 0
        ? applied(
            definition,
            changes.map(([path, value]) => ({ path, value })),
          )
        : definition,
  }));
  const plan = await planWrite(project, edits, options);
  return { ...plan, after: plan.files[0]?.after ?? code };
}

test('any text survives in any quoting, as JavaScript itself reads it', async () => {
  const spellings = [
    "'One \\u0074wo'",
    '"One two"',
    '`One\r\n  two`',
    "'One ' +\n    'two ' + // why\n    'three'",
    '`One ${"two"} three`',
  ];
  const words = fc.array(
    fc.constantFrom('One', 'two', ' ', '\n', '\r', '"', "'", '`', '\\', '$', '{', '}', '\0', '1', '😀', '\u2028'),
    { maxLength: 12 },
  );
  const property = fc.asyncProperty(fc.constantFrom(...spellings), words, async (spelling, parts) => {
    const { after, left } = await edit(`({ name: 'a', description: ${spelling}, input_schema: {} })`, [
      [['description'], parts.join('')],
    ]);
    expect(left).toEqual([]);
    expect(
      (await import(`data:text/javascript,${encodeURIComponent(`export default ${after}`)}`)).default.description,
    ).toBe(parts.join(''));
  });
  await fc.assert(property, { seed: 12, numRuns: 100 });
});

test.each([
  [
    "s.tool('a', { q: z.string() }, f)",
    [[[...Q, 'description'], "It's"]],
    "s.tool('a', { q: z.string().describe('It\\'s') }, f)",
  ],
  [
    "s.tool('a', { q: z.string().describe('D').optional() }, f)",
    [[[...Q, 'description']]],
    "s.tool('a', { q: z.string().optional() }, f)",
  ],
  ["s.tool('a', {}, f)", [[['description'], 'D']], "s.tool('a', 'D', {}, f)"],
  [
    's.registerTool("a", { title: "T" }, f)',
    [[['description'], 'D']],
    's.registerTool("a", { title: "T", description: "D" }, f)',
  ],
  [
    "x = { name: 'a', input_schema: { properties: { q: { enum: ['x', 'y'], minimum: 1, title: 'T' } } }, run() {} }",
    [
      [
        [...Q, 'enum'],
        ['x', 'y', 'z'],
      ],
      [[...Q, 'minimum'], 2],
      [[...Q, 'title']],
      [['strict'], true],
    ],
    "x = { name: 'a', input_schema: { properties: { q: { enum: ['x', 'y', 'z'], minimum: 2 } } }, strict: true, run() {} }",
  ],
])('%s takes the smallest edit', async (code, changes, after) =>
  expect(await edit(code, changes)).toMatchObject({ after, left: [] }),
);

test('a changed Zod type and a computed text are left, with the code to use', async () => {
  const { files, left } = await edit("s.tool('a', `In ${root}`, { q: z.string() }, f)", [
    [[...Q, 'type'], 'number'],
    [['description'], 'In here'],
  ]);
  expect(files).toEqual([]);
  expect(left).toMatchObject([{ code: '"In here"', places: [{ line: 1 }] }, { code: 'z.number()' }]);
});

test.each(["z.string().describe('D')", 'z.string()'])('a shared %s says so first', async (schema) => {
  const code = `const q = ${schema}; s.tool('a', { q }, f); s.tool('b', { q }, f);`;
  const changes = [[[...Q, 'description'], 'E']];
  expect(await edit(code, changes)).toMatchObject({ files: [], left: [{ sharedWith: ['b'] }] });
  expect((await edit(code, changes, { changeShared: true })).after).toContain("describe('E')");
});

test('removing what Zod adds by itself offers no code, while removing a bound of the author’s does', async () => {
  const removing = async (zod, path) =>
    (await edit(`s.tool('a', { q: ${zod} }, f);`, [[path, undefined]])).left.map(({ reason, code }) => code ?? reason);
  const added = [expect.stringContaining('Zod adds this by itself')];
  expect(await removing('z.string()', ['input_schema', '$schema'])).toEqual(added);
  expect(await removing('z.number().int()', [...Q, 'maximum'])).toEqual(added);
  expect(await removing('z.number().int().max(5)', [...Q, 'maximum'])).toEqual(['z.number().int()']);
});

test('a running server’s texts are found in any language, and an ambiguous one is listed', async () => {
  const project = projectOf({
    'main.go': 'New("a", Text("Same"))\nNew("b", Text(`Other`))\n',
    'x.rs': 'f("Twice");',
    'y.rs': 'g("Twice");',
  });
  const tool = (name, description) => ({
    base: { name, description },
    edited: { name, description: `${description} "now"` },
  });
  const { files, left } = await planWrite(project, [tool('a', 'Same'), tool('b', 'Other'), tool('c', 'Twice')]);
  expect(patchOf(files)).toContain('+New("a", Text("Same \\"now\\""))\n+New("b", Text(`Other "now"`))');
  expect(left).toMatchObject([{ tool: 'c', places: [{ file: 'x.rs' }, { file: 'y.rs' }] }]);
});

async function planned(file, code, editsOf) {
  const project = projectOf({ [file]: code });
  const plan = await planWrite(
    project,
    editsOf((await readSource(project)).tools.map(({ definition }) => definition)),
    { removesTools: true },
  );
  expect(plan.left).toEqual([]);
  return plan.files[0]?.after;
}

const twice = (each) => ['a', 'b'].map(each).join('\n');
const dict = (q) => twice((name) => `${name} = {"name": "${name}", "input_schema": {"properties": {"q": ${q}}}}`);

test.each([
  ['a.ts', `const q = z.string().describe('D');\n${twice((n) => `s.tool('${n}', { q }, f);`)}`, "q: q.describe('D b')"],
  [
    'a.ts',
    `const D = 'D';\n${twice((n) => `s.tool('${n}', { q: z.string().describe(D) }, f);`)}`,
    "describe(D + ' b')",
  ],
  [
    'a.ts',
    `const all = { q: z.string().describe('D') };\n${twice((n) => `s.tool('${n}', { ...all }, f);`)}`,
    "{ ...all, q: all.q.describe('D b') }",
  ],
  [
    'a.ts',
    `const All = z.object({ q: z.string().describe('D') });\n${twice((n) => `s.tool('${n}', All.extend({ r: z.string() }).shape, f);`)}`,
    "q: All.shape.q.describe('D b'), r",
  ],
  ['a.ts', `const Q = { description: "D" };\n${dict('Q')}`, '{ ...Q, description: "D b" }'],
  ['a.py', `Q = {"description": "D"}\n${dict('Q')}`, '{**Q, "description": "D b"}'],
])('texts that share a string and are edited differently part ways: %s %#', async (file, code, expected) => {
  const editsOf = (tools) =>
    tools.map((base) => ({ base, edited: applied(base, [{ path: [...Q, 'description'], value: `D ${base.name}` }]) }));
  expect(await planned(file, code, editsOf)).toContain(expected);
});

test('the known words of a partly computed text are edited, given what it came to', async () => {
  const editsOf = ([tool]) => [
    { base: { ...tool, description: 'In /srv, only.' }, edited: { ...tool, description: 'In /srv, always.' } },
  ];
  expect(await planned('a.ts', "s.tool('a', `In ${root}, only.`, f)", editsOf)).toContain('`In ${root}, always.`');
});

test.each(['a.ts', 'a.py'])('a literal list in %s takes and loses whole tools', async (file) => {
  const tool = (name) => `{"name": "${name}", "input_schema": {"type": "object"}}`;
  const editsOf = ([a, b]) => [{ base: a }, { base: b, edited: b }, { edited: { ...a, name: 'c' } }];
  const after = await planned(file, `tools = [\n  ${tool('a')},\n  ${tool('b')},\n]`, editsOf);
  const { tools } = await readSource(projectOf({ [file]: after }));
  expect(tools.map(({ name }) => name)).toEqual(['b', 'c']);
  expect(after).toContain(tool('b'));
});

test('any change to a literal schema is read back by JavaScript itself, and comments stay', async () => {
  const code = `({ name: 'a', input_schema: {
    type: 'object', // kept
    properties: { q: { type: "string", enum: ['x', 'y',], minLength: 1 }, 'r-s': { items: { type: 'number' } } },
  } })`;
  const values = fc.constantFrom(undefined, null, true, 2, "it's", [], ['y', 'z'], {}, { 'a b': [1, { c: '`' }] });
  const paths = fc.constantFrom(
    [...Q, 'type'],
    [...Q, 'enum'],
    [...Q, 'minLength'],
    [...Q, 'default'],
    Q.with(2, 'r-s'),
    Q.with(2, 't'),
  );
  const evaluate = async (text) =>
    (await import(`data:text/javascript,${encodeURIComponent(`export default ${text}`)}`)).default;
  const property = fc.asyncProperty(fc.array(fc.tuple(paths, values), { maxLength: 3 }), async (changes) => {
    const { after, left } = await edit(code, changes);
    const expected = applied(
      await evaluate(code),
      changes.map(([path, value]) => ({ path, value })),
    );
    expect([left, await evaluate(after)]).toEqual([[], expected]);
    expect(after).toContain('// kept');
  });
  await fc.assert(property, { seed: 12, numRuns: 60 });
});

test('a tool that the edits only leave out stays in its list', async () => {
  const project = projectOf({ 'a.ts': "tools = [{ name: 'a', input_schema: {} }]" });
  const plan = await planWrite(project, [{ base: { name: 'a', input_schema: {} } }]);
  expect(plan).toMatchObject({ files: [], left: [{ tool: 'a' }] });
});

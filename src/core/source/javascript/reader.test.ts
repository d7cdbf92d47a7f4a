import { describe, expect, test } from 'vitest';
import { projectOf } from '../project';
import { readSource } from '../read';

const read = (files) => readSource(projectOf(typeof files === 'string' ? { 'a.ts': files } : files));
const summary = async (files) =>
  (await read(files)).tools.map(({ name, definition, unread }) => [
    name,
    definition.description,
    ...unread.map(({ pointer }) => pointer),
  ]);
const literal = (name, description = "'D'") =>
  `{ name: ${name}, description: ${description}, input_schema: { type: 'object' } }`;
const A = literal("'a'");

describe('is followed', () => {
  test.each([
    ['a list that is only read', `const tools = [${A}]; console.log({ tools: tools.map((t) => t.name) });`],
    [
      'a name and a config in constants',
      "const name = 'a', config = { description: 'D', inputSchema: {} }; server.registerTool(name, config, f);",
    ],
    [
      'a schema that is bound to a model',
      "export const f = (model) => model.bindTools([{ name: 'a', description: 'D', schema: { type: 'object', properties: {} } }]);",
    ],
    [
      'an object that the AI SDK is sent',
      "streamText({ model, tools: { a: { description: 'D', inputSchema: { type: 'object', properties: {} } } } });",
    ],
    ['a helper', "function add(s, n, d) { s.tool(n, d, {}, () => 1) } export function all(s) { add(s, 'a', 'D') }"],
    ['a pattern', "server.tool('x-a'.replace(/^\\w-(\\w)/, '$1'), /[.!]$/.test('D') ? 'E' : 'D', f);"],
    ['a literal’s value', "const T = z.object({ n: z.literal('a') }); server.tool(T.shape.n.value, 'D', f);"],
    [
      'a compiled async function',
      `s.setRequestHandler(ListToolsRequestSchema, () => __awaiter(this, 0, 0, function* () { return { tools: yield [${A}] } }));`,
    ],
    [
      'a change from a file that never mentions tools',
      { 'a.ts': `export const t = ${literal("'a'", "'x'")};`, 'b.ts': "import { t } from './a'; t.description = 'D';" },
    ],
    ['a schema’s class', "server.tool('a', z.string().optional() instanceof z.ZodOptional ? 'D' : 'E', f);"],
    ['a table', "for (const [n, d] of Object.entries({ a: 'D' })) server.tool(n, d, f);"],
    [
      'a registry',
      `const m = new Map(); m.set('a', ${A}); s.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [...m.values()] }));`,
    ],
    [
      'a class',
      "class B { constructor(public name) {} add(s) { s.tool(this.name, this.text, f) } } class C extends B { text = 'D'; constructor() { super('a') } } new C().add(server);",
    ],
    ['a branch that is ruled out', "const on = false; if (on) server.tool('a', 'D', f);"],
    ['a change', `const t = ${literal("'a'", "'x'")}; t.description = [' D '].join().trim();`],
    [
      'a key in another file',
      {
        'a.ts': "import { tool } from 'ai'; export default tool({ description: 'D' });",
        'b.ts': "import x from './a.js'; run({ tools: { a: x } });",
      },
    ],
    [
      'a path alias and a re-export',
      {
        'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["src/*"] } } }',
        'src/t/index.ts': "export * from './d';",
        'src/t/d.ts': "export enum T { d = 'D' }",
        'a.ts': `import { T } from '@/t'; export default ${literal("'a'", 'T.d')};`,
      },
    ],
    [
      'CommonJS and JSON',
      {
        'd.json': '{ "d": "D" }',
        'c.js': "exports.d = require('./d.json').d;",
        'a.js': `const c = __importStar(require('./c')); module.exports = ${literal("'a'", 'c.d')};`,
      },
    ],
  ])('%s', async (_, files) => {
    expect(await summary(files)).toEqual([['a', 'D']]);
    expect((await read(files)).missed).toEqual([]);
  });
});

describe('is marked', () => {
  const zod = (field) => `server.tool('a', 'D', { q: ${field} }, f);`;
  test.each([
    [`x = ${literal("'a'", '`In ${process.cwd()}`')}`, '/description'],
    [`let d = 'D'; if (process.env.X) d = 'E'; x = ${literal("'a'", 'd')}`, '/description'],
    [`let d = 'D'; for (const x of y) { if (x) break; d = 'E' } x = ${literal("'a'", 'd')}`, '/description'],
    [`function d() { if (x) return 'E'; return 'D' } x = ${literal("'a'", 'd()')}`, '/description'],
    [`const t = ${A}; export function later() { t.description = 'E' }`, '/description'],
    [`const t = ${A}; function set() { t.strict = true } if (x) set();`, '/strict'],
    [`import { wrap } from 'other'; wrap(${A})`, ''],
    [`x = { ...${A}, ...more }`, ''],
    ["server.tool = (...args) => 1; server.tool('a', 'D', f);", ''],
    ["server.tool('a', 'D', f).update({ description: 'E' });", ''],
    [zod('other'), '/input_schema/required'],
    [
      `import { z } from 'zod/v4'; ${zod('z.object({ a: z.string() }).pick({ b: true })')}`,
      '/input_schema/properties/q',
    ],
    [zod('z.literal(z.literal([1, 2]).value)'), '/input_schema/properties/q'],
    [zod('z.enum(names)'), '/input_schema/properties/q'],
    [zod('z.string().default(home)'), '/input_schema/properties/q/default'],
    [zod('z.string().describe(text)'), '/input_schema/properties/q/description'],
    [zod('z.union([z.string(), other])'), '/input_schema/properties/q'],
    [zod('z.string().constructor("return 1")'), '/input_schema/properties/q'],
  ])('%s', async (code, pointer) => expect((await summary(code))[0].slice(2)).toContain(pointer));
});

test.each([
  ["z.string().describe('Q').min(1).optional()", '^3.25.76', ['/input_schema/properties/q']],
  ["z.string().describe('Q').refine(f)", '^4.2.1', ['/input_schema/properties/q']],
  ["z.string().describe('Q').refine(f)", '^4.3.0', []],
  ["z.string().min(1).describe('Q').optional()", '^4.0.0', []],
  ['z.preprocess(f, z.string())', '4.4.3', ['/input_schema/required']],
  ['z.preprocess(f, z.string()).optional()', '4.4.3', []],
  ["z.string().catch('a')", '^4.5.0', []],
])('%s is marked if Zod %s may list it otherwise', async (field, zod, pointers) => {
  const files = {
    'package.json': JSON.stringify({ dependencies: { zod } }),
    'a.ts': `import { z } from 'zod/v4'; server.tool('a', 'D', { q: ${field} }, f);`,
  };
  expect(await summary(files)).toEqual([['a', 'D', ...pointers]]);
});

test('a handler that walks its data by a nested table does not put the tools in doubt', async () => {
  let table = '{ description: true }';
  for (let depth = 0; depth < 8; depth++) table = `{ a: ${table}, b: ${table} }`;
  const code = `x = ${A};
    function pick(data, table) {
      if (typeof data !== 'object') return data;
      const picked = {};
      for (const key in table) if (key in data) picked[key] = table[key] === true ? data[key] : pick(data[key], table[key]);
      return picked;
    }
    function flat(data) {
      if (Array.isArray(data)) return data.map(flat).join();
      if (typeof data === 'object') return data.isRow ? Object.values(data).map(flat).join() : Object.values(data).map(flat);
      return data;
    }
    export const handle = (data) => flat(pick(data, ${table}));`;
  expect(await summary(code)).toEqual([['a', 'D']]);
});

test.each([
  `const tools = [${A}]; const b = buildTool('bad name!');`,
  'server.registerTool(nameFrom(x), {}, f);',
  's.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: await fetchTools() }));',
  'const tools = [{ name: ',
])('%s is reported', async (code) => expect((await read(code)).missed).toHaveLength(1));

test('a literal does not hide a call beside it, and a name with a description is no tool', async () => {
  const code = `export const old = ${A}, app = { name: 'app', description: 'E' }; server.tool('b c', 'E', { q: z.string() }, f);`;
  expect((await summary(code)).map(([name]) => name).sort((a, b) => a.localeCompare(b))).toEqual(['a', 'b c']);
});

test('dependencies, tests and ignored files are skipped', async () => {
  const paths = ['node_modules/x/a.js', 'test/a.ts', 'a.test.ts', 'dist/a.js', 'src/gen.ts', 'src/a.ts'];
  const files = {
    ...Object.fromEntries(paths.map((path) => [path, `x = ${A}`])),
    '.gitignore': 'dist/',
    'src/.gitignore': 'gen.ts',
  };
  expect((await read(files)).tools.map(({ place }) => place.file)).toEqual(['src/a.ts']);
});

test.each([
  'while (true) {}',
  `/^(a+)+$/.test('${'a'.repeat(60)}!'); /a*a*a*a*a*a*a*a*a*b/.test('${'a'.repeat(200)}');`,
  'const f = (o) => [f(o), f(o)]; f({});',
  "let s = 'x'; for (let i = 0; i < 99; i++) s += s;",
  "let s = z.string(); for (let i = 0; i < 99; i++) s = z.object({ a: s, b: s }); server.tool('b', { s }, f);",
  `server.tool('b', { s: z.string().regex(/^(a+)+$/).default('${'a'.repeat(60)}!') }, f);`,
  "({}).constructor.constructor('globalThis.ran = 1')(); z.string().refine(() => { globalThis.ran = 1 });",
])('%s ends, and runs nothing', async (code) => {
  expect(await summary({ 'a.ts': `x = ${A}`, 'b.ts': `const tools = []; ${code}` })).toContainEqual(['a', 'D']);
  expect(globalThis.ran).toBeUndefined();
});

test('LangChain’s plain Tool is found, with its schema in doubt', async () => {
  const code =
    "import { Tool } from '@langchain/core/tools'; export class A extends Tool { name = 'a'; description = 'D'; _call() {} }";
  expect(await summary(code)).toEqual([['a', 'D', '/input_schema']]);
});

test.each(["chain.asTool({ name: 'a' });", 'streamText({ model, tools: { a: provider.search() } });'])(
  '%s is reported',
  async (code) => {
    expect(await read(code)).toMatchObject({ tools: [], missed: [{ place: { line: 1 } }] });
  },
);

test.each([
  [
    'const t = betaTool({ name: "a", description: "D", inputSchema }); t.description = "E";',
    ['a', 'E', '/description'],
  ],
  [
    'const t = { ...betaTool({ name: "a", description: "D", inputSchema }), defer_loading: true };',
    ['a', 'D', '/defer_loading'],
  ],
  ['const t = { ...betaTool({ name: "a", description: "D", inputSchema }), name: "b" };', ['a', 'D', '']],
  ['const t = { ...betaTool({ name: "a", description: "D", inputSchema }), run() {} };', ['a', 'D']],
  ['const tools = { a: tool({ description: "D", inputSchema, inputExamples: [] }) };', ['a', 'D', '/input_examples']],
])('what a library’s tool gets besides is marked: %s', async (code, expected) => {
  expect(await summary(`const inputSchema = { type: 'object', properties: {} }; ${code}`)).toEqual([expected]);
});

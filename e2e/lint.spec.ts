import { chmodSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { writeWorkspaceFile } from '../src/core/workspace/file';
import { newTool, newWorkspace } from '../src/core/workspace/workspace';
import { toolwright } from './support/app';

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const schema = (type) => ({ type: 'object', properties: { kg: { type, description: 'The weight.' } } });
const tool = (type, more = {}) => ({ name: 'weigh_parcel', input_schema: schema(type), ...more });

/** Writes the files into the test's own folder, and runs the command there. */
async function lint(files, ...flags) {
  const cwd = test.info().outputPath();
  mkdirSync(cwd, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(`${cwd}/${name}`, text);
  const result = await toolwright(['lint', ...Object.keys(files), ...flags], { cwd });
  return { ...result, read: (name) => readFileSync(`${cwd}/${name}`, 'utf8') };
}

const errorsIn = ({ stdout }) =>
  JSON.parse(stdout).files.flatMap(({ findings }) => findings.filter(({ severity }) => severity === 'error'));

const SHAPES = {
  'a bare tool': [(type) => json(tool(type)), '/input_schema'],
  'an array with a byte-order mark and CRLF': [
    (type) => `\uFEFF${json([tool(type)]).replaceAll('\n', '\r\n')}`,
    '/0/input_schema',
  ],
  'a minified request': [
    (type) => JSON.stringify({ model: 'claude-opus-5', tools: [tool(type)] }),
    '/tools/0/input_schema',
  ],
  'an MCP reply': [
    (type) => json({ result: { tools: [{ name: 'weigh', inputSchema: schema(type) }] } }),
    '/result/tools/0/inputSchema',
  ],
  "OpenAI's tools": [
    (type) => json([{ type: 'function', function: { name: 'weigh', parameters: schema(type) } }]),
    '/0/function/parameters',
  ],
};

for (const [name, [write, schemaPointer]] of Object.entries(SHAPES)) {
  test(`points into ${name}, and fixes it in place`, async () => {
    const text = write('INT');
    const result = await lint({ 'tools.json': text }, '--format', 'json');
    const [{ pointer, line, column }] = errorsIn(result);
    expect([result.code, pointer]).toEqual([1, `${String(schemaPointer)}/properties/kg/type`]);
    expect(
      text
        .replace('\uFEFF', '')
        .split('\n')
        [line - 1].slice(column - 1),
    ).toMatch(/^"type": ?"INT"/);

    const fixed = await lint({ 'tools.json': text }, '--fix');
    expect([fixed.code, fixed.read('tools.json')]).toEqual([0, write('integer')]);
  });
}

test('--fix indents what it adds, and keeps the mode of the file', async () => {
  const properties = (kg) => ({ type: 'object', properties: { kg } });
  const body = (input_schema) => json({ tools: [{ name: 'weigh', input_schema }] });
  await lint({ 'tools.json': body(properties({ type: 'number', required: true })) });
  const path = test.info().outputPath('tools.json');
  chmodSync(path, 0o600);
  await toolwright(['lint', '--fix', path]);
  const expected = body({ ...properties({ type: 'number' }), required: 'LIST' }).replace('"LIST"', '["kg"]');
  expect([readFileSync(path, 'utf8'), statSync(path).mode & 0o777]).toEqual([expected, 0o600]);
});

test('--fix edits YAML in place, in the encoding that it was saved in', async () => {
  const saved = (type) => Buffer.from(`\uFEFFname: weigh # kg\r\ninput_schema:\r\n  type: ${type}\r\n`, 'utf16le');
  const { code, read } = await lint({ 'tool.yaml': saved('dict') }, '--fix');
  expect([code, read('tool.yaml')]).toEqual([0, saved('object').toString()]);
});

test('--fix is not offered for standard input', async () => {
  const input = json(tool('INT'));
  expect((await lint({ 'tool.json': input })).stdout).toContain('--fix can mend 1');
  expect((await toolwright(['lint', '-'], { input })).stdout).not.toContain('--fix');
});

test("a request's own model counts, unless --model is given", async () => {
  const files = {
    'request.json': json({ model: 'claude-haiku-5-5', tools: [tool('number')], tool_choice: { type: 'any' } }),
  };
  expect((await lint(files)).code).toBe(0);
  const refused = await lint(files, '--model', 'claude-opus-5-6', '--format', 'json');
  expect(errorsIn(refused)).toMatchObject([{ rule: 'forced-choice', pointer: '/tool_choice/type' }]);
});

test('--from claude converts nothing', async () => {
  const files = {
    'tools.json': json([{ type: 'function', function: { name: 'weigh', parameters: schema('number') } }]),
  };
  expect(errorsIn(await lint(files, '--from', 'claude', '--format', 'json'))).toMatchObject([{ pointer: '/0/type' }]);
});

test('each request of a batch is judged alone', async () => {
  const line = (more) => JSON.stringify({ params: { tools: [tool('number')], ...more } });
  const result = await lint({ 'batch.jsonl': `${line()}\n${line({ top_k: 1 })}\n` }, '--format', 'json');
  expect(errorsIn(result)).toMatchObject([{ rule: 'sampling', pointer: '/1/params/top_k', line: 2 }]);
});

test('reads standard input, and reports tokens and what each description covers', async () => {
  const input = json(
    tool('number', { description: 'Weighs a parcel on the depot scales. Returns the weight in kilograms.' }),
  );
  const { code, stdout } = await toolwright(['lint', '-', '--format', 'json'], { input });
  const [file] = JSON.parse(stdout).files;
  expect([code, file.path, file.tools]).toEqual([
    0,
    '-',
    [{ name: 'weigh_parcel', line: 1, tokens: expect.any(Number), covers: ['purpose', 'returns'], unread: [] }],
  ]);
  expect(file.tokens).toBeGreaterThan(file.tools[0].tokens + 200);
});

test('exits with 2 for a file that it cannot read, and still checks the others', async () => {
  const { code, stdout, stderr } = await lint(
    { 'cut.json': '[\n{"name": "a",', 'bad.json': json(tool('float')) },
    'missing.json',
  );
  expect(code).toBe(2);
  expect(stderr).toMatch(/cut\.json:2:\d+: [^]*missing\.json: no such file/);
  expect(stdout).toContain('bad.json:7:9: error: weigh_parcel: "float" is not a JSON Schema type');
});

test('--max-warnings turns warnings into a failure', async () => {
  const files = { 'tools.json': json(tool('number', { name: 'w'.repeat(65) })) };
  const codes = [
    await lint(files, '--max-warnings', '1'),
    await lint(files, '--max-warnings', '0'),
    await lint(files, '--max-warnings', 'x'),
  ];
  expect(codes.map(({ code }) => code)).toEqual([0, 1, 2]);
});

test('writes SARIF, and keeps terminal escapes out of text', async () => {
  const files = { 'my tools.json': json(tool('number', { name: '\u001b[2Jweigh' })) };
  expect((await lint(files)).stdout).not.toContain('\u001b');
  const [run] = JSON.parse((await lint(files, '--format', 'sarif')).stdout).runs;
  expect(run.tool.driver.rules.map(({ id }) => id)).toContain('tool-name');
  expect(run.tool.driver.rules.filter(({ help }) => !help.text)).toEqual([]);
  expect(run.results.find(({ ruleId }) => ruleId === 'tool-name')).toMatchObject({
    level: 'error',
    partialFingerprints: { primaryLocationLineHash: expect.stringMatching(/^\w{16}:1$/) },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: 'my%20tools.json' },
          region: { startLine: 2, startColumn: 3, endLine: 2, endColumn: 27 },
        },
      },
    ],
  });
});

test('gives up on a catastrophic pattern, and goes on to the next tool', async () => {
  const input_schema = { type: 'object', properties: { code: { type: 'string', pattern: '^(a+)+$' } } };
  const hostile = { name: 'hostile', input_schema, input_examples: [{ code: `${'a'.repeat(60)}!` }] };
  const result = await lint(
    { 'tools.json': json([hostile, tool('number', { input_examples: [{ kg: 'two' }] })]) },
    '--format',
    'json',
  );
  expect(result.stdout).toContain('Could not check');
  expect(errorsIn(result)).toMatchObject([{ rule: 'input-examples', pointer: '/1/input_examples/0/kg' }]);
});

test('checks the tools of a workspace file that are on, without the rules that it has switched off', async () => {
  const write = (type) => {
    const named = (name, kgType) => newTool(JSON.stringify(tool(kgType, { name }), null, 2));
    const long = { ...named('w'.repeat(65), type), levels: { 'name-portability': 'off' } };
    const tools = [{ ...named('off', 'float'), enabled: false }, long, newTool('{"name": ')];
    return writeWorkspaceFile({ ...newWorkspace('Depot'), tools });
  };
  const files = { 'depot.json': write('int') };
  const { findings } = JSON.parse((await lint(files, '--format', 'json')).stdout).files[0];
  expect(findings.filter(({ severity }) => severity !== 'hint')).toMatchObject([
    { rule: 'schema-type', pointer: '/tools/1/definition/input_schema/properties/kg/type' },
    { rule: 'json-syntax', pointer: '/tools/2/lines' },
  ]);
  expect((await lint(files, '--fix')).read('depot.json')).toBe(write('integer'));
});

import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fixPath } from './lint/fix';
import { jsonReport } from './lint/json';
import { reportOn } from './lint/report';
import { sarifReport } from './lint/sarif';
import { readPath, readToolsFile } from './read-input';

const tool = (name, more = {}) => ({ name, input_schema: { type: 'object', additionalProperties: false }, ...more });
const literal = (name, more) => `export const ${name} = ${JSON.stringify(tool(name, more))};\n`;

function folderOf(texts) {
  const root = mkdtempSync(join(tmpdir(), 'toolwright-folder-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries(texts)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

const namesAt = async (...path) => (await readToolsFile(join(...path))).tools.map(({ definition }) => definition.name);
const reportsOn = async (texts) => reportOn(await readPath(folderOf(texts), { isLenient: true }), {});
const findingsOn = async (texts) =>
  (await reportsOn(texts)).flatMap(({ findings }) =>
    findings.filter(({ severity }) => severity !== 'hint').map(({ rule, severity }) => `${severity} ${rule}`),
  );

describe('what is read', () => {
  test('a folder gives its own tools, and what it would skip can still be named', async () => {
    const root = folderOf({
      'app/package.json': '{}',
      'app/.gitignore': 'dist\n*.made.ts\n',
      'app/dist/a.js': literal('built'),
      'app/node_modules/x/a.js': literal('installed'),
      'app/src/.gitignore': 'local.ts\n!kept.made.ts\n',
      'app/src/a.made.ts': literal('made'),
      'app/src/a.test.ts': literal('tested'),
      'app/src/kept.made.ts': literal('kept'),
      'app/src/local.ts': literal('local'),
      'app/src/tools.yaml': JSON.stringify([tool('listed')]),
      'app/src/manifest.json': '{"name": "app", "description": "An app."}',
      'outside/a.ts': literal('outside'),
    });
    symlinkSync(join(root, 'outside'), join(root, 'app/src/link'));
    symlinkSync(join(root, 'outside/a.ts'), join(root, 'app/src/link.ts'));
    const paths = ['', 'src', 'dist', 'node_modules/x', 'src/a.test.ts'];
    expect(await Promise.all(paths.map((path) => namesAt(root, 'app', path)))).toEqual([
      ['kept', 'listed'],
      ['kept', 'listed'],
      ['built'],
      ['installed'],
      ['tested'],
    ]);
  });

  test('a file brings the tools that it imports or passes on, and no others', async () => {
    const root = folderOf({
      'index.ts': "import './a.js';\nexport * from './b';",
      'a.ts': literal('a'),
      'b.ts': literal('b'),
      'c.ts': literal('c'),
      'main.py': 'from shop import TOOLS',
      'shop.py': 'TOOLS = [{"name": "d", "input_schema": {"type": "object"}}]',
    });
    expect([await namesAt(root, 'index.ts'), await namesAt(root, 'main.py')]).toEqual([['a', 'b'], ['d']]);
  });

  test('a folder without tools is no verdict, and says what it could not read', async () => {
    await expect(readPath(folderOf({ 'a.ts': 'export const a = 1;' }))).rejects.toThrow('No tools were found');
    await expect(readPath(folderOf({ 'a.ts': '\nconst tools = [' }))).rejects.toThrow(/a\.ts:2:16: The code ends here/);
  });
});

describe('a folder is not one request', () => {
  test('namesakes are an error only in one list', async () => {
    const one = JSON.stringify(tool('a'));
    expect(await findingsOn({ 'a.ts': literal('a'), 'b.ts': literal('a'), 'c.json': one })).toEqual([]);
    expect(await findingsOn({ 'a.ts': `const a = ${one}, b = ${one};` })).toEqual(['warning duplicate-name']);
    expect(await findingsOn({ 'a.ts': `const tools = [${one}, ${one}];` })).toEqual(['error duplicate-name']);
  });

  test('limits on a request do not apply', async () => {
    const strict = Array.from({ length: 30 }, (_, index) => [`t${index}.ts`, literal(`t${index}`, { strict: true })]);
    const deferred = JSON.stringify([tool('later', { defer_loading: true })]);
    const findings = await findingsOn({ ...Object.fromEntries(strict), 'later.json': deferred });
    expect(findings.filter((each) => each.startsWith('error'))).toEqual([]);
  });

  test('a tool among similar names in other files needs a longer description, and is told once', async () => {
    const shortIn = async (texts) =>
      (await reportsOn(texts)).map(
        ({ findings }) => findings.filter(({ rule }) => rule === 'description-short').length,
      );
    const parcel = {
      'a.ts': literal('get_parcel', { description: 'Shows where a shipped box is, by tracking number.' }),
    };
    const others = ['list_parcels', 'search_parcels'].map((name) => [`${name}.ts`, literal(name, { description: '' })]);
    expect(await shortIn(parcel)).toEqual([0]);
    expect(await shortIn({ ...parcel, ...Object.fromEntries(others) })).toEqual([1, 1, 1]);
  });

  test('look-alikes are found across files', async () => {
    const more = { description: 'Finds where a parcel is now.' };
    const texts = { 'a.ts': literal('track_parcel', more), 'b.json': JSON.stringify(tool('find_parcel', more)) };
    expect(await findingsOn(texts)).toEqual(['warning look-alike']);
  });
});

test('reports give the lines of tools, of what is unread, and of what is imported', async () => {
  const reports = await reportsOn({
    'a.ts':
      "import { schema } from './b';\n\nconst a = { name: 'get_a',\n description: load(), input_schema: schema };",
    'b.ts': "\n\n\n\nexport const schema = { type: 'dict' };",
  });
  const [file, ...others] = JSON.parse(jsonReport(reports)).files;
  expect([file.tools, others]).toMatchObject([[{ line: 3, unread: ['/description'] }], []]);
  expect(file.findings).toMatchObject([
    { rule: 'schema-root', line: 3, writtenAt: { line: 5, column: 31, endColumn: 37 } },
    { rule: 'unread', line: 4, column: 15, endColumn: 21 },
  ]);
  const { artifactLocation, region } = JSON.parse(sarifReport(reports)).runs[0].results[0].locations[0]
    .physicalLocation;
  expect([artifactLocation.uri.split('/').at(-1), region.startLine]).toEqual(['b.ts', 5]);
});

test('--fix mends the code and the data of a folder', async () => {
  const write = (type) => ({
    'a.ts': `const a = { name: 'a', input_schema: { type: '${type}' } }; // kept\n`,
    'b.py': `B = {"name": "b", "input_schema": {"type": "${type}"}}\n`,
    'c.yaml': `name: c\ninput_schema: { type: ${type} }\n`,
  });
  const root = relative('.', folderOf(write('dict')));
  const { note } = await fixPath(root, await readPath(root, { isLenient: true }), { format: 'text' });
  const texts = Object.keys(write('')).map((path) => [path, readFileSync(join(root, path), 'utf8')]);
  expect([note, Object.fromEntries(texts)]).toEqual(['Applied 3 fixes.', write('object')]);
});

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs, { existsSync, renameSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { untilTestEnds } from '../../testing/lifetime';
import { SHOP, temporaryProject } from '../../testing/project';
import { createEvents, localRoute } from './local';
import { serveProject } from './project';
import { createLocalServer, HOST, listen } from './server';

const TOKEN = 'token-of-this-test';
const ROUTES = [
  'GET /offer',
  'GET /events',
  'GET /project',
  'POST /project/text',
  'POST /project/plan',
  'POST /project/save',
];

async function start(prepare = (_disk) => {}) {
  const disk = temporaryProject({
    ...SHOP,
    '.env': 'KEY=1',
    'notes.ts': "export const private_note = 'No tool here.';\n",
  });
  prepare(disk);
  const events = createEvents();
  const emit = vi.spyOn(events, 'emit');
  const project = await serveProject(disk.root, [], events, untilTestEnds());
  const local = localRoute({ token: TOKEN, hasKey: false, features: [project], events });
  const server = createLocalServer({ '/local': local }, (_request, response) => void response.end());
  const port = await listen(server, 0);
  onTestFinished(() => {
    server.close().closeAllConnections();
    disk.remove();
  });

  async function ask(route, body?, headers = {}) {
    const [method, path] = route.split(' ');
    const options = {
      host: HOST,
      port,
      method,
      path: `/local${path}`,
      headers: { authorization: `Bearer ${TOKEN}`, ...headers },
    };
    const [response] = await once(
      request(options).end(typeof body === 'object' ? JSON.stringify(body) : body),
      'response',
    );
    return { status: response.statusCode, body: JSON.parse(await readText(response)) };
  }

  /** Gives each tool of these names a new description. */
  async function plan(...names) {
    const { revision, tools } = (await ask('GET /project')).body;
    const edits = tools.flatMap(({ origin: { name, text, extras } }, index) =>
      names.includes(name) ? { index, extras, definition: { ...JSON.parse(text), description: `New ${name}.` } } : [],
    );
    return (await ask('POST /project/plan', { revision, tools: edits, caseFiles: [], changeShared: false })).body;
  }
  return { disk, ask, plan, emit, project };
}

test('every route refuses another token, another host and another page', async () => {
  const { ask } = await start();
  for (const route of ROUTES) {
    const headers = [
      { authorization: '' },
      { authorization: 'Bearer other' },
      { host: 'other.example' },
      { origin: 'https://other.example' },
    ];
    const replies = await Promise.all(headers.map((each) => ask(route, undefined, each)));
    expect(
      replies.map(({ status }) => status),
      route,
    ).toEqual([401, 401, 403, 403]);
  }
  expect((await ask('GET /project/save')).status).toBe(404);
});

test('a body that is not what a route takes is refused with its fault', async () => {
  const { ask } = await start();
  for (const route of ROUTES.filter((each) => each.startsWith('POST'))) {
    expect(await ask(route, '{'), route).toMatchObject({
      status: 400,
      body: { error: { message: expect.stringContaining('not JSON') } },
    });
    expect(await ask(route, {}), route).toMatchObject({
      status: 400,
      body: { error: { message: expect.stringContaining('is missing') } },
    });
  }
});

test('gives out only the files that tools are written in, and follows no link', async () => {
  const { ask, disk } = await start(({ root, write }) => {
    write('../outside/tool.py', SHOP['stock.py'].replace('count_stock', 'outside'));
    write('../outside/text.ts', "export const TEXT = 'From outside.';");
    write(
      'reach.ts',
      "import { TEXT } from '../outside/text';\nexport const tools = [{ name: 'reach', description: TEXT, input_schema: { type: 'object' } }];",
    );
    symlinkSync(join(root, '../outside/tool.py'), join(root, 'linked.py'));
    symlinkSync(join(root, '../outside'), join(root, 'linked'));
  });
  const snapshot = JSON.stringify((await ask('GET /project')).body);
  expect(snapshot).toContain('"reach"');
  for (const hidden of ['"outside"', 'From outside.', disk.root]) expect(snapshot).not.toContain(hidden);
  for (const path of ['server.ts', 'texts.ts']) {
    expect(await ask('POST /project/text', { path })).toEqual({ status: 200, body: SHOP[path] });
  }
  for (const path of [
    '.env',
    'notes.ts',
    'linked.py',
    'linked/tool.py',
    '../outside/tool.py',
    join(disk.root, 'server.ts'),
  ]) {
    expect((await ask('POST /project/text', { path })).status, path).toBe(403);
  }
});

test('a request can choose neither the file to write nor a text to look for', async () => {
  const { ask } = await start();
  const { revision } = (await ask('GET /project')).body;
  const tools = [{ definition: { name: 'x', description: 'No tool here.' } }, { index: 99, definition: { name: 'y' } }];
  const caseFiles = [{ path: '../notes.yaml', cases: [{ draft: { prompt: 'Hi', expect: [] } }] }];
  const asked = { revision, tools, caseFiles, changeShared: true };
  expect((await ask('POST /project/plan', asked)).body.files).toMatchObject([
    { path: 'toolwright.cases.yaml', isNew: true },
  ]);
  expect((await ask('POST /project/plan', { ...asked, revision: 'earlier' })).status).toBe(409);
  expect((await ask('POST /project/save', { id: 'unplanned' })).status).toBe(409);
});

test('does not write through a file that has become a link since the diff', async () => {
  const { ask, plan, disk } = await start();
  const { id } = await plan('count_stock');
  renameSync(join(disk.root, 'stock.py'), join(disk.root, '../stock.py'));
  symlinkSync(join(disk.root, '../stock.py'), join(disk.root, 'stock.py'));
  expect((await ask('POST /project/save', { id })).body).toEqual({
    written: [],
    failure: expect.stringContaining('link'),
  });
  expect(disk.read('../stock.py')).toBe(SHOP['stock.py']);
});

test('a save that fails half-way says what was written, and the rest can be saved afterwards', async () => {
  const { ask, plan, disk } = await start();
  const { rename } = fs;
  const spy = vi.spyOn(fs, 'rename');
  onTestFinished(() => spy.mockRestore());
  spy.mockImplementationOnce(rename).mockImplementationOnce((_from, _to, done) => done(new Error('the disk is full')));
  const first = await ask('POST /project/save', await plan('count_stock', 'refund_order'));
  expect(first.body).toEqual({ written: ['stock.py'], failure: 'texts.ts could not be written: the disk is full' });
  expect(disk.read('texts.ts')).toBe(SHOP['texts.ts']);
  expect((await ask('POST /project/save', await plan('count_stock', 'refund_order'))).body).toEqual({
    written: ['texts.ts'],
  });
});

test('runs nothing from the folder', async () => {
  const { disk } = await start(({ root, write }) => {
    const mark = JSON.stringify(join(root, 'ran'));
    write('server.ts', `import { writeFileSync } from 'node:fs';\nwriteFileSync(${mark}, '');\n${SHOP['server.ts']}`);
    write('stock.py', `open(${mark}, "w")\n${SHOP['stock.py']}`);
  });
  expect(existsSync(join(disk.root, 'ran'))).toBe(false);
});

test('tells of a save by renaming, a new folder, and a checkout that removes it and makes it again', async () => {
  const { disk, emit } = await start();
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: disk.root,
      stdio: 'ignore',
    });
  const changes = [
    () => {
      disk.write('texts.ts.tmp', "export const REFUND = 'Renamed over.';");
      renameSync(join(disk.root, 'texts.ts.tmp'), join(disk.root, 'texts.ts'));
    },
    () => disk.write('a/b/more.py', SHOP['stock.py']),
    () => {
      for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Start']]) git(...args);
      disk.remove('a');
    },
    () => git('checkout', '.'),
    () => disk.replace('a/b/more.py', 'Counts', 'Weighs'),
  ];
  for (const change of changes) {
    emit.mockClear();
    change();
    await expect.poll(() => emit.mock.calls).toContainEqual(['project']);
  }
});

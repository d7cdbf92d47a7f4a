import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from '@playwright/test';
import { toolwright } from './support/command';

const booking = (slot = {}, more = {}) => ({
  name: 'book_pickup',
  description: 'Books a pickup for tomorrow.',
  input_schema: {
    type: 'object',
    properties: { slot: { type: 'string', enum: ['am', 'pm'], description: 'When.', ...slot } },
  },
  ...more,
});

function folderWith(files: Record<string, unknown>) {
  const cwd = test.info().outputPath('project');
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return cwd;
}

const diff = (base, head, ...flags) =>
  toolwright(['diff', 'base.json', 'head.json', ...flags], {
    cwd: folderWith({ 'base.json': base, 'head.json': head }),
  });

test('exits with 1 for what breaks, and says what that is', async () => {
  const { code, stdout } = await diff(
    [booking()],
    [booking({ enum: ['am'] }, { description: 'Books a pickup for today.' })],
  );
  expect(code).toBe(1);
  expect(stdout).toContain('breaking   `slot` no longer takes "pm".');
  expect(stdout).toContain('Books a pickup for [-tomorrow-]{+today+}.');
  expect(stdout).toContain('A cached prefix is lost, from `book_pickup` on.');
});

test('counts only new findings, across formats', async () => {
  const faulty = (name) => ({ name, inputSchema: { type: 'object', required: ['gone'], properties: {} } });
  const [old, same] = [
    { tools: [faulty('find_depot')] },
    [{ name: 'find_depot', input_schema: faulty('').inputSchema }],
  ];
  expect(await diff(old, same, '--max-warnings', '0')).toMatchObject({ code: 0 });
  const { code, stdout } = await diff(
    old,
    { tools: [faulty('find_depot'), faulty('list_vans')] },
    '--max-warnings',
    '0',
    '--format',
    'json',
  );
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    breaking: false,
    unchanged: 1,
    tools: [{ name: 'list_vans', status: 'added' }],
  });
  expect(await diff([booking()], [booking({}, { strict: true })])).toMatchObject({ code: 1 });
  expect(await diff([booking()], '{"tools": [')).toMatchObject({ code: 2, stdout: '' });
  const halfRead = `${JSON.stringify(booking())}\n{"name": "b", "input_schema":\n`;
  expect(await diff(halfRead, [booking()])).toMatchObject({ code: 2, stdout: expect.stringContaining('1 unchanged') });
});

test("keeps the user's text inside one fence in Markdown", async () => {
  const { stdout } = await diff(
    [booking()],
    [booking({}, { description: '```\n@everyone <img>' })],
    '--format',
    'markdown',
  );
  expect(stdout.split('````')).toEqual([expect.not.stringContaining('@'), expect.stringContaining('@everyone'), '\n']);
});

test('compares source with a commit, following imports there, and leaves the tree alone', async () => {
  const slots = (list) => `export const SLOTS = ${JSON.stringify(list)};\n`;
  const cwd = folderWith({
    'shared/slots.ts': slots(['am', 'pm']),
    'src/tools.ts': `import { SLOTS } from '../shared/slots';
export const tools = [{ name: 'book_pickup', description: 'Books.', input_schema: { type: 'object', properties: { slot: { enum: SLOTS } } } }];\n`,
  });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], { cwd, encoding: 'utf8' });
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'Start'],
  ]) {
    git(...args);
  }
  expect(await toolwright(['diff', '--since', 'HEAD', 'src'], { cwd })).toMatchObject({ code: 0 });

  folderWith({ 'shared/slots.ts': slots(['am']), 'new.json': [booking()] });
  const status = git('status', '--porcelain');
  for (const path of ['src', 'src/tools.ts']) {
    const { code, stdout } = await toolwright(['diff', '--since', 'HEAD', path], { cwd });
    expect([code, stdout]).toEqual([1, expect.stringContaining('no longer takes "pm"')]);
  }
  expect(await toolwright(['diff', '--since', 'HEAD', 'new.json'], { cwd })).toMatchObject({
    stdout: expect.stringContaining('1 added'),
    stderr: expect.stringContaining('new.json has no tools at HEAD'),
  });
  expect(await toolwright(['diff', '--since', 'nowhere', 'src'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no such commit'),
  });
  expect(git('status', '--porcelain')).toBe(status);
});

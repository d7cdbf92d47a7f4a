import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readTools } from '../core/formats/read';
import { lint } from './lint/lint';

const tools = (name, description) => JSON.stringify([{ name, description, input_schema: { type: 'object' } }]);

/** Gives a way to run `lint` in a folder of the project. */
function projectWith(config) {
  const root = mkdtempSync(join(tmpdir(), 'toolwright-'));
  const start = process.cwd();
  onTestFinished(() => {
    process.chdir(start);
    vi.restoreAllMocks();
    rmSync(root, { recursive: true });
  });
  const files = {
    'toolwright.config.json': JSON.stringify(config, null, 2),
    'src/track.json': tools('track_parcel', ''),
    'src/deep/book.json': tools('book_pickup', 'Books a pickup.'),
    'other/cut.json': '[{"type":"function","function":{"name":"a"}}, {"type":"funtion","function":{"name":"b"}}]',
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const out = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  const said = vi.spyOn(console, 'error').mockReturnValue();
  return async (folder, paths = [], flags = {}) => {
    process.chdir(join(root, folder));
    said.mockClear();
    const code = await lint(paths, { format: 'json', ...flags });
    const { files: reports } = JSON.parse(out.mock.lastCall[0]);
    const errors = reports.flatMap(({ findings }) => findings).filter(({ severity }) => severity === 'error');
    return {
      code,
      errors: errors.map(({ rule }) => rule),
      paths: reports.map(({ path }) => path),
      said: said.mock.calls.join('\n'),
    };
  };
}

test('a bare lint checks the paths of the nearest settings, and an input is checked with its own', async () => {
  const run = projectWith({ paths: ['src'], rules: { 'description-missing': 'error', unread: 'error' } });
  const failed = { code: 1, errors: ['description-missing'] };
  expect(await run('other')).toMatchObject({ ...failed, paths: ['../src/deep/book.json', '../src/track.json'] });
  expect(await run('', ['toolwright.config.json'])).toMatchObject(failed);
  expect(await run('', ['toolwright.config.json', 'src/deep/book.json'])).toMatchObject({ code: 0 });
  expect(await run('src', ['track.json'])).toMatchObject(failed);
  expect(await run('src', ['track.json'], { config: false })).toMatchObject({ code: 0 });
  expect((await run('other', ['cut.json'])).errors).toContain('unread');
  await expect(run('', [], { config: false })).rejects.toThrow('Name a file or a folder');
});

test('a folder is held to the ceiling as a whole, and flags come first', async () => {
  const run = projectWith({ paths: ['src'], tokenCeiling: 10, model: 'claude-3-opus-20240229' });
  expect((await run('')).errors.toSorted()).toEqual(['model-id', 'token-ceiling']);
  expect((await run('', [], { model: 'claude-haiku-4-5' })).errors).toEqual(['token-ceiling']);
});

test('a fault in the settings gives no verdict, and is told once with its place', async () => {
  const { code, said } = await projectWith({ rules: { unred: 'off' } })('src', ['track.json', 'deep']);
  expect([code, said]).toEqual([
    2,
    'toolwright: ../toolwright.config.json:3:5: /rules/unred is not a rule. Write "unread" if you meant that.',
  ]);
});

test('a level for a tool that is not there is pointed out', async () => {
  const { said } = await projectWith({ paths: ['src'], toolRules: { track_parcl: { unread: 'off' } } })('');
  expect(said).toContain('no tool has that name. Did you mean "track_parcel"?');
});

test('the settings are never read as tools', async () => {
  const text = '{"$schema": "./node_modules/toolwright/dist/site/config.schema.json", "model": "claude-opus-5"}';
  await expect(readTools(text)).rejects.toThrow('settings');
  await expect(readTools('{"model": "claude-opus-5"}', { fileName: 'a/toolwright.config.json' })).rejects.toThrow(
    'settings',
  );
});

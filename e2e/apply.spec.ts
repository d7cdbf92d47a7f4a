import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, toolwright } from './support/app';

const server = (description: string) =>
  `\uFEFFimport { z } from 'zod/v4';\r\nserver.registerTool('track', {\r\n  inputSchema: { id: z.string() },\r\n  description: '${description}' }, run);`;

function project(files: Record<string, string>) {
  const cwd = test.info().outputPath('project');
  mkdirSync(cwd, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  execFileSync('git', ['init', '--quiet'], { cwd });
  return {
    cwd,
    run: (...args: string[]) => toolwright(args, { cwd }),
    read: (name: string) => readFileSync(join(cwd, name), 'utf8'),
    write: (name: string, text: string) => writeFileSync(join(cwd, name), text),
  };
}

test('an edited export goes back as a patch or in place, and a changed type is left', async () => {
  const { cwd, run, read, write } = project({ 'server.ts': server('Old.') });
  const { stdout: exported } = await run('convert', '.', '--to', 'claude');
  write('tools.json', exported.replace('Old.', 'New.'));
  const dry = await run('apply', 'tools.json', '.', '--dry-run');
  expect([dry.code, read('server.ts')]).toEqual([0, server('Old.')]);
  execFileSync('git', ['apply'], { cwd, input: dry.stdout, stdio: 'pipe' });
  expect(read('server.ts')).toBe(server('New.'));

  write('tools.json', exported.replace('Old.', 'Newer.').replace('"string"', '"boolean"'));
  const { code, stderr } = await run('apply', 'tools.json', '.');
  expect([code, read('server.ts')]).toEqual([1, server('Newer.')]);
  expect(stderr).toMatch(/^server\.ts:3:\d+: left: track .*\n {2}use: z\.boolean\(\)/);
  expect((await run('apply', 'missing.json', '.')).code).toBe(2);
});

test('with a base, a text is found in a language that has no reader', async () => {
  const listed = (description: string) =>
    JSON.stringify([{ name: 'track', description, inputSchema: { type: 'object' } }]);
  const { run, read } = project({
    'main.go': 'var track = NewTool("track", WithDescription("Finds a parcel."))\n',
    'base.json': listed('Finds a parcel.'),
    'edited.json': listed('Finds a "late" parcel.'),
  });
  expect((await run('apply', 'edited.json', '.', '--base', 'base.json')).code).toBe(0);
  expect([read('main.go'), read('base.json')]).toEqual([
    'var track = NewTool("track", WithDescription("Finds a \\"late\\" parcel."))\n',
    listed('Finds a parcel.'),
  ]);
});

import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { neighboursOf } from './neighbours';

test('a document reaches only data files in its own folder', async () => {
  const root = mkdtempSync(join(tmpdir(), 'toolwright-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, 'api'));
  for (const name of ['api/a.yaml', 'api/notes.txt', 'outside.json']) writeFileSync(join(root, name), name);
  symlinkSync(join(root, 'outside.json'), join(root, 'api/link.json'));

  const read = neighboursOf(join(root, 'api/openapi.yaml'));
  expect(await read('a.yaml')).toBe('api/a.yaml');
  await expect(read('notes.txt')).rejects.toThrow('not a JSON or YAML file');
  for (const path of ['../outside.json', 'link.json']) await expect(read(path)).rejects.toThrow('holds both files');
});

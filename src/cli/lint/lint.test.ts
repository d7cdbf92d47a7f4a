import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readText } from '../../core/project/read-text';
import { fixPath } from './fix';
import { reportOn as reportsOn } from './report';
import { sarifReport } from './sarif';

const readingOf = async (text, path = 'tools') => ({
  ...(await readText(text, { isLenient: true })),
  show: () => path,
});
const reportOn = async (text) => (await reportsOn(await readingOf(text), {}))[0];
const placesOf = ({ findings }, wanted) =>
  findings
    .filter(({ rule }) => rule === wanted)
    .map(({ line, column, endLine, endColumn }) => [line, column, endLine, endColumn]);

test('an entry that is left out is a warning at its place', async () => {
  const report = await reportOn(
    '[{"type":"function","function":{"name":"a"}},\n {"type":"funtion","function":{"name":"b"}}]',
  );
  expect(placesOf(report, 'unread')).toEqual([[2, 3, 2, 19]]);
});

test('cut YAML is a warning that covers the whole text, and gets no hints', async () => {
  const { findings } = await reportOn('name: a\ndescription: Posts to #general\ninput_schema: { type: object }');
  expect(findings.filter(({ line }) => line === 2)).toMatchObject([
    { rule: 'unread', severity: 'warning', column: 14, endColumn: 31 },
  ]);
});

test('a repeated key is an error, and the other tools are checked', async () => {
  const report = await reportOn('[{"name": "a", "name": "b", "input_schema": {"type": "object"}},\n{"name": "c d"}]');
  expect([placesOf(report, 'json-syntax'), placesOf(report, 'tool-name')]).toEqual([[[1, 16, 1, 22]], [[2, 2, 2, 15]]]);
});

test("an alert's fingerprint is its own, and follows its tool down the file", async () => {
  const fingerprints = async (...names) => {
    const report = await reportOn(
      JSON.stringify(
        names.map((name) => ({ name, input_schema: {} })),
        null,
        2,
      ),
    );
    return JSON.parse(sarifReport([report])).runs[0].results.map(
      (each) => each.partialFingerprints.primaryLocationLineHash,
    );
  };
  const [before, after] = [await fingerprints('b'), await fingerprints('a', 'b')];
  expect(after).toEqual(expect.arrayContaining(before));
  expect(new Set(after).size).toBe(before.length * 2);
});

test('--fix does not overwrite an edit that was saved while it ran', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'toolwright-fix-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'tools.json');
  const text = '{"name": "a", "input_schema": {"type": "dict"}}';
  const saved = text.replace('"a"', '"b"');
  writeFileSync(file, saved);
  await expect(fixPath(file, await readingOf(text, file), { format: 'text' })).rejects.toThrow('changed meanwhile');
  expect(readFileSync(file, 'utf8')).toBe(saved);
});

test("a Converse result may hold JSON, which Claude's own results may not", async () => {
  const toolUseId = 'tooluse_1';
  const messages = [
    { role: 'assistant', content: [{ toolUse: { toolUseId, name: 'a', input: {} } }] },
    { role: 'user', content: [{ toolResult: { toolUseId, content: [{ json: { depot: 'Leeds' } }, { text: '' }] } }] },
  ];
  const toolConfig = { tools: [{ toolSpec: { name: 'a', inputSchema: { json: { type: 'object' } } } }] };
  const { findings } = await reportOn(JSON.stringify({ messages, toolConfig }));
  expect(findings.filter(({ severity }) => severity === 'error').map(({ rule }) => rule)).toEqual(['empty-content']);
});

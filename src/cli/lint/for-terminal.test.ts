import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readPath } from '../read-input';
import { terminalReport } from './for-terminal';
import { reportOn } from './report';
import { textReport } from './text';

async function reportsOn(tools, chosen = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'toolwright-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'tools.json'), JSON.stringify(tools));
  return reportOn(await readPath(join(folder, 'tools.json'), { isLenient: true }), chosen);
}

const input_schema = { type: 'object', $defs: { spare: { description: 'Nothing refers to this. '.repeat(9) } } };
const tools = ['get_van', 'book_slot', 'void label'].map((name) => ({ name, input_schema }));

test('a terminal gets a repeated hint once and the first actions, and a pipe gets every line', async () => {
  const reports = await reportsOn(tools);
  const text = terminalReport(reports);
  expect([text, textReport(reports)].map((each) => each.match(/\[unused-definition/g).length)).toEqual([1, 3]);
  expect(text).toContain('and 2 more like it, in book_slot and void label');
  expect(text).toMatch(/1\. Mend 1 error[^]*2\. Remove unused definitions: \d+ fewer tokens a request/);
});

test('errors alone are looked for when asked', async () => {
  const [{ findings }] = await reportsOn(tools, { errorsOnly: true });
  expect(findings.map(({ rule }) => rule)).toEqual(['tool-name']);
});

test('two files of the same tools list an action once', async () => {
  const reports = [...(await reportsOn(tools)), ...(await reportsOn(tools))];
  expect(terminalReport(reports).match(/Remove unused definitions/g)).toHaveLength(1);
});

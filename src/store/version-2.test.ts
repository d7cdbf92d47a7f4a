import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { savedProposal } from '../core/assist/proposal';
import { parseDocument, parseJson } from '../core/document/parse';
import { readCases } from '../core/evals/case-file';
import { loadRuns } from '../core/evals/saved-run';
import { loadConversation } from '../core/run/saved-conversation';
import { readWorkspaceFile, writeWorkspaceFile } from '../core/workspace/file';
import { dataOf, readRecords } from '../core/workspace/records';
import { validated } from '../core/workspace/validate';

// The fixtures were written by the page in format version 2, and never change. Every value in them must be found again.

const frozen = (path) => readFileSync(new URL(`../core/${path}`, import.meta.url), 'utf8');
const WORKSPACES = JSON.parse(frozen('workspace/fixtures/version-2/records.json'));
const HISTORY = JSON.parse(frozen('workspace/fixtures/version-2/history.json'));
const FILE = frozen('workspace/fixtures/version-2/parcels.toolwright.json');

const saved = (kind) => HISTORY[kind].map(({ data }) => data);
const migrated = (kind) => HISTORY[kind].map((record) => dataOf(kind, record));

it.each(Object.entries(WORKSPACES))('opens the stored workspace %s whole', (id, records) => {
  const under = (prefix) => Object.entries(records).flatMap(([key, { data }]) => (key.startsWith(prefix) ? data : []));
  const tools = records.order.data.map((toolId) => records[`tool/${toolId}`].data);
  expect(readRecords(id, new Map(Object.entries(records)))).toMatchObject({
    workspace: { ...records.details.data, tools, cases: records.cases.data, deleted: under('deleted/') },
    unreadable: [],
  });
});

it('opens conversations, proposals, eval runs and their results whole', () => {
  expect(migrated('conversation').map(loadConversation)).toMatchObject(saved('conversation'));
  expect(migrated('proposal').map((data) => validated(savedProposal, data))).toMatchObject(saved('proposal'));
  const loaded = new Map(loadRuns(migrated('eval-run'), migrated('eval-result')).map((each) => [each.run.id, each]));
  for (const run of saved('eval-run')) expect(loaded.get(run.id).run).toMatchObject(run);
  for (const { runId, result } of saved('eval-result')) {
    const { results, unfinished = [] } = loaded.get(runId);
    expect([...results, ...unfinished].find(({ caseId }) => caseId === result.caseId)).toMatchObject(result);
  }
});

it('opens a workspace file, and the file of cases that it was made from, whole', async () => {
  const { version: _, ...whole } = parseJson(FILE);
  const workspace = readWorkspaceFile(parseDocument(FILE));
  expect(parseJson(writeWorkspaceFile(workspace))).toMatchObject(whole);
  expect(await readCases(frozen('evals/fixtures/version-2/cases.yaml'))).toMatchObject(
    whole.cases.map(({ id: _id, ...rest }) => rest),
  );
});

import { readFileSync } from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { parseDocument } from '../core/document/parse';
import { loadRuns } from '../core/evals/saved-run';
import { loadConversation } from '../core/run/saved-conversation';
import { readWorkspaceFile, writeWorkspaceFile } from '../core/workspace/file';
import { dataOf } from '../core/workspace/records';
import { browserProfile } from '../testing/tabs';

// The fixtures were written by release 0.1.0, and never change. Every value in them must be found again.

const frozen = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const RECORDS = JSON.parse(frozen('../core/workspace/fixtures/version-1/records.json'));
const FILE = frozen('../core/workspace/fixtures/version-1/parcels.toolwright.json');
const HISTORY = JSON.parse(frozen('./fixtures/version-1-history.json'));

/** The only fields that have moved since. */
const moved = ({ mock, mutedRules, ...rest }) => ({
  ...rest,
  ...(mock && { mocks: [mock] }),
  ...(mutedRules?.length && { levels: Object.fromEntries(mutedRules.map((id) => [id, 'off'])) }),
});
const withTools = (data) => ({ ...moved(data), tools: data.tools.map(moved) });
const migrated = (kind) => HISTORY[kind].map((record) => dataOf(kind, record));

it('opens stored records whole, and again once some are rewritten in the current version', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const { openTab, stored } = browserProfile();
  stored.set('frozen', new Map(Object.entries(RECORDS)));
  const tools = RECORDS.order.data.map((id) => RECORDS[`tool/${id}`].data);
  const whole = withTools({ ...RECORDS.details.data, cases: RECORDS.cases.data, tools });

  const tab = await openTab();
  expect(tab.store.getState().workspace).toMatchObject(whole);
  expect(Object.fromEntries(stored.get('frozen'))).toEqual(RECORDS);
  tab.actions.deleteTools([tools[0].id]);
  await tab.save();
  tab.actions.undo();
  expect((await tab.reload()).store.getState().workspace).toMatchObject(whole);
});

it('opens a workspace file whole', () => {
  const { version: _, ...saved } = JSON.parse(FILE);
  expect(JSON.parse(writeWorkspaceFile(readWorkspaceFile(parseDocument(FILE))))).toMatchObject(withTools(saved));
});

it('opens a conversation whole', () => {
  const [{ data }] = HISTORY.conversation;
  expect(data.conversation.turns).toHaveLength(3);
  expect(migrated('conversation').map(loadConversation)).toMatchObject([withTools(data.conversation)]);
});

it('opens an eval run and its results whole', () => {
  // What was a turn is now a turn's result, beside the answers that led to it.
  const results = HISTORY['eval-result'].map(({ data: { result: trial } }) => ({
    ...trial,
    turns: trial.turns.map((result) => ({ result })),
  }));
  expect(results).toHaveLength(2);
  expect(loadRuns(migrated('eval-run'), migrated('eval-result'))).toMatchObject([
    { run: withTools(HISTORY['eval-run'][0].data), results },
  ]);
});

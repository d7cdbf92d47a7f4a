import fc from 'fast-check';
import { expect, it } from 'vitest';
import { obstacleTo, readRecords, withCommit } from '../../core/workspace/records';
import { newTool, newWorkspace } from '../../core/workspace/workspace';
import { Saver } from './saver';

/** Storage in memory, holding one workspace of two tools, and the tabs that open it. */
async function browser() {
  const stored = new Map();
  const entries = new Map();
  async function read(id) {
    disk.reads++;
    return structuredClone(stored.get(id) ?? new Map());
  }
  const journal = {
    add: (commit) => Boolean(entries.set(commit.revision, JSON.stringify(commit))),
    read: () => [...entries.values()].map((entry) => JSON.parse(entry)),
    remove: (revision) => entries.delete(revision),
  };
  const counts = new Map();
  const countCommits = async (id) => counts.get(id) ?? 0;
  const disk = { isFull: false, reads: 0 };

  async function openTab(id) {
    const tab = {};
    async function write(commit) {
      if (disk.isFull) throw new Error('Full.');
      await tab.duringWrite?.before();
      const records = stored.get(commit.workspaceId) ?? new Map();
      const obstacle = obstacleTo(commit, records);
      if (!obstacle) {
        stored.set(commit.workspaceId, structuredClone(withCommit(records, commit)));
        counts.set(commit.workspaceId, (counts.get(commit.workspaceId) ?? 0) + 1);
      }
      await tab.duringWrite?.after();
      return obstacle;
    }
    tab.show = (workspace) => {
      tab.workspace = workspace;
      tab.saver.hold(workspace);
    };
    tab.saver = new Saver(
      { records: { read, write, countCommits }, journal },
      {
        replaced: (workspace) => workspace.id === tab.workspace?.id && tab.show(workspace),
        copied: (copy, original, wasThisTab) => wasThisTab && original.id === tab.workspace.id && tab.show(copy),
      },
    );
    tab.type = (index, word) => {
      const { tools } = tab.workspace;
      const edited = tools[index] ? tools.with(index, { ...tools[index], text: tools[index].text + word }) : undefined;
      tab.show({ ...tab.workspace, tools: edited ?? [...tools, newTool(word)] });
    };
    await tab.saver.recover();
    if (id) tab.show(await tab.saver.load(id));
    return tab;
  }

  const first = await openTab();
  first.show({ ...newWorkspace('Test'), tools: [newTool(''), newTool('')] });
  await first.saver.save();
  const texts = () =>
    [...stored].map(([id, records]) => readRecords(id, records).workspace.tools.map(({ text }) => text));
  return { open: () => openTab(first.workspace.id), texts, entries, disk };
}

/** Closes a tab in the middle of a write, which has landed or never will. */
function closeDuringWrite(tab, moment, lastEdit) {
  return new Promise((closed) => {
    const close = () => {
      lastEdit();
      tab.saver.writeJournal();
      closed();
      return new Promise(() => {});
    };
    tab.duringWrite = { before() {}, after() {}, [moment]: close };
    void tab.saver.save();
  });
}

it('keeps edits to different tools from two tabs in one workspace', async () => {
  const { open, texts } = await browser();
  const [left, right] = [await open(), await open()];
  left.type(0, 'left');
  right.type(1, 'right');
  await left.saver.save();
  await right.saver.save();
  expect(texts()).toEqual([['left', 'right']]);

  const [own] = left.workspace.tools;
  await left.saver.catchUp(left.workspace.id);
  expect(left.workspace.tools[0]).toBe(own);
  expect(left.workspace.tools[1].text).toBe('right');
});

it('does not read a workspace again when no other tab has saved', async () => {
  const { open, disk } = await browser();
  const tab = await open();
  tab.type(0, 'own');
  await tab.saver.save();
  await tab.saver.catchUp(tab.workspace.id);
  expect(disk.reads).toBe(1);
});

it('puts the later of two edits to one tool in a copy', async () => {
  const { open, texts } = await browser();
  const [left, right] = [await open(), await open()];
  left.type(0, 'left');
  right.type(0, 'right');
  await left.saver.save();
  await right.saver.save();
  expect(texts()).toEqual([
    ['left', ''],
    ['right', ''],
  ]);
  expect(right.workspace.name).toBe('Test (conflict copy)');
});

it.each(['before', 'after'])('recovers an edit, or its undoing, from a tab closed %s a write lands', async (moment) => {
  const { open, texts, entries } = await browser();
  const tab = await open();
  const original = tab.workspace;
  tab.type(0, 'undone');
  await closeDuringWrite(tab, moment, () => {
    tab.show(original);
    tab.type(1, 'last');
  });
  await (await open()).saver.save();
  expect(texts()).toEqual([['', 'last']]);
  expect(entries.size).toBe(0);
});

it('shows journalled edits while storage is full, and keeps the journal until they are saved', async () => {
  const { open, texts, entries, disk } = await browser();
  const closed = await open();
  closed.type(0, 'kept');
  closed.saver.writeJournal();
  disk.isFull = true;

  const tab = await open();
  await expect(tab.saver.save()).rejects.toThrow('Full.');
  expect([tab.workspace.tools[0].text, entries.size]).toEqual(['kept', 1]);
  disk.isFull = false;
  await tab.saver.save();
  expect([texts(), entries.size]).toEqual([[['kept', '']], 0]);
});

it('loses no word, however three tabs type, save, look again and close', async () => {
  const step = fc.record({
    tab: fc.nat(2),
    action: fc.constantFrom('type', 'type', 'save', 'catchUp', 'recover', 'close', 'before', 'after'),
    tool: fc.nat(3),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 40, size: 'max' }), async (steps) => {
      const { open, texts, entries } = await browser();
      const tabs = [await open(), await open(), await open()];
      const words = [];
      for (const { tab: index, action, tool } of steps) {
        const tab = tabs[index];
        const type = () => tab.type(tool, words[words.push(`<${words.length}>`) - 1]);
        if (action === 'type') type();
        else if (action === 'save' || action === 'recover') await tab.saver[action]();
        else if (action === 'catchUp') await tab.saver.catchUp(tab.workspace.id);
        else {
          type();
          if (action === 'close') tab.saver.writeJournal();
          else await closeDuringWrite(tab, action, type);
          tabs[index] = await open();
        }
      }
      for (const tab of tabs) await tab.saver.save();
      for (let left = entries.size; left > 0; left--) await (await open()).saver.save();

      const saved = texts().join();
      expect(words.filter((word) => !saved.includes(word))).toEqual([]);
      expect(entries.size).toBe(0);
    }),
    { seed: 1, numRuns: 500 },
  );
});

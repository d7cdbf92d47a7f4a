import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { set } from '../core/document/operations';
import { readRecords } from '../core/workspace/records';
import { labelOf } from '../core/workspace/tools';
import { browserProfile } from '../testing/tabs';
import { eraseDeleted, restoreDeleted } from './deleted';
import { workspacePart } from './parts';
import { unsentIn } from './unsent';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const stateOf = (tab) => tab.store.getState();
const workspaceOf = (tab) => stateOf(tab).workspace;
const names = (tab) => workspaceOf(tab).tools.map(labelOf);
const idAt = (tab, index) => workspaceOf(tab).tools[index].id;

async function twoTabs() {
  const { openTab } = browserProfile();
  const [left, right] = [await openTab(), await openTab()];
  async function pass(from, to) {
    await from.save();
    await to.focus();
  }
  return { left, right, pass };
}

describe('Recently deleted', () => {
  it('gives back a tool and a case, in their places, after a reload', async () => {
    const { left } = await twoTabs();
    const before = workspaceOf(left);
    left.actions.deleteTools([idAt(left, 1), idAt(left, 3)]);
    vi.setSystemTime(Date.now() + 5);
    left.actions.deleteTools([idAt(left, 0)]);
    left.actions.change('Delete a case', (now) => ({ ...now, cases: now.cases.slice(1) }));
    const tab = await left.reload();
    expect(workspaceOf(tab).deleted).toHaveLength(4);
    restoreDeleted(tab, workspaceOf(tab).deleted);
    expect(workspaceOf(tab)).toEqual(before);
    tab.actions.undo();
    expect(workspaceOf(tab).deleted).toHaveLength(4);
  });

  it('restores a tool switched off when its name has been taken, and says so', async () => {
    const { left } = await twoTabs();
    left.actions.deleteTools([idAt(left, 0)]);
    left.actions.addTool({ name: 'track_parcel' });
    restoreDeleted(left, workspaceOf(left).deleted);
    expect(workspaceOf(left).tools[0].enabled).toBe(false);
    expect(stateOf(left).toast.message).toContain('the name is in use');
  });

  it('lets go of what is erased, undone or older than 30 days', async () => {
    const { left } = await twoTabs();
    left.actions.deleteTools([idAt(left, 0)]);
    eraseDeleted(left, workspaceOf(left).deleted);
    expect(workspaceOf(left).deleted).toEqual([]);
    left.actions.undo();
    left.actions.undo();
    expect(workspaceOf(left).deleted).toEqual([]);
    left.actions.redo();
    vi.setSystemTime(Date.now() + 29 * 86_400_000);
    const later = await left.reload();
    expect(workspaceOf(later).deleted).toHaveLength(1);
    vi.setSystemTime(Date.now() + 2 * 86_400_000);
    expect(workspaceOf(await later.reload()).deleted).toEqual([]);
  });
});

describe('the undo history', () => {
  it("outlives another tab's edits, and leaves them alone", async () => {
    const { left, right, pass } = await twoTabs();
    const [first, , third, ...rest] = names(left);
    left.actions.editTool(idAt(left, 0), [set(['name'], 'mine')]);
    left.actions.deleteTools([idAt(left, 2)]);
    await pass(left, right);
    right.actions.editTool(idAt(right, 1), [set(['name'], 'theirs')]);
    right.actions.setEnabled([idAt(right, 0)], false);
    right.actions.addTool({ name: 'added' });
    await pass(right, left);

    stateOf(left).toast.action.run();
    left.actions.undo();
    expect(names(left)).toEqual([first, 'theirs', third, ...rest, 'added']);
    expect(workspaceOf(left).tools[0].enabled).toBe(false);
    expect(workspaceOf(left).cases[0].expect[0].tool).toBe(first);
    expect(stateOf(left).toast).toBeUndefined();
  });

  it('does not undo over what another tab has typed in the same tool, and says so', async () => {
    const { left, right, pass } = await twoTabs();
    left.actions.editTool(idAt(left, 0), [set(['name'], 'mine')]);
    await pass(left, right);
    right.actions.editTool(idAt(right, 0), [set(['description'], 'Theirs')]);
    await pass(right, left);
    const before = workspaceOf(left);
    left.actions.undo();
    expect(workspaceOf(left)).toEqual(before);
    expect(stateOf(left).toast.message).toMatch(/made elsewhere to mine/);
  });

  it('is there again after a visit to another workspace', async () => {
    const { left } = await twoTabs();
    const before = workspaceOf(left);
    left.actions.editTool(idAt(left, 0), [set(['name'], 'mine')]);
    left.actions.deleteTools([idAt(left, 0)]);
    left.actions.moveTool(idAt(left, 0), 2);
    left.persistence.add();
    expect(stateOf(left).undo.past).toEqual([]);
    await left.save();
    await left.persistence.open(before.id);
    for (let step = 0; step < 3; step++) left.actions.undo();
    expect(workspaceOf(left)).toEqual(before);
  });
});

describe('what was opened for a workspace', () => {
  it('is closed and disposed when another tab deletes that workspace', async () => {
    const { left, right } = await twoTabs();
    const heard = vi.fn();
    const part = workspacePart((_app, { signal, watch }) => {
      watch(heard);
      return signal;
    });
    left.actions.openDialog({ kind: 'rename-workspace' });
    const signal = left.part(part);
    await right.persistence.remove(workspaceOf(right).id);
    await left.focus();
    expect(stateOf(left).dialog).toBeUndefined();
    expect(signal.aborted).toBe(true);
    expect(heard).not.toHaveBeenCalled();
    expect(left.part(part).aborted).toBe(false);
  });

  it('does not erase one that another tab has restored, or restore one that it has erased', async () => {
    const { left, right } = await twoTabs();
    const { id } = workspaceOf(left);
    await left.persistence.remove(id);
    await right.persistence.restore(id);
    await left.persistence.erase(id);
    expect(stateOf(left).toast.message).toContain('restored in another tab');
    expect(workspaceOf(await right.reload()).id).toBe(id);

    await left.persistence.remove(id);
    await (await left.reload()).persistence.erase(id);
    await left.persistence.restore(id);
    expect(stateOf(left).toast.message).toContain('erased in another tab');
    expect(left.persistence.state.getState().unreadable).toBeUndefined();
  });
});

it('keeps unsent text through a reload, with its own workspace', async () => {
  const { left } = await twoTabs();
  const { id } = workspaceOf(left);
  left.actions.setUnsent('draft', 'Half a sent');
  left.persistence.add();
  const tab = await left.reload();
  expect(unsentIn(stateOf(tab), 'draft')).toBeUndefined();
  await tab.persistence.open(id);
  expect(unsentIn(stateOf(tab), 'draft')).toBe('Half a sent');
});

describe('at random', () => {
  const kinds = 'type type type add delete restore move undo undo redo save save focus focus reload visit'.split(' ');
  const steps = fc.array(fc.tuple(fc.constantFrom(...kinds), fc.nat(1), fc.nat(4)), { maxLength: 60, size: 'max' });
  const wordsIn = ({ tools, deleted }) =>
    [...tools, ...deleted.map(({ tool }) => tool)].flatMap(({ text }) => text.match(/<\d+>/g) ?? []);

  /** The model is the set of words typed, less those that their own tab took back with Undo or Redo. */
  it('two tabs lose no word that was typed, and undo takes back only its own', async () => {
    const property = fc.asyncProperty(steps, async (actions) => {
      vi.clearAllTimers();
      const { openTab, stored } = browserProfile();
      const tabs = [await openTab(), await openTab()];
      const owed = new Set();
      const typedIn = new Map();

      for (const [count, [kind, side, place]] of actions.entries()) {
        const tab = tabs[side];
        const before = workspaceOf(tab);
        const tool = before.tools[place % before.tools.length];
        const word = `<${count}>`;
        vi.setSystemTime(Date.now() + place * 400);
        if (kind === 'add' || (kind === 'type' && tool)) {
          if (kind === 'add') tab.actions.addTool({ name: word });
          else tab.actions.setToolText(tool.id, tool.text + word, { coalesce: 'text' });
          owed.add(word);
          typedIn.set(word, tab);
        } else if (kind === 'undo' || kind === 'redo') {
          tab.actions[kind]();
          const [had, has] = [wordsIn(before), wordsIn(workspaceOf(tab))];
          for (const gone of had.filter((each) => !has.includes(each))) {
            expect(typedIn.get(gone)).toBe(tab);
            owed.delete(gone);
          }
          for (const back of has.filter((each) => !had.includes(each))) owed.add(back);
        } else if (kind === 'delete' && tool) tab.actions.deleteTools([tool.id]);
        else if (kind === 'move' && tool) tab.actions.moveTool(tool.id, 0);
        else if (kind === 'restore') restoreDeleted(tab, before.deleted.slice(0, place + 1));
        else if (kind === 'save' || kind === 'focus') await tab[kind]();
        else if (kind === 'reload') tabs[side] = await tab.reload();
        else if (kind === 'visit') {
          await tab.save();
          const { id } = workspaceOf(tab);
          tab.persistence.add();
          await tab.save();
          await tab.persistence.open(id);
        }
        const { tools, deleted } = workspaceOf(tabs[side]);
        const ids = [...tools, ...deleted].map(({ id }) => id);
        expect(new Set(ids).size).toBe(ids.length);
      }

      for (const tab of tabs) await tab.reload();
      const readings = [...stored].map(([id, records]) => readRecords(id, records));
      expect(readings.flatMap(({ unreadable }) => unreadable)).toEqual([]);
      expect(readings.flatMap(({ workspace }) => wordsIn(workspace))).toEqual(expect.arrayContaining([...owed]));
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it('undoing every step gives the start, and redoing them the end, across visits elsewhere', async () => {
    const property = fc.asyncProperty(steps, async (actions) => {
      const tab = await browserProfile().openTab();
      const start = workspaceOf(tab);
      async function visit() {
        tab.persistence.add();
        await tab.save();
        await tab.persistence.open(start.id);
      }
      for (const [count, [kind, , place]] of actions.entries()) {
        const { tools, deleted } = workspaceOf(tab);
        const tool = tools[place % tools.length];
        if (kind === 'type' && tool) tab.actions.editTool(tool.id, [set(['name'], `name_${count}`)]);
        else if (kind === 'add') tab.actions.addTool();
        else if (kind === 'delete' && tool) tab.actions.deleteTools([tool.id]);
        else if (kind === 'move' && tool) tab.actions.moveTool(tool.id, 0);
        else if (kind === 'restore') restoreDeleted(tab, deleted.slice(0, 1));
        else if (kind === 'undo') tab.actions.undo();
        else if (kind === 'visit') await visit();
      }
      const end = workspaceOf(tab);
      const { past } = stateOf(tab).undo;
      past.forEach(tab.actions.undo);
      expect(workspaceOf(tab)).toEqual(start);
      await visit();
      past.forEach(tab.actions.redo);
      expect(workspaceOf(tab)).toEqual(end);
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });
});

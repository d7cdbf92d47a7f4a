import { describe, expect, test } from 'vitest';
import { remove, rename, set } from '../document/operations';
import { wholeTools } from '../project/whole-tools';
import { writeWorkspaceFile } from '../workspace/file';
import { definitionOf, labelOf, withOperations } from '../workspace/tools';
import { newTool, newWorkspace } from '../workspace/workspace';
import { applyPlan } from './apply-plan';
import { conflictKey, NO_CHOICES, planImport, withTaken } from './plan';
import { readTools } from './read';

const tool = (name, description = 'Old.') => ({ name, description, input_schema: { type: 'object' } });
const entry = (definition) => ({ ...newTool(JSON.stringify(definition)), levels: { short: 'off' } });
const existing = [entry(tool('a')), entry(tool('b'))];

const arrival = async (value, label = 'tools.json', kind = 'file') => ({
  label,
  kind,
  imported: await readTools(typeof value === 'string' ? value : JSON.stringify(value)),
});
const plan = async (incoming, tools = existing) => planImport([await arrival(incoming)], { tools });
const apply = (planned, choices = NO_CHOICES, tools = existing) => applyPlan({ tools }, planned, choices).tools;

test('by default nothing is overwritten, and an exact repeat is skipped', async () => {
  const planned = await plan([tool('a'), tool('b', 'New.'), tool('b_2'), tool('c'), tool('c', 'New.')]);
  expect(apply(planned).map(labelOf)).toEqual(['a', 'b', 'b_3', 'b_2', 'c', 'c_2']);
});

test("a replaced tool keeps its place, its id and the user's own options", async () => {
  const tools = apply(await plan([tool('a', 'New.')]), { ...NO_CHOICES, resolutions: new Map([[0, 'replace']]) });
  expect(tools).toMatchObject([{ ...existing[0], text: expect.stringContaining('New.') }, existing[1]]);
});

test('a name is free again when the earlier tool that had it is not taken', async () => {
  const planned = await plan([tool('c'), tool('c', 'New.')]);
  expect(apply(planned, withTaken(NO_CHOICES, [planned.candidates[0]], false)).map(labelOf)).toEqual(['a', 'b', 'c']);
});

test('an Anthropic-defined tool is never renamed', async () => {
  const search = { type: 'web_search_20260318', name: 'web_search' };
  const tools = [entry(search)];
  const planned = await plan([{ ...search, max_uses: 1 }], tools);
  expect(apply(planned, NO_CHOICES, tools)).toEqual(tools);
  expect(apply(planned, withTaken(NO_CHOICES, planned.candidates, true), tools)[0].text).toContain('max_uses');
});

test('a workspace comes whole: drafts, repeats and tools that are off', async () => {
  const tools = [...existing, { ...entry(tool('a')), enabled: false }, newTool('{"name": "a",')];
  const imported = await arrival(writeWorkspaceFile({ ...newWorkspace('Depot'), tools }));
  expect(apply(planImport([imported], { tools: [] }), NO_CHOICES, [])).toEqual(
    tools.map((each) => ({ ...each, id: expect.any(String) })),
  );
});

test('two workspace files opened together give no name twice', async () => {
  const files = ['One.', 'Two.'].map((text) =>
    writeWorkspaceFile({ ...newWorkspace(text), tools: [entry(tool('a', text))] }),
  );
  const planned = planImport(await Promise.all(files.map((file) => arrival(file))), { tools: [] });
  expect(apply(planned, NO_CHOICES, []).map(labelOf)).toEqual(['a', 'a_2']);
});

test('what a reader left out stays a warning on the imported tools', async () => {
  const given = [
    { type: 'function', function: { name: 'a' } },
    { type: 'funtion', function: { name: 'b' } },
  ];
  const [only] = apply(await plan(given, []), NO_CHOICES, []);
  expect(only.unread).toEqual([{ reason: expect.stringContaining('funtion') }]);
});

describe('importing again', () => {
  const EMPTY = { tools: [] };
  const again = async (workspace, ...given) => planImport([await arrival(...given)], workspace);
  const into = async (workspace, ...given) => applyPlan(workspace, await again(workspace, ...given), NO_CHOICES);
  const edited = (workspace, index, ...operations) => ({
    ...workspace,
    tools: workspace.tools.with(index, withOperations(workspace.tools[index], operations)),
  });
  const statuses = ({ candidates }) => Object.fromEntries(candidates.map(({ name, status }) => [name, status]));
  const ABC = ['a', 'b', 'c'].map((name) => tool(name));

  test.each([['tools.json'], ['renamed.json'], ['Pasted text', 'text']])(
    'from %s changes nothing after deferring',
    async (...from) => {
      const workspace = edited(await into(EMPTY, ABC), 0, set(['defer_loading'], true), set(['name'], 'mine'));
      expect(statuses(await again(workspace, ABC, ...from))).toEqual({
        mine: 'unchanged',
        b: 'unchanged',
        c: 'unchanged',
      });
      expect((await into(workspace, ABC, ...from)).tools.map(({ text }) => text)).toEqual(
        workspace.tools.map(({ text }) => text),
      );
    },
  );

  test('a deferred tool that has no origin is still a repeat', async () => {
    const tools = [entry({ ...tool('a'), defer_loading: true })];
    expect((await into({ tools }, [tool('a')])).tools).toMatchObject([{ text: tools[0].text, origin: { name: 'a' } }]);
  });

  test("updates its own tool, and never another catalogue's of that name", async () => {
    const first = await into(EMPTY, [tool('search', 'Mail.'), tool('send')]);
    const both = await into(first, [tool('search', 'Files.'), tool('read')]);
    const { tools } = await into(both, [tool('search', 'Files and folders.'), tool('read')]);
    expect(tools.map(definitionOf)).toEqual([
      tool('search', 'Mail.'),
      tool('send'),
      tool('search_2', 'Files and folders.'),
      tool('read'),
    ]);
  });

  test('adds, changes and removes, but keeps what the user worked on or deleted', async () => {
    const first = await into(EMPTY, [...ABC, tool('d'), tool('e'), tool('f')]);
    const mine = edited({ ...first, tools: first.tools.slice(1) }, 0, set(['description'], 'Mine.'));
    const next = [tool('a'), tool('d', 'New.'), tool('e'), tool('f'), tool('g')];
    expect(statuses(await again(mine, next))).toMatchObject({
      a: 'declined',
      b: 'removed',
      c: 'removed',
      d: 'changed',
      g: 'new',
    });
    const after = await into(mine, next);
    expect(after.tools.map(definitionOf)).toEqual([tool('b', 'Mine.'), ...next.slice(1)]);
    expect(statuses(await again(after, next))).not.toHaveProperty('b');
  });

  test('a few tools of a catalogue remove none of the others', async () => {
    expect((await into(await into(EMPTY, ABC), [tool('a')], 'Pasted text', 'text')).tools).toHaveLength(3);
  });

  test('merges by field, follows a renamed parameter, and asks only where both changed', async () => {
    const version = (description, id, destructiveHint, more) => [
      {
        name: 'a',
        description,
        inputSchema: { type: 'object', properties: { id, ...more }, required: ['id'] },
        annotations: { destructiveHint },
      },
    ];
    const mine = edited(
      await into(EMPTY, version('Old.', { type: 'string' }, false, { gone: { type: 'boolean' } })),
      0,
      set(['description'], 'Mine.'),
      rename(['input_schema', 'properties', 'id'], 'order_id'),
      set(['input_schema', 'required', 0], 'order_id'),
      remove(['input_schema', 'properties', 'gone']),
    );
    const planned = await again(
      mine,
      version('Theirs.', { type: 'string', minLength: 1 }, true, { gone: { type: 'boolean' } }),
    );
    const [candidate] = planned.candidates;
    const conflicts = candidate.changes.filter(({ changedBy }) => changedBy === 'both');
    expect(conflicts.map(({ path }) => path)).toEqual([['definition', 'description']]);

    const [kept] = applyPlan(mine, planned, NO_CHOICES).tools;
    const input_schema = {
      type: 'object',
      properties: { order_id: { type: 'string', minLength: 1 } },
      required: ['order_id'],
    };
    expect(definitionOf(kept)).toEqual({ name: 'a', description: 'Mine.', input_schema });
    expect(kept.extras).toEqual({ annotations: { destructiveHint: true } });
    const conceded = new Set([conflictKey(candidate, conflicts[0])]);
    expect(definitionOf(applyPlan(mine, planned, { ...NO_CHOICES, conceded }).tools[0]).description).toBe('Theirs.');
  });

  test('a tool that could not be read is a warning, and is not taken for removed', async () => {
    const first = await into(EMPTY, ABC);
    const imported = wholeTools(
      await readTools(JSON.stringify(ABC).replace('"name":"c"', '"name":"c","name":"c"'), { isLenient: true }),
    );
    const { tools } = applyPlan(
      first,
      planImport([{ label: 'tools.json', kind: 'file', imported }], first),
      NO_CHOICES,
    );
    expect(tools.map(({ unread }) => unread?.length)).toEqual([1, undefined, undefined]);
  });

  test('a broken draft is kept', async () => {
    const first = await into(EMPTY, ABC);
    const mine = { ...first, tools: first.tools.with(0, { ...first.tools[0], text: '{"name": "a", ' }) };
    expect((await into(mine, ABC.with(0, tool('a', 'New.')))).tools[0].text).toBe('{"name": "a", ');
  });
});

test('a recording takes neither the annotations of a server’s tools nor those that it did not send', async () => {
  const annotations = { readOnlyHint: true };
  const listed = ['a', 'b', 'c'].map((name) => ({
    name,
    description: 'Old.',
    inputSchema: { type: 'object' },
    annotations,
  }));
  const first = applyPlan({ tools: [] }, await plan(listed, []), NO_CHOICES);
  const request = { model: 'm', tools: [tool('a'), tool('b')], messages: [{ role: 'user', content: 'Hi' }] };
  const planned = planImport([await arrival({ request, response: { content: [] } }, 'log.json')], first);
  expect(planned.candidates.map(({ status }) => status)).toEqual(['unchanged', 'unchanged']);
  const { tools } = applyPlan(first, planned, NO_CHOICES);
  expect(tools.map(({ extras, origin }) => [extras, origin.extras])).toEqual(
    listed.map(() => [{ annotations }, { annotations }]),
  );
});

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { remove, set } from '../../core/document/operations';
import { withoutEdits } from '../../core/sync/discard';
import { unsavedIn } from '../../core/sync/edits';
import { SHOP } from '../../testing/project';
import { setUp } from '../../testing/served-project';
import { setRuleLevel } from '../problems/fixing';
import { save } from './saving';

const LIMIT = ['input_schema', 'properties', 'limit', 'description'];

describe('opening', () => {
  test('gives the tools and cases a workspace of their own, and the same one the next time', async () => {
    const { page, openTab, restart } = await setUp();
    expect(page.workspace().name).toBe('shop');
    expect(page.workspace().tools.map(({ origin }) => origin.place)).toEqual([
      { file: 'server.ts', line: 8 },
      { file: 'server.ts', line: 14 },
      { file: 'stock.py', line: expect.any(Number) },
    ]);
    expect(page.workspace().cases).toHaveLength(2);
    expect(page.unsaved()).toEqual([]);

    page.edit('find_order', 'Mine.');
    await page.app.save();
    expect((await page.reload()).unsaved()).toEqual(['find_order edited']);
    await restart();
    const later = await openTab();
    expect([later.workspace().id, later.says('find_order')]).toEqual([page.workspace().id, 'Mine.']);
  });

  test('a large one starts in the Overview, the first time only', async () => {
    const tools = Array.from({ length: 21 }, (_, n) => ({ name: `t${n}`, input_schema: { type: 'object' } }));
    const { page, disk } = await setUp({ 'tools.json': JSON.stringify(tools) });
    expect(page.app.store.getState().view).toBe('budget');
    page.app.actions.showView('design');
    disk.replace('tools.json', 't0', 'first');
    await page.pull();
    expect(page.app.store.getState().view).toBe('design');
  });

  test('a file gives only its own tools', async () => {
    const { page, disk } = await setUp(SHOP, { path: 'server.ts' });
    expect(page.names()).toEqual(['find_order', 'refund_order']);
    disk.remove('server.ts');
    await page.pull();
    expect(page.names()).toEqual(['find_order', 'refund_order']);
  });

  test('a namesake in another file starts switched off, and is saved to its own file', async () => {
    const { page, disk } = await setUp({ 'a.py': SHOP['stock.py'], 'b.py': SHOP['stock.py'] });
    const { tools } = page.workspace();
    expect(tools.map(({ enabled }) => enabled)).toEqual([true, false]);
    page.app.actions.editTool(tools[1].id, [set(['description'], 'Counts the other stock.')]);
    expect(await page.saveAll()).toEqual({ written: ['b.py'] });
    expect(disk.read('a.py')).toBe(SHOP['stock.py']);
  });

  test('after its workspace was deleted, a project starts afresh', async () => {
    const { page, openTab } = await setUp();
    page.edit('find_order', 'Mine.');
    await page.app.save();
    await page.app.persistence.remove(page.workspace().id);
    expect((await openTab()).says('find_order')).toBe('Finds an order.');
  });

  test('a server’s tools are joined to their source, and stay while it has not listed them', async () => {
    const { page, server, restart, disk } = await setUp(SHOP, { command: ['node', 'server.js'] });
    expect(page.names()).toEqual([]);
    const definition = { name: 'refund_order', description: 'Refunds an order.', input_schema: { type: 'object' } };
    await server().setListed([{ definition, extras: {} }]);
    await page.pull();
    expect(page.tool('refund_order').origin).toMatchObject({ kind: 'server', place: { file: 'server.ts' } });
    page.edit('refund_order', 'Pays an order back.');
    await page.saveAll();
    expect(disk.read('texts.ts')).toContain('Pays an order back.');
    await restart();
    await page.pull();
    expect(page.names()).toEqual(['refund_order']);
  });
});

describe('a change on disk', () => {
  test('joins the user’s edit, and undo then takes back only that edit', async () => {
    const { page, disk } = await setUp();
    page.edit('find_order', 'Mine.');
    disk.replace('server.ts', 'How many lines.', 'Theirs.');
    await page.pull();
    const both = () => [page.says('find_order'), page.says('find_order', LIMIT)];
    expect(both()).toEqual(['Mine.', 'Theirs.']);
    page.app.actions.undo();
    expect([both(), page.unsaved()]).toEqual([['Finds an order.', 'Theirs.'], []]);
    page.app.actions.redo();
    expect(both()).toEqual(['Mine.', 'Theirs.']);
  });

  test.each([
    ['ours', 'Mine.', ['find_order edited']],
    ['theirs', 'Theirs.', []],
  ])('in the same field waits for a choice, also over a reload: %s', async (side, text, unsaved) => {
    const { page: first, disk } = await setUp();
    first.edit('find_order', 'Mine.');
    disk.replace('server.ts', 'Finds an order.', 'Theirs.');
    await first.pull();
    const page = await first.reload();
    expect(page.conflicts()).toMatchObject([{ path: ['description'], ours: 'Mine.', theirs: 'Theirs.' }]);
    page.settle(side);
    await page.pull();
    expect([page.says('find_order'), page.conflicts(), page.unsaved()]).toEqual([text, [], unsaved]);
  });

  test('that is taken back ends its conflict', async () => {
    const { page, disk } = await setUp();
    page.edit('find_order', 'Mine.');
    disk.replace('server.ts', 'Finds an order.', 'Theirs.');
    await page.pull();
    disk.write('server.ts', SHOP['server.ts']);
    await page.pull();
    expect([page.says('find_order'), page.conflicts()]).toEqual(['Mine.', []]);
  });

  test('waits while the tool’s JSON is half typed', async () => {
    const { page, disk } = await setUp();
    const { id, text } = page.tool('find_order');
    page.app.actions.setToolText(id, `${text},`);
    disk.replace('server.ts', 'How many lines.', 'Theirs.');
    await page.pull();
    expect(page.tool('find_order').text).toBe(`${text},`);
    page.app.actions.setToolText(id, text);
    await expect.poll(() => page.says('find_order', LIMIT)).toBe('Theirs.');
  });

  test.each([
    ['server.ts', `${SHOP['server.ts']}server.registerTool(`],
    ['server.ts', ''],
    ['texts.ts', "export const REFUND = 'Ref"],
    ['stock.py', SHOP['stock.py'].replace('):', '').replace(') ->', '')],
    ['evals/cases.yaml', '- prompt: [\n  expect: []'],
  ])('that breaks %s changes nothing', async (path, broken) => {
    const { page, disk, restart } = await setUp();
    const { tools, cases } = page.workspace();
    disk.write(path, broken);
    await page.pull();
    expect(page.workspace().tools).toBe(tools);
    expect(page.workspace().cases).toBe(cases);
    expect(page.snapshot().gaps).toMatchObject([{ place: { file: path }, isLapse: true }]);
    if (broken === '') return;
    await restart();
    await page.pull();
    expect([page.names().length, page.workspace().cases.length, page.unsaved()]).toEqual([3, 2, []]);
    disk.write(path, SHOP[path]);
    await page.pull();
    expect(page.workspace().tools.map(({ id, text }) => [id, text])).toEqual(tools.map(({ id, text }) => [id, text]));
  });

  test('follows a tool that is renamed or moved, and gives back one that went and returned', async () => {
    const { page, disk } = await setUp();
    const { id } = page.tool('count_stock');
    page.app.actions.setEnabled([id], false);
    disk.replace('stock.py', 'count_stock', 'count_items');
    await page.pull();
    disk.write('moved/stock.py', disk.read('stock.py'));
    disk.remove('stock.py');
    await page.pull();
    expect(page.tool('count_items')).toMatchObject({ id, origin: { place: { file: 'moved/stock.py' } } });
    const text = disk.read('moved/stock.py');
    disk.remove('moved');
    await page.pull();
    expect(page.names()).toEqual(['find_order', 'refund_order']);
    disk.write('moved/stock.py', text);
    await page.pull();
    expect(page.tool('count_items')).toMatchObject({ id, enabled: false });
  });

  test('neither removes a tool that was edited nor brings back one that was deleted', async () => {
    const { page, disk } = await setUp();
    page.edit('count_stock', 'Mine.');
    page.app.actions.deleteTools([page.tool('find_order').id]);
    disk.remove('stock.py');
    await page.pull();
    expect(page.unsaved()).toEqual(['find_order deleted', 'count_stock added']);
  });

  test('that two tabs hear at once makes no conflict copy', async () => {
    const { page, disk, openTab } = await setUp();
    const other = await openTab();
    disk.replace('server.ts', 'Finds an order.', 'Theirs.');
    await Promise.all([page.pull(), other.pull()]);
    for (const tab of [page, other]) {
      await tab.app.focus();
      expect([tab.workspace().name, tab.says('find_order')]).toEqual(['shop', 'Theirs.']);
    }
  });
});

describe('saving', () => {
  test('writes what the plan showed, lists the rest, and can be undone in the page', async () => {
    const { page, disk } = await setUp();
    page.edit('refund_order', "Pays the customer's money back.");
    page.edit('count_stock', 'Counts one SKU.');
    page.edit('find_order', 'integer', ['input_schema', 'properties', 'limit', 'type']);
    const plan = await page.plan();
    expect(plan.left).toMatchObject([
      { tool: 'find_order', places: [{ file: 'server.ts' }], code: expect.any(String) },
    ]);
    expect(await save(page.app, plan)).toEqual({ written: ['stock.py', 'texts.ts'] });
    for (const { path, after } of plan.files) expect(disk.read(path)).toBe(after);
    expect(page.unsaved()).toEqual(['find_order edited']);
    page.app.actions.undo();
    page.app.actions.undo();
    expect([page.says('count_stock'), page.unsaved()]).toEqual(['Counts what is in stock.', ['count_stock edited']]);
  });

  test('writes a shared string only once that is wanted', async () => {
    const { page } = await setUp();
    const order = ['input_schema', 'properties', 'order', 'description'];
    page.edit('find_order', 'As on the receipt.', order);
    expect(await page.plan()).toMatchObject({ files: [], left: [{ sharedWith: ['refund_order'] }] });
    await save(page.app, await page.plan(true));
    expect([page.says('refund_order', order), page.unsaved()]).toEqual(['As on the receipt.', []]);
  });

  test('writes nothing if one of the files changed after the diff, and writes once however often it is asked', async () => {
    const { page, disk } = await setUp();
    page.edit('count_stock', 'Mine.');
    page.edit('refund_order', 'Mine too.');
    const stale = await page.plan();
    disk.write('texts.ts', `// Theirs.\n${SHOP['texts.ts']}`);
    expect(await save(page.app, stale)).toEqual({ written: [], failure: expect.stringMatching(/^texts.ts .*changed/) });
    expect(disk.read('stock.py')).toBe(SHOP['stock.py']);
    const plan = await page.plan();
    const done = { written: ['stock.py', 'texts.ts'] };
    expect(await Promise.all([save(page.app, plan), save(page.app, plan)])).toEqual([done, done]);
    expect(disk.read('texts.ts')).toBe("// Theirs.\nexport const REFUND = 'Mine too.';\n");
  });

  test('edits a JSON file of tools in place', async () => {
    const text =
      '[\n  // Ours.\n  { "name": "ping", "description": "Pings.", "input_schema": { "type": "object" } }\n]\n';
    const { page, disk } = await setUp({ 'tools.json': text });
    page.edit('ping', 'Checks the line.');
    await page.saveAll();
    expect([disk.read('tools.json'), page.unsaved()]).toEqual([text.replace('Pings.', 'Checks the line.'), []]);
  });

  test('edits that cannot be written are discarded apart from the tool’s others', async () => {
    const { page } = await setUp();
    const before = page.tool('count_stock').text;
    page.app.actions.editTool(page.tool('count_stock').id, [remove(['input_schema', 'properties', 'sku', 'title'])]);
    page.app.actions.editTool(page.tool('find_order').id, [remove(['input_schema', '$schema'])]);
    page.edit('find_order', 'Mine.');
    const { left } = await page.plan();
    expect(left.map(({ reason }) => reason.split(' adds this by itself')[0]).sort()).toEqual(['Pydantic', 'Zod']);
    page.app.actions.change('Discard', (now) => withoutEdits(now, left));
    expect(page.tool('count_stock').text).toBe(before);
    expect(await page.plan()).toMatchObject({ left: [], written: [{ tool: 'find_order', path: ['description'] }] });
  });

  test('a deleted tool is brought back itself, and leaves Recently deleted', async () => {
    const { page } = await setUp();
    const { id } = page.tool('find_order');
    page.app.actions.deleteTools([id]);
    page.app.actions.change(
      'Bring back',
      unsavedIn(page.workspace(), page.workspace().project, page.snapshot())[0].discard,
    );
    expect([page.tool('find_order').id, page.workspace().deleted, page.unsaved()]).toEqual([id, [], []]);
  });

  test('does not count how a client sends an MCP tool', async () => {
    const { page } = await setUp();
    page.edit('find_order', true, ['defer_loading']);
    expect(page.unsaved()).toEqual([]);
  });
});

describe('cases', () => {
  const NEW = { id: 'new', prompt: 'Refund order 7.', expect: [{ tool: 'refund_order' }] };

  test('are edited, added and deleted in their file, which keeps its comments', async () => {
    const { page, disk } = await setUp();
    page.setCases(([first, second]) => [
      { ...first, prompt: 'Find order 8' },
      second,
      NEW,
      { id: 'half', prompt: 'No expectation' },
    ]);
    expect((await page.plan()).left).toMatchObject([{ tool: 'No expectation' }]);
    await page.saveAll();
    expect(disk.read('evals/cases.yaml')).toContain(
      SHOP['evals/cases.yaml'].replace('Where is order 7?', 'Find order 8'),
    );
    expect([page.workspace().cases.length, page.unsaved()]).toEqual([4, ['No expectation added']]);
    page.setCases((cases) => cases.slice(0, 2));
    await page.saveAll();
    expect(disk.read('evals/cases.yaml')).toBe(SHOP['evals/cases.yaml'].replace('Where is order 7?', 'Find order 8'));
  });

  test('get a file if the project has none', async () => {
    const { page } = await setUp({ 'stock.py': SHOP['stock.py'] });
    page.setCases(() => [NEW]);
    expect(await page.saveAll()).toEqual({ written: ['toolwright.cases.yaml'] });
    expect([page.workspace().cases, page.unsaved()]).toEqual([[NEW], []]);
  });

  test('keep their ids through a change on disk, and ask where both sides changed one field', async () => {
    const { page, disk } = await setUp();
    const ids = page.workspace().cases.map(({ id }) => id);
    page.setCases(([first, second]) => [
      { ...first, prompt: 'Mine?' },
      { ...second, name: 'greeting' },
    ]);
    disk.replace('evals/cases.yaml', 'Where is order 7?', 'Theirs?');
    disk.replace('evals/cases.yaml', 'Hello', 'Good morning');
    await page.pull();
    expect(page.conflicts()).toMatchObject([{ path: ['prompt'], ours: 'Mine?', theirs: 'Theirs?' }]);
    page.settle('theirs');
    expect(page.workspace().cases).toMatchObject([
      { id: ids[0], prompt: 'Theirs?' },
      { id: ids[1], name: 'greeting', prompt: 'Good morning' },
    ]);
  });
});

test('whatever both sides do, each field ends as it was last written, or waits for a choice', async () => {
  const FIELDS = [
    { tool: 'find_order', at: ['description'], file: 'server.ts', text: 'Finds an order.' },
    { tool: 'find_order', at: LIMIT, file: 'server.ts', text: 'How many lines.' },
    { tool: 'refund_order', at: ['description'], file: 'texts.ts', text: 'Refunds an order.' },
  ];
  const step = fc.tuple(
    fc.constantFrom('page', 'page', 'disk', 'disk', 'save', 'reload'),
    fc.nat(FIELDS.length - 1),
    fc.boolean(),
  );
  const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 12 }), async (steps) => {
    const { disk, page: first } = await setUp({ 'server.ts': SHOP['server.ts'], 'texts.ts': SHOP['texts.ts'] });
    let page = first;
    const model = FIELDS.map((field) => ({ ...field, page: field.text, disk: field.text }));
    for (const [turn, [action, index, keepsMine]] of steps.entries()) {
      const [field, text] = [model[index], `Text ${turn}.`];
      if (action === 'page') page.edit(field.tool, (field.page = text), field.at);
      else if (action === 'reload') page = await page.reload();
      else if (action === 'save') {
        await page.saveAll();
        for (const each of model) each.disk = each.page;
      } else {
        const isContested = field.page !== field.disk;
        disk.replace(field.file, field.disk, (field.disk = text));
        await page.pull();
        expect(page.conflicts()).toHaveLength(Number(isContested));
        if (isContested) page.settle(keepsMine ? 'ours' : 'theirs');
        if (!isContested || !keepsMine) field.page = text;
      }
      for (const each of model) {
        expect(page.says(each.tool, each.at)).toBe(each.page);
        expect(disk.read(each.file)).toContain(`'${each.disk}'`);
      }
    }
  });
  await fc.assert(property, { seed: 12, numRuns: 15 });
});

describe('settings', () => {
  const FILE = 'toolwright.config.json';
  const TEXT = `{
  // Agreed with the team.
  "model": "claude-haiku-4-5",
  "rules": { "look-alike": "error" },
  "toolRules": { "find_order": { "unread": "off" }, "later": { "unread": "hint" } }
}
`;

  test('are opened, followed beside an edit, and saved in place', async () => {
    const { page, disk } = await setUp({ ...SHOP, [FILE]: TEXT });
    expect(page.workspace()).toMatchObject({
      settings: { model: 'claude-haiku-4-5' },
      levels: { 'look-alike': 'error' },
    });
    expect([page.tool('find_order').levels, page.unsaved()]).toEqual([{ unread: 'off' }, []]);

    setRuleLevel(page.app, 'look-alike', 'hint');
    disk.replace(FILE, 'claude-haiku-4-5', 'claude-opus-5');
    disk.write('later.json', '[{"name": "later", "input_schema": {"type": "object"}}]');
    await page.pull();
    const again = await page.reload();
    expect([again.workspace().settings.model, again.tool('later').levels]).toEqual([
      'claude-opus-5',
      { unread: 'hint' },
    ]);
    expect(again.unsaved()).toEqual([`${FILE} edited`]);
    expect((await again.saveAll()).written).toEqual([FILE]);
    expect(disk.read(FILE)).toBe(TEXT.replace('claude-haiku-4-5', 'claude-opus-5').replace('"error"', '"hint"'));
    expect(again.unsaved()).toEqual([]);
  });

  test('stay as last read while the file is broken, and an edit to them can be discarded', async () => {
    const { page, disk } = await setUp({ ...SHOP, [FILE]: TEXT });
    disk.replace(FILE, '"rules"', '"rulez"');
    await page.pull();
    expect(page.snapshot().gaps).toMatchObject([{ place: { file: FILE, line: 4 }, isBroken: true }]);
    expect(page.workspace().levels).toEqual({ 'look-alike': 'error' });
    disk.write(FILE, TEXT);
    await page.pull();
    setRuleLevel(page.app, 'old-draft', 'off', page.tool('find_order').id);
    page.app.actions.change(
      'Discard',
      unsavedIn(page.workspace(), page.workspace().project, page.snapshot())[0].discard,
    );
    expect(page.unsaved()).toEqual([]);
  });

  test('get a new file for a level, and not for a model alone', async () => {
    const { page, disk } = await setUp();
    page.app.actions.updateSettings({ model: 'claude-opus-5' });
    expect(page.unsaved()).toEqual([]);
    setRuleLevel(page.app, 'description-missing', 'error');
    await page.saveAll();
    expect(JSON.parse(disk.read(FILE))).toEqual({ model: 'claude-opus-5', rules: { 'description-missing': 'error' } });
  });

  test('are read from above the path, and not written there', async () => {
    const { page } = await setUp({ 'src/stock.py': SHOP['stock.py'], [FILE]: TEXT }, { path: 'src' });
    expect(page.workspace().settings.model).toBe('claude-haiku-4-5');
    setRuleLevel(page.app, 'look-alike', 'off');
    expect(await page.plan()).toMatchObject({
      files: [],
      left: [{ code: expect.stringContaining('"look-alike": "off"') }],
    });
  });
});

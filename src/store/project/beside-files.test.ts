import { describe, expect, test } from 'vitest';
import { applyPlan } from '../../core/formats/apply-plan';
import { NO_CHOICES, planImport } from '../../core/formats/plan';
import { readTools } from '../../core/formats/read';
import { definitionOf } from '../../core/workspace/tools';
import { SHOP } from '../../testing/project';
import { setUp } from '../../testing/served-project';
import { attachHttpServer } from '../live/http';
import { LIVE, listedAs } from '../live/live';

describe('a server that lags behind its files', () => {
  async function afterSaving() {
    const project = await setUp(SHOP, { command: ['node', 'dist/server.js'] });
    const { page, server } = project;
    async function list(description, name = 'refund_order') {
      const definition = { name, description, input_schema: { type: 'object' } };
      await server().setListed([{ definition, extras: {} }]);
      await page.pull();
    }
    await list('Refunds an order.');
    page.edit('refund_order', 'Pays back.');
    await page.saveAll();
    await list('Refunds an order.');
    return { ...project, list };
  }

  test('leaves a saved edit saved, so that it can be edited again, until it lists another', async () => {
    const { page, disk, list } = await afterSaving();
    expect(page.unsaved()).toEqual([]);
    page.edit('refund_order', 'Pays it all back.');
    await page.saveAll();
    expect(disk.read('texts.ts')).toContain("'Pays it all back.'");
    disk.write('texts.ts', `// Words.\n${disk.read('texts.ts')}`);
    await page.pull();
    expect([page.says('refund_order'), page.unsaved()]).toEqual(['Pays it all back.', []]);
    await list('Built.');
    expect(page.says('refund_order')).toBe('Built.');
  });

  test('shows a change on disk at once, which can then be edited, and says that it is behind', async () => {
    const { page, disk, list } = await afterSaving();
    expect(page.snapshot().isAheadOfServer).toBeUndefined();
    for (const text of ['On disk.', 'On disk again.']) {
      disk.write('texts.ts', `export const REFUND = '${text}';\n`);
      await page.pull();
      expect([page.says('refund_order'), page.snapshot().isAheadOfServer]).toEqual([text, true]);
    }
    page.edit('refund_order', 'Mine.');
    await page.saveAll();
    expect(disk.read('texts.ts')).toContain("'Mine.'");
    await list('Mine.');
    expect([page.unsaved(), page.snapshot().isAheadOfServer]).toEqual([[], undefined]);
  });

  test('shows a parameter as it is written on disk, bit by bit', async () => {
    const { page, disk, server } = await setUp(SHOP, { command: ['node', 'server.js'] });
    const input_schema = { type: 'object', properties: { order: { type: 'string' } } };
    await server().setListed([{ definition: { name: 'refund_order', input_schema }, extras: {} }]);
    disk.replace('server.ts', '{ order } }', '{ order, why: z.string() } }');
    await page.pull();
    disk.replace('server.ts', 'why: z.string()', "why: z.string().describe('Why.')");
    await page.pull();
    expect(page.says('refund_order', ['input_schema', 'properties', 'why'])).toEqual({
      type: 'string',
      description: 'Why.',
    });
  });

  test('lists a renamed tool as the same tool', async () => {
    const { page, list } = await afterSaving();
    const { id } = page.tool('refund_order');
    page.edit('refund_order', 'pay_back', ['name']);
    await page.saveAll();
    await list('Pays back.', 'pay_back');
    expect([page.workspace().tools.map((tool) => tool.id), page.unsaved()]).toEqual([[id], []]);
  });

  test('is believed again when the edit is taken back on disk', async () => {
    const { page, disk } = await afterSaving();
    disk.write('texts.ts', SHOP['texts.ts']);
    await page.pull();
    expect([page.says('refund_order'), page.unsaved()]).toEqual(['Refunds an order.', []]);
  });
});

describe('the same tools from elsewhere', () => {
  const reworded = (page) => [
    { ...definitionOf(page.tool('find_order')), description: 'Other words.' },
    definitionOf(page.tool('refund_order')),
  ];
  async function take(page, value) {
    const arrival = { label: 'other.json', kind: 'file', imported: await readTools(JSON.stringify(value)) };
    const { tools } = applyPlan(page.workspace(), planImport([arrival], page.workspace()), NO_CHOICES);
    page.app.actions.change('Import', (now) => ({ ...now, tools }));
    await page.pull();
  }

  test('are imported as edits, which can be saved', async () => {
    const { page, disk } = await setUp();
    await take(page, reworded(page));
    expect(page.unsaved()).toEqual(['find_order edited']);
    await page.saveAll();
    expect(disk.read('server.ts')).toBe(SHOP['server.ts'].replace('Finds an order.', 'Other words.'));
  });

  test('change nothing unasked when they are a recording’s', async () => {
    const { page } = await setUp();
    const request = { model: 'm', tools: reworded(page), messages: [{ role: 'user', content: 'Hi' }] };
    await take(page, { request, response: { content: [] } });
    expect(page.unsaved()).toEqual([]);
  });

  test('can be called over HTTP, and go on following their files', async () => {
    const { page } = await setUp();
    const tools = reworded(page).map(({ input_schema, ...rest }) => ({ ...rest, inputSchema: input_schema }));
    const session = { list: async () => ({ text: JSON.stringify({ tools }) }), close() {} };
    page.app.services.openMcpSession = async () => session;
    await attachHttpServer(page.app, {}, new AbortController().signal);
    expect(page.unsaved()).toEqual([]);
    expect(listedAs(page.app.part(LIVE).store.getState(), page.workspace(), page.tool('find_order'))).toEqual(tools[0]);
  });
});

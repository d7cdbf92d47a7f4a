import { readFileSync } from 'node:fs';
import { expect, expectAccessible, test } from './support/app';
import { openTool, showJson } from './support/editor';
import {
  chooseFromWorkspaceMenu,
  downloaded,
  expectSaved,
  expectWorkspaces,
  nameWorkspace,
  workspaceButton,
} from './support/workspaces';

test.use({ formOnly: true });

const EXAMPLE = 'Parcel support';
const VERSION_1 = JSON.parse(
  readFileSync(new URL('../src/core/workspace/fixtures/version-1/records.json', import.meta.url), 'utf8'),
);

const description = (page) => page.getByRole('textbox', { name: 'Description', exact: true }).first();
const notice = (page, text) => page.getByRole('alert').filter({ hasText: text });
const press = (scope, name) => scope.getByRole('button', { name }).click();

/** The first is the test's own `page`. */
async function openTab(context, setUp?) {
  const [first] = context.pages();
  const isFree = first && !first.url().endsWith('/');
  const page = isFree ? first : await context.newPage();
  if (setUp) await page.addInitScript(setUp);
  await page.goto('/');
  await expect(description(page)).toBeVisible();
  return page;
}

/** Like a tab that the browser has frozen, it hears nothing from the others. */
function deafen() {
  BroadcastChannel.prototype.addEventListener = () => {};
  for (const type of ['focus', 'storage']) addEventListener(type, (event) => event.stopImmediatePropagation());
}

/** Puts records of a workspace, by default the open one, into the database, and returns all that it then has. */
function storedRecords(page, { id, put = {} } = {}) {
  return page.evaluate(
    async ({ id = JSON.parse(sessionStorage.getItem('toolwright.place')).workspaceId, put }) => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open('toolwright'));
      const store = database.transaction('records', 'readwrite').objectStore('records');
      for (const [key, record] of Object.entries(put)) store.put(record, [id, key]);
      const range = IDBKeyRange.bound([id], [id, []]);
      const [keys, values] = await Promise.all([result(store.getAllKeys(range)), result(store.getAll(range))]);
      database.close();
      return Object.fromEntries(keys.map(([, key], index) => [key, values[index]]));
    },
    { id, put },
  );
}

test.describe('straight after a keystroke @firefox', () => {
  test('a reload loses nothing', async ({ context }) => {
    const page = await openTab(context);
    await description(page).clear();
    for (const typed of ['a', 'ab', 'abc']) {
      await description(page).press('End');
      await page.keyboard.press(typed.at(-1));
      await page.reload();
      await expect(description(page)).toHaveValue(typed);
    }
    await expectWorkspaces(page, [EXAMPLE]);
  });

  test('a closed tab loses nothing, even if the database gets no time at all', async ({ context }) => {
    const page = await openTab(context);
    await expectSaved(page);
    await page.evaluate(() => {
      IDBObjectStore.prototype.get = () => new Promise(() => {});
    });
    await description(page).fill('Last words');
    await page.close();

    const next = await openTab(context);
    await expect(description(next)).toHaveValue('Last words');
    await expect.poll(() => next.evaluate(() => Object.keys(localStorage).join())).not.toContain('journal');
    expect(JSON.stringify(await storedRecords(next))).toContain('Last words');
  });

  test('broken JSON comes back as it was typed', async ({ context }) => {
    const page = await openTab(context);
    await showJson(page);
    await page.locator('.view-lines').click();
    await page.keyboard.press('ControlOrMeta+End');
    await page.keyboard.type(' 1.');
    await page.reload();
    const file = await downloaded(page, () => chooseFromWorkspaceMenu(page, 'Download as a file'));
    expect(JSON.parse(file).tools[0].lines.at(-1)).toBe('} 1.');
  });
});

test('an edit writes only its own record, and asks for persistent storage', async ({ context }) => {
  const page = await openTab(context, () => {
    navigator.storage.persist = async () => (window.hasAsked = true);
  });
  await expectSaved(page);
  const before = await storedRecords(page);
  await description(page).fill('Changed');
  await expectSaved(page);
  const changed = Object.entries(await storedRecords(page)).filter(
    ([key, { revision }]) => revision !== before[key].revision,
  );
  expect(changed.map(([, { data }]) => JSON.parse(data.text).description)).toEqual(['Changed']);
  expect(await page.evaluate(() => window.hasAsked)).toBe(true);
});

test.describe('two tabs @firefox', () => {
  test('follow each other’s edits', async ({ context }) => {
    const left = await openTab(context);
    await expectSaved(left);
    const right = await openTab(context);
    await description(left).fill('From the left');
    await expect(description(right)).toHaveValue('From the left');
    await description(right).fill('From the right');
    await expect(description(left)).toHaveValue('From the right');
    await expectWorkspaces(left, [EXAMPLE]);
  });

  test('that edit different tools unawares keep both edits in one workspace', async ({ context }) => {
    const left = await openTab(context, deafen);
    await expectSaved(left);
    const right = await openTab(context, deafen);
    await openTool(right, 'book_pickup');
    await description(left).fill('From the left');
    await description(right).fill('From the right');
    await expectSaved(right);

    await left.reload();
    await expect(description(left)).toHaveValue('From the left');
    await openTool(left, 'book_pickup');
    await expect(description(left)).toHaveValue('From the right');
    await expectWorkspaces(left, [EXAMPLE]);
  });

  test('that edit one tool unawares keep both edits, one in a named copy', async ({ context }) => {
    const left = await openTab(context);
    await expectSaved(left);
    const right = await openTab(context, deafen);
    // Even a deaf tab looks once more when it has loaded. That look is over by the time it has saved.
    await description(right).fill('Known to both');
    await expect(description(left)).toHaveValue('Known to both');
    await expectSaved(right);
    await description(left).fill('From the left');
    await expectSaved(left);
    await expect(description(right)).toHaveValue('Known to both');
    await description(right).fill('From the right');

    await expect(workspaceButton(right)).toHaveText(`${EXAMPLE} (conflict copy)`);
    await expect(description(right)).toHaveValue('From the right');
    await press(notice(right, 'Nothing was overwritten'), 'Open the original');
    await expect(description(right)).toHaveValue('From the left');
    await chooseFromWorkspaceMenu(left, /conflict copy/);
    await expect(description(left)).toHaveValue('From the right');
  });
});

test.describe('storage that is', () => {
  test('full says so, offers the download, and saves once there is room', async ({ page, context, serve }) => {
    // The browser remembers how much room an origin had, so this one must be new to it.
    const { origin } = await serve();
    const devtools = await context.newCDPSession(page);
    await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
    await page.goto(origin);
    await description(page).fill('No room for this');

    const full = notice(page, 'storage is full');
    const file = await downloaded(page, () => press(full, 'Download this workspace'));
    expect(JSON.parse(file).tools[0].definition.description).toBe('No room for this');
    await expect(page.getByText('Not saved', { exact: true })).toBeVisible();
    await expectAccessible(page);

    await devtools.send('Storage.overrideQuotaForOrigin', { origin });
    await press(full, 'Try again');
    await expectSaved(page);
    await expect(full).toBeHidden();
    expect(JSON.stringify(await storedRecords(page))).toContain('No room for this');
  });

  test('unavailable says so, keeps workspaces in memory, and warns before leaving', async ({ context }) => {
    const page = await openTab(context, () => {
      const get = () => {
        throw new DOMException('Access is denied for this document.', 'SecurityError');
      };
      for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get });
    });
    await description(page).fill('Only in memory');
    await nameWorkspace(page, 'New workspace…', 'Second');
    const file = await downloaded(page, () => press(notice(page, 'storage is unavailable'), `Download “${EXAMPLE}”`));
    expect(JSON.parse(file).tools[0].definition.description).toBe('Only in memory');
    await chooseFromWorkspaceMenu(page, EXAMPLE);
    await expect(description(page)).toHaveValue('Only in memory');

    const [dialog] = await Promise.all([page.waitForEvent('dialog'), page.close({ runBeforeUnload: true })]);
    expect(dialog.type()).toBe('beforeunload');
    await dialog.accept();
  });
});

test('a conversation that cannot be kept is reported', async ({ context }) => {
  const page = await openTab(context);
  await expectSaved(page);
  await page.evaluate(() => {
    const { value: put } = Object.getOwnPropertyDescriptor(IDBObjectStore.prototype, 'put');
    IDBObjectStore.prototype.put = function (...args) {
      if (this.name === 'history') throw new DOMException('No room.', 'QuotaExceededError');
      return put.apply(this, args);
    };
  });
  await press(page, 'Where is parcel PX-8841?');
  await expect(notice(page, 'storage is full')).toContainText('Your tools are saved, but a conversation');
});

test.describe('a record', () => {
  async function openStored(page, put) {
    await storedRecords(page, { id: 'frozen', put });
    await chooseFromWorkspaceMenu(page, /^Parcels/);
  }

  test('of format version 1 opens; once damaged it is left intact and offered as a download, and the rest opens as a copy', async ({
    context,
  }) => {
    const page = await openTab(context);
    await openStored(page, VERSION_1);
    await expect(workspaceButton(page)).toHaveText('Parcels');
    await expect(page.getByRole('checkbox', { name: 'Include half_typed in requests' })).not.toBeChecked();
    const damaged = await storedRecords(page, { put: { 'tool/t1': 'gibberish' } });
    await page.reload();

    const banner = notice(page, '“Parcels” has 1 damaged record');
    expect(JSON.parse(await downloaded(page, () => press(banner, 'Download its records')))).toEqual(damaged);
    await press(banner, 'Open a copy with 1 tool');
    await expect(workspaceButton(page)).toHaveText('Parcels (recovered)');
    await description(page).fill('Carrying on');
    await expectSaved(page);
    expect(await storedRecords(page, { id: 'frozen' })).toEqual(damaged);
  });

  test('that is newer is left intact and offered as a download', async ({ context }) => {
    const page = await openTab(context);
    const newer = { ...VERSION_1, cases: { version: 99, data: { unheard: 'of' } } };
    await openStored(page, newer);
    const banner = notice(page, '“Parcels” was saved by a newer Toolwright');
    expect(JSON.parse(await downloaded(page, () => press(banner, 'Download its records')))).toEqual(newer);
    await expect(workspaceButton(page)).toHaveText(EXAMPLE);
    expect(await storedRecords(page, { id: 'frozen' })).toEqual(newer);
  });

  test('that becomes newer under an open tab stops that tab from writing', async ({ context }) => {
    const page = await openTab(context, deafen);
    await openStored(page, VERSION_1);
    await expect(workspaceButton(page)).toHaveText('Parcels');
    const newer = await storedRecords(page, { put: { 'tool/t2': { version: 99 } } });
    await description(page).fill('Too late');

    const banner = notice(page, 'A newer Toolwright has saved this workspace');
    expect(await downloaded(page, () => press(banner, 'Download this workspace'))).toContain('Too late');
    expect(await storedRecords(page)).toEqual(newer);
    await press(banner, /^Reload$/);
    await press(notice(page, 'Nothing was overwritten'), 'Open the copy');
    await expect(description(page)).toHaveValue('Too late');
  });
});

test.describe('the rest keeps working when', () => {
  const PLAYGROUND_CHUNK = '**/assets/Playground-*.js';

  async function expectEditsToBeSaved(page) {
    await description(page).fill('Still working');
    await expectSaved(page);
    expect(JSON.stringify(await storedRecords(page))).toContain('Still working');
  }

  test('a panel throws', async ({ context }) => {
    const body = 'export function Playground() { throw new Error("A bug in the panel."); }';
    await context.route(PLAYGROUND_CHUNK, (route) => route.fulfill({ contentType: 'text/javascript', body }));
    const page = await openTab(context);
    await expect(page.getByText('The playground stopped working')).toBeVisible();
    await expectEditsToBeSaved(page);
  });

  test('a lazy chunk fails to load, and it can be tried again', async ({ context }) => {
    await context.route(PLAYGROUND_CHUNK, (route) => route.abort());
    const page = await openTab(context);
    await expect(page.getByText('The playground could not be loaded')).toBeVisible();
    await expectEditsToBeSaved(page);

    await context.unroute(PLAYGROUND_CHUNK);
    await press(page, 'Try again');
    await expect(page.getByRole('button', { name: 'Send', exact: true })).toBeVisible();
    await expect(description(page)).toHaveValue('Still working');
  });
});

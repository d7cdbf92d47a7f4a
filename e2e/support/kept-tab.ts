import type { Browser, BrowserContext, Page } from '@playwright/test';

/** Of the site's origin, so that its storage is in reach, but with no script. */
export const INERT_PAGE = '/icon.svg';

/** These give back a way to undo them. */
const ADDITIONS = ['addInitScript', 'exposeFunction', 'route'];
const LASTING = ['addCookies', 'clearPermissions', 'grantPermissions', 'newCDPSession', 'setOffline'];
const CLOCK = ['fastForward', 'install', 'pauseAt', 'runFor', 'setFixedTime', 'setSystemTime'];

function onCall(owner: object, methods: string[], listener: (result) => unknown) {
  for (const method of methods) {
    const original = owner[method].bind(owner);
    owner[method] = (...args) => {
      const result = original(...args);
      listener(result);
      return result;
    };
  }
}

/** Opens a tab, and notes all that is done to it which would outlast a test. */
async function openWatched(browser: Browser) {
  const context = await browser.newContext();
  const tab = await context.newPage();
  const kept = {
    context,
    tab,
    viewport: tab.viewportSize(),
    additions: [],
    origins: new Set<string>(),
    isSpoilt: false,
  };
  const spoil = () => (kept.isSpoilt = true);
  for (const owner of [context, tab]) {
    onCall(owner, ADDITIONS, (addition) => kept.additions.push(addition));
    onCall(owner, ['close', 'setExtraHTTPHeaders'], spoil);
  }
  onCall(context, LASTING, spoil);
  onCall(context.clock, CLOCK, spoil);
  context.on('request', (request) => request.isNavigationRequest() && kept.origins.add(new URL(request.url()).origin));
  return kept;
}

async function emptyStorage(tab: Page, origin: string) {
  await tab.goto(origin + INERT_PAGE);
  await tab.evaluate(async () => {
    sessionStorage.clear();
    localStorage.clear();
    for (const { name } of await indexedDB.databases()) {
      await new Promise((onsuccess, onerror) => Object.assign(indexedDB.deleteDatabase(name), { onsuccess, onerror }));
    }
  });
}

async function reset({ context, tab, viewport, additions, origins }, site: string) {
  const undoAdditions = () => Promise.all(additions.splice(0).map(async (addition) => (await addition).dispose()));
  await undoAdditions();
  for (const other of context.pages()) if (other !== tab) await other.close();
  // Their servers may have stopped, but a later test's may be given the same port.
  for (const origin of [...origins].filter((visited) => visited !== site)) {
    await tab.route(origin + INERT_PAGE, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
    await emptyStorage(tab, origin);
    await undoAdditions();
  }
  origins.clear();
  await emptyStorage(tab, site);
  await Promise.all([
    tab.setViewportSize(viewport),
    tab.emulateMedia({ colorScheme: 'light' }),
    tab.mouse.move(-1, -1),
  ]);
}

/**
 * Lends one tab to test after test, and resets it in between. Fetching and compiling the app is much of a short test,
 * and Playwright's `reuseContext` saves little of that, as it clears the cache. After a test that changed what cannot
 * be reset, such as the clock, the next one gets a new context.
 */
export function keepTab(browser: Browser, site: string) {
  let kept;
  return {
    async borrow(): Promise<BrowserContext> {
      kept ??= await openWatched(browser);
      return kept.context;
    },
    async giveBack(mayKeep: boolean) {
      if (mayKeep && !kept.isSpoilt) return reset(kept, site);
      await kept.context.close();
      kept = undefined;
    },
  };
}

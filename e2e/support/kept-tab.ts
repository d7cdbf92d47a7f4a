import type { Browser, BrowserContext, Page } from '@playwright/test';

/** Of the site's origin, so that its storage is in reach, but with no script. */
export const INERT_PAGE = '/icon.svg';

/** Runs in the page. */
async function emptyStorage() {
  sessionStorage.clear();
  localStorage.clear();
  for (const { name } of await indexedDB.databases()) {
    await new Promise((onsuccess, onerror) => Object.assign(indexedDB.deleteDatabase(name), { onsuccess, onerror }));
  }
}

/** Tells of each call whose effect would outlast the test. */
function onLastingChange(context: BrowserContext, tab: Page, listener: () => void) {
  const ofBoth = ['addInitScript', 'exposeFunction', 'route', 'setExtraHTTPHeaders'];
  for (const [owner, methods] of [
    [tab, [...ofBoth, 'close']],
    [context, [...ofBoth, 'addCookies', 'clearPermissions', 'grantPermissions', 'newCDPSession', 'setOffline']],
    [context.clock, ['fastForward', 'install', 'pauseAt', 'runFor', 'setFixedTime', 'setSystemTime']],
  ]) {
    for (const method of methods) {
      const original = owner[method].bind(owner);
      owner[method] = (...args) => {
        listener();
        return original(...args);
      };
    }
  }
}

async function openContext(browser: Browser, site: string) {
  const context = await browser.newContext();
  const tab = await context.newPage();
  const opened = { context, tab, viewport: tab.viewportSize(), isSpoilt: false };
  const spoil = () => (opened.isSpoilt = true);
  onLastingChange(context, tab, spoil);
  context.on(
    'request',
    (request) => request.isNavigationRequest() && new URL(request.url()).origin !== site && spoil(),
  );
  return opened;
}

/**
 * Lends one tab to test after test, and empties its storage in between. Fetching and compiling the app is half of a
 * short test, and Playwright's `reuseContext` saves little of that, as it clears the cache. After a test that changed
 * more than storage and the viewport, or that left the site, the next one gets a new context.
 */
export function keepTab(browser: Browser, site: string) {
  let kept;
  return {
    async borrow(): Promise<BrowserContext> {
      kept ??= await openContext(browser, site);
      return kept.context;
    },
    /** What was done to the context so far is the fixture's own, and it will undo that itself. */
    startTest() {
      kept.isSpoilt = false;
    },
    async giveBack(mayKeep: boolean) {
      const { context, tab, viewport, isSpoilt } = kept;
      if (isSpoilt || !mayKeep) {
        kept = undefined;
        return context.close();
      }
      for (const other of context.pages()) if (other !== tab) await other.close();
      await tab.goto(INERT_PAGE);
      await tab.evaluate(emptyStorage);
      await Promise.all([
        tab.setViewportSize(viewport),
        tab.emulateMedia({ colorScheme: 'light' }),
        tab.mouse.move(-1, -1),
      ]);
    },
  };
}

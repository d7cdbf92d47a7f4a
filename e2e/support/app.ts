import { type BrowserContext, test as base, expect } from '@playwright/test';
import { adaptProtocol, fillByEditing } from './bidi';
import { startServer } from './command';
import { keepTab } from './kept-tab';

export { expectAccessible } from './axe';
export { cleanEnvironment, toolwright } from './command';
export { expect };

const LOOPBACK_HOSTS = ['127.0.0.1', 'localhost'];

interface TestFixtures {
  /** Lets through the uncaught errors that a test causes on purpose. */
  allowFault: (pattern: RegExp) => void;
  /** Starts a server of the test's own, for instance one with a key, and stops it afterwards. */
  serve: typeof startServer;
  faultsAllowed: RegExp[];
  /** Opens each tab on the form alone. Monaco is most of the cost of a page, so tests that never touch it set this. */
  formOnly: boolean;
}

/** Runs in the page, and leaves the place that a tab would have kept had its user chosen Form. */
function chooseForm(key: string) {
  if (location.protocol !== 'http:') return;
  sessionStorage[key] ??= JSON.stringify({
    workspaceId: '',
    ...JSON.parse(localStorage[key] ?? '{}'),
    editorMode: 'form',
  });
}

/** Gives a function that ends the watch and lists what went wrong. */
async function watchForFaults(context: BrowserContext) {
  const faults: string[] = [];
  const onError = (fault) => faults.push(`Uncaught: ${fault.error().stack || fault.error().message}`);
  const onRequest = (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (protocol.startsWith('http') && !LOOPBACK_HOSTS.includes(hostname)) faults.push(`Request: ${request.url()}`);
  };
  context.on('weberror', onError).on('request', onRequest);
  await context.exposeFunction('reportViolation', (what: string) => faults.push(`CSP violation: ${what}`));
  await context.addInitScript(() => {
    addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI, sourceFile }) => {
      window.reportViolation(`${violatedDirective} ${blockedURI} in ${sourceFile}`);
    });
  });
  return () => {
    context.off('weberror', onError).off('request', onRequest);
    return faults;
  };
}

/**
 * Pages open the production build, served by the real command, with empty storage. A test fails if any of its
 * pages throws, breaks the content security policy or asks for a host other than loopback.
 */
export const test = base.extend<TestFixtures, { site: string; keptTab: ReturnType<typeof keepTab> }>({
  site: [
    async ({ browserName: _name }, use) => {
      const server = await startServer();
      await use(server.origin);
      await server.stop();
    },
    { scope: 'worker' },
  ],

  browser: [
    ({ browser, browserName }, use) => {
      if (browserName === 'firefox') adaptProtocol(browser);
      return use(browser);
    },
    { scope: 'worker' },
  ],

  baseURL: ({ site }, use) => use(site),

  serve: async ({ browserName: _name }, use) => {
    const servers = [];
    await use(async (options) => {
      servers.push(await startServer(options));
      return servers.at(-1);
    });
    await Promise.all(servers.map((server) => server.stop()));
  },

  faultsAllowed: ({ browserName: _name }, use) => use([]),
  allowFault: ({ faultsAllowed }, use) => use((pattern) => void faultsAllowed.push(pattern)),

  formOnly: [false, { option: true }],

  keptTab: [({ browser, site }, use) => use(keepTab(browser, site)), { scope: 'worker' }],

  context: async ({ keptTab, browserName, faultsAllowed, formOnly }, use) => {
    const context = await keptTab.borrow();
    if (browserName === 'firefox') await fillByEditing(context);
    if (formOnly) await context.addInitScript(chooseForm, 'toolwright.place');
    const stopWatching = await watchForFaults(context);
    await use(context);
    const faults = stopWatching();
    await keptTab.giveBack(browserName === 'chromium');
    expect(faults.filter((fault) => !faultsAllowed.some((pattern) => pattern.test(fault)))).toEqual([]);
  },

  page: ({ context }, use) => use(context.pages()[0]),
});

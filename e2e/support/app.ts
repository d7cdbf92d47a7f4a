import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { startServer } from './command';

export { cleanEnvironment, toolwright } from './command';
export { expect };

const LOOPBACK_HOSTS = ['127.0.0.1', 'localhost'];

interface TestFixtures {
  /** Lets through the uncaught errors that a test causes on purpose. */
  allowFault: (pattern: RegExp) => void;
  /** Starts a server of the test's own, for instance one with a key, and stops it afterwards. */
  serve: typeof startServer;
  faultsAllowed: RegExp[];
}

/**
 * Pages open the production build, served by the real command, with empty storage. A test fails if any of its
 * pages throws, breaks the content security policy or asks for a host other than loopback.
 */
export const test = base.extend<TestFixtures, { site: string }>({
  site: [
    async ({ browserName: _name }, use) => {
      const server = await startServer();
      await use(server.origin);
      await server.stop();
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

  context: async ({ context, faultsAllowed }, use) => {
    const faults: string[] = [];
    context.on('weberror', (fault) => faults.push(`Uncaught: ${fault.error().stack || fault.error().message}`));
    context.on('request', (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol.startsWith('http') && !LOOPBACK_HOSTS.includes(hostname)) faults.push(`Request: ${request.url()}`);
    });
    await context.exposeFunction('reportViolation', (what: string) => faults.push(`CSP violation: ${what}`));
    await context.addInitScript(() => {
      addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI, sourceFile }) => {
        window.reportViolation(`${violatedDirective} ${blockedURI} in ${sourceFile}`);
      });
    });
    await use(context);
    expect(faults.filter((fault) => !faultsAllowed.some((pattern) => pattern.test(fault)))).toEqual([]);
  },
});

/** Runs axe over the page as it stands, in light and in dark. */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    // Contrast cannot be judged halfway through a change of colour.
    await page.evaluate(() => {
      const finite = document.getAnimations().filter(({ effect }) => effect?.getTiming().iterations !== Infinity);
      return Promise.allSettled(finite.map((animation) => animation.finished));
    });
    const { violations } = await new AxeBuilder({ page }).analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
    );
    expect(found, `axe in ${colorScheme} mode`).toEqual([]);
  }
}

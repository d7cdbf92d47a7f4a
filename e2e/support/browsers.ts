import type { Project } from '@playwright/test';
import { findChromium, findFirefox } from '../../scripts/browser.js';

const FEATURES_OFF = [
  // The address bar's pop-ups are web pages, which each window loads at about the cost of the app itself.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  // This list replaces Playwright's, so it repeats those that bear on these tests.
  'AimEnabled',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsUpgrades',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
];

export const chromiumWith = (...flags: string[]): Project['use'] => ({
  permissions: ['clipboard-read', 'clipboard-write'],
  launchOptions: {
    executablePath: findChromium(),
    args: [
      // Blocks every other host. Routing could too, but it would answer CORS preflights in the server's place.
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
      '--no-proxy-server',
      '--disable-quic',
      `--disable-features=${FEATURES_OFF.join(',')}`,
      '--disable-gpu',
      ...flags,
    ],
  },
});

/** A Firefox as users have it. The channel makes Playwright speak WebDriver BiDi, which needs no patched build. */
export const FIREFOX: Project['use'] = {
  browserName: 'firefox',
  channel: 'moz-firefox',
  launchOptions: {
    executablePath: findFirefox(),
    firefoxUserPrefs: {
      // Firefox has no clipboard permission to grant.
      'dom.events.testing.asyncClipboard': true,
      // With no name lookups and no proxy, no other host can be reached.
      'network.dns.disabled': true,
      'network.trr.mode': 5,
      'network.proxy.type': 0,
      // Background traffic that Playwright's own profile leaves on.
      'app.normandy.enabled': false,
      'browser.region.network.url': '',
      'browser.topsites.contile.enabled': false,
      'dom.push.connection.enabled': false,
      'extensions.blocklist.enabled': false,
      'extensions.systemAddon.update.enabled': false,
      'network.captive-portal-service.enabled': false,
      'services.settings.server': 'data:,#remote-settings-dummy/v1',
    },
    // A release build ignores the preference for the settings server without this.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
  },
};

// Usage: node scripts/ensure-browser.js [chromium|firefox]
import { existsSync, readFileSync } from 'node:fs';
import { findChromium, findFirefox } from './browser.js';
import { fail, run } from './run.js';

const OS_RELEASE = '/etc/os-release';

const BROWSERS = {
  chromium: {
    name: 'Chrome or Chromium',
    find: findChromium,
    debianPackage: 'chromium',
    download: 'npx playwright install --no-shell chromium',
    remedies: ['run: npx playwright install --with-deps chromium', 'set CHROMIUM_PATH to its executable'],
  },
  firefox: {
    name: 'Firefox',
    find: findFirefox,
    debianPackage: 'firefox-esr',
    remedies: ['set FIREFOX_PATH to its executable'],
  },
};

function install({ debianPackage, download }) {
  const isDebian = existsSync(OS_RELEASE) && /^ID=debian$/m.test(readFileSync(OS_RELEASE, 'utf8'));
  if (!isDebian || process.getuid?.() !== 0) return download !== undefined && run(download);
  const packages = `${debianPackage} fonts-liberation`;
  return run(`apt-get update -qq && apt-get install -qq -y --no-install-recommends ${packages}`, {
    DEBIAN_FRONTEND: 'noninteractive',
  });
}

function ensure(browser) {
  if (browser.find()) return;
  console.error(`These tests need ${browser.name}. Trying to install it…`);
  if (install(browser) && browser.find()) return;
  const remedies = [`install it (on Debian: sudo apt-get install ${browser.debianPackage})`, ...browser.remedies];
  fail(`${browser.name} could not be installed. Do one of these, then run the tests again:
  - ${remedies.join('\n  - ')}`);
}

try {
  ensure(BROWSERS[process.argv[2] ?? 'chromium']);
} catch (error) {
  fail(error.message);
}

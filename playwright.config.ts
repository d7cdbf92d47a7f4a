import { defineConfig } from '@playwright/test';
import { chromiumWith, FIREFOX } from './e2e/support/browsers';

const CORPUS_SPECS = '**/*.corpus.spec.ts';
const INSTALL_SPEC = '**/install.spec.ts';

export default defineConfig({
  testDir: 'e2e',
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // No test shares a port, a folder or storage with another, and each spends much of its time waiting.
  fullyParallel: true,
  workers: '100%',
  // Guards against hangs only: speed is measured by the benchmarks.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
  },
  projects: [
    {
      name: 'e2e',
      // These pages live for seconds, so the optimising compilers cost more than they save.
      use: chromiumWith('--js-flags=--max-opt=1'),
      testMatch: '**/*.spec.ts',
      testIgnore: [CORPUS_SPECS, INSTALL_SPEC],
    },
    { name: 'firefox', use: FIREFOX, grep: /@firefox/ },
    { name: 'corpus', use: chromiumWith(), testMatch: CORPUS_SPECS, timeout: 1_800_000 },
    // One at a time, because packing rebuilds dist.
    { name: 'install', use: chromiumWith(), testMatch: INSTALL_SPEC, timeout: 1_800_000, fullyParallel: false },
  ],
});

import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { findChromium } from './browser.js';

/** Serves the build, with any further `args` of `serve`, and gives a way to open it with empty storage. */
export async function startApp(args = []) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('ANTHROPIC_')));
  const server = spawn(process.execPath, ['dist/cli/toolwright.js', 'serve', '--port', '0', ...args], { env });
  const url = await new Promise((resolve) => {
    server.stdout.on('data', (text) => /http:\S+/.test(text) && resolve(/http:\S+/.exec(text)[0]));
  });
  const browser = await chromium.launch({ executablePath: findChromium() });
  return {
    url,
    newPage: (options) => browser.newPage({ viewport: { width: 1440, height: 900 }, ...options }),
    async stop() {
      await browser.close();
      server.kill();
    },
  };
}

export const jsonFile = (name, value) => ({
  name,
  mimeType: 'application/json',
  buffer: Buffer.from(JSON.stringify(value)),
});

export const showView = (page, name) => page.getByRole('navigation').getByText(name).click();

/** A first visit, with the Import dialog open. */
export async function openImport(app) {
  const page = await app.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(app.url);
  await page.locator('.view-lines').waitFor();
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  return page;
}

const importButton = (page) => page.getByRole('button', { name: /^Import [\d,]+ tools?$/ });

/** From a file on disk: Playwright decodes a buffer in the page, in one long task that is not ours. */
export async function previewImport(page, tools) {
  const folder = mkdtempSync(join(tmpdir(), 'toolwright-bench-'));
  const path = join(folder, 'tools.json');
  writeFileSync(path, JSON.stringify(tools));
  await page.getByRole('dialog').locator('input[type=file]').first().setInputFiles(path);
  await importButton(page).waitFor();
  rmSync(folder, { recursive: true });
}

/** From the example, this opens a new workspace. A large one starts in the Overview. */
export async function confirmImport(page, tools) {
  await importButton(page).click();
  await page
    .getByRole('contentinfo')
    .getByText(`of ${tools.length.toLocaleString('en')} tool`)
    .waitFor();
}

/** A page whose workspace holds these tools only, with the first one open in the form and in Monaco. */
export async function openWith(app, tools) {
  const page = await openImport(app);
  await previewImport(page, tools);
  await confirmImport(page, tools);
  await showView(page, 'Design');
  await page.locator('.view-lines').getByText(tools[0].name).first().waitFor();
  await page.getByText('Saved in this browser').waitFor();
  return page;
}

export const descriptionField = (page) => page.getByLabel('Description', { exact: true });

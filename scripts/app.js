import { spawn } from 'node:child_process';
import { chromium } from '@playwright/test';
import { findChromium } from './browser.js';

/** Serves the build, and gives a way to open it with empty storage. */
export async function startApp() {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('ANTHROPIC_')));
  const server = spawn(process.execPath, ['dist/cli/toolwright.js', 'serve', '--port', '0'], { env });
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

/** A page whose workspace holds these tools only, with the first one open in the form and in Monaco. */
export async function openWith(app, tools) {
  const page = await app.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(app.url);
  await page.getByRole('button', { name: 'List actions' }).click();
  await page.getByRole('menuitem', { name: 'Delete all' }).click();
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  const file = { name: 'tools.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(tools)) };
  await page.locator('input[type=file]').setInputFiles(file);
  await page.getByRole('dialog').getByText('This workspace', { exact: true }).click();
  await page.getByRole('button', { name: /^Import [\d,]+ tools?$/ }).click();
  // A large import ends in the Overview.
  await page
    .getByRole('contentinfo')
    .getByText(`of ${tools.length.toLocaleString('en')} tool`)
    .waitFor();
  await page.getByRole('navigation').getByText('Design').click();
  await page.locator('.view-lines').getByText(tools[0].name).first().waitFor();
  await page.getByText('Saved in this browser').waitFor();
  return page;
}

export const descriptionField = (page) => page.getByLabel('Description', { exact: true });

// Takes the pictures of the README and the guide from the built app, and prints the diff that the guide ends on.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { startApp } from './app.js';

const HELPDESK = 'scripts/fixtures/helpdesk';
const DESCRIPTIONS = {
  delete_ticket:
    'Deletes a ticket for good. Use it when a ticket is spam. To close a ticket, use update_ticket instead.',
  search_tickets:
    'Finds tickets by words in their title. Use it when you do not know the id. Returns the id, title and status of each.',
};

const button = (page, name) => page.getByRole('button', { name });

async function shoot(page, name, subject = page) {
  await page.mouse.move(0, 0);
  // The status bar's sums trail a keystroke.
  await page.waitForTimeout(1500);
  await subject.screenshot({ path: `docs/images/${name}.png` });
}

async function inApp(args, viewport, act) {
  const app = await startApp(args);
  try {
    const page = await app.newPage({ viewport });
    await page.goto(app.url);
    await act(page);
  } finally {
    await app.stop();
  }
}

/** A tool call from Dry run, then an edit that the API would reject. */
async function showExample(page) {
  await button(page, 'Where is parcel PX-8841?').click();
  await button(page, 'Send result').waitFor();
  await page.getByRole('list', { name: 'Tools' }).getByText('book_pickup').click();
  await button(page, /^parcels integer/).click();
  await button(page, 'Constraint').click();
  await page.getByRole('menuitem', { name: /^Minimum/ }).click();
  await page.keyboard.type('1');
  await page.getByText('The API would reject this').waitFor();
  await page.getByRole('heading', { name: 'Playground' }).click();
  await shoot(page, 'page');
}

async function followGuide(page) {
  await page.getByText('helpdesk: connected').waitFor();
  await page.getByRole('navigation').getByText('Overview').click();
  await button(page, /^Write Say more/).waitFor();
  await shoot(page, 'overview');

  await button(page, /^Write Say more/).click();
  for (const [name, description] of Object.entries(DESCRIPTIONS)) {
    await page.getByLabel(`Description of ${name}`).fill(description);
    await page.keyboard.press('Control+Enter');
  }

  await page.getByRole('navigation').getByText('Design').click();
  await page.getByRole('textbox', { name: 'Prompt', exact: true }).fill('Search the tickets for "printer".');
  await page.getByRole('button', { name: 'Send', exact: true }).click();
  await button(page, 'Run on the server').waitFor();
  await page.locator('.view-lines').waitFor();
  await shoot(page, 'call');
  await button(page, 'Run on the server').click();

  await button(page, 'Test the whole task').click();
  await button(page, 'Dry run 1 case').click();
  await page.getByText('pass rate over 1 case').waitFor();
  await shoot(page, 'test');

  await button(page, 'Save to files').click();
  await page.getByText('Only this diff is written.').waitFor();
  await shoot(page, 'save', page.getByRole('dialog'));
  await button(page, 'Save 2 files').click();
  await page.getByText('The edit arrived').waitFor();
}

await inApp([], { width: 1440, height: 900 }, showExample);

const scratch = mkdtempSync(join(tmpdir(), 'toolwright-guide-'));
try {
  const copy = join(scratch, 'helpdesk');
  cpSync(HELPDESK, copy, { recursive: true });
  symlinkSync(resolve('node_modules'), join(scratch, 'node_modules'), 'junction');
  await inApp([copy, '--', process.execPath, join(copy, 'server.js')], { width: 1440, height: 780 }, followGuide);
  execFileSync(process.execPath, ['dist/cli/toolwright.js', 'diff', HELPDESK, copy], { stdio: 'inherit' });
} finally {
  rmSync(scratch, { recursive: true });
}

import { jsonFile, openWith, showView } from '../app.js';
import { catalogue } from './catalogue.js';
import { ms, report } from './report.js';

const SIZES = [100, 1000];
const TOOLS_IN_AN_EVAL = 20;

/** From the last click or input to the frame that has this text. Timed in the page, since Playwright polls slowly. */
async function timeUntil(page, selector, text, act) {
  await page.evaluate(() => {
    for (const type of ['click', 'input']) addEventListener(type, (event) => (window.actedAt = event.timeStamp), true);
  });
  await act();
  const time = await page.waitForFunction(
    ([selector, text]) =>
      document.querySelector(selector)?.textContent.includes(text) && performance.now() - window.actedAt,
    [selector, text],
  );
  return time.jsonValue();
}

async function whatChanged(page, tools) {
  await page.getByRole('button', { name: /^Workspace: / }).click();
  await page.getByRole('menuitem', { name: 'What changed…' }).click();
  await page.getByText('Compare with a file').waitFor();
  const earlier = tools.map((tool) => ({ ...tool, description: `An earlier text. ${tool.description}` }));
  const input = page.getByRole('dialog').locator('input[type=file]');
  const time = await timeUntil(page, 'dialog[open]', 'Show more of the', () =>
    input.setInputFiles(jsonFile('earlier.json', earlier)),
  );
  await page.keyboard.press('Escape');
  return time;
}

/** The first search, which builds the index. */
async function toolSearch(page, [{ name }]) {
  await showView(page, 'Overview');
  await page.getByRole('button', { name: 'Try a search' }).click();
  const field = page.getByRole('dialog').getByLabel('Search', { exact: true });
  return timeUntil(page, '[aria-label="Tools found"]', name, () => field.fill(name));
}

async function dryRun(page, tools, count) {
  const cases = Array.from({ length: count }, (_, index) => {
    const { name } = tools[index % tools.length];
    return { prompt: `Use ${name} for order ${index}.`, expect: [{ tool: name }] };
  });
  await showView(page, 'Evals');
  await page.getByLabel('File of cases').setInputFiles(jsonFile('cases.json', cases));
  const total = `${count.toLocaleString('en')} cases`;
  const run = page.getByRole('button', { name: `Dry run ${total}` });
  await timeUntil(page, 'main', 'Cancel run', () => run.click());
  await page.waitForFunction(() => !document.querySelector('main').textContent.includes('Cancel run'));
  return page.evaluate(() => performance.now() - window.actedAt);
}

/** Whole waits, where the long-work benchmark takes the longest task. */
export async function benchScaling(app, files) {
  const times = { 'What changed, tools': [], 'tool search, tools': [], 'eval in Dry run, cases': [] };
  const few = catalogue(TOOLS_IN_AN_EVAL, files);
  for (const size of SIZES) {
    const tools = catalogue(size, files);
    const page = await openWith(app, tools);
    times['What changed, tools'].push(await whatChanged(page, tools));
    times['tool search, tools'].push(await toolSearch(page, tools));
    await page.close();

    const evals = await openWith(app, few);
    times['eval in Dry run, cases'].push(await dryRun(evals, few, size));
    await evals.close();
  }
  for (const [what, [small, large]] of Object.entries(times)) {
    report(`${what}, 1,000 / 100`, large / small, 10, '×', `${ms(large)} against ${ms(small)}`);
  }
}

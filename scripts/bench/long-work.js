import { descriptionField, openWith } from '../app.js';
import { catalogue } from './catalogue.js';
import { ms, percentile, report } from './report.js';
import { recordKeys, typeSentence } from './typing.js';

const QUIET_MS = 2500;

/** The longest wait between two turns of a message loop is the longest task. */
function watchTasks() {
  const { port1, port2 } = new MessageChannel();
  let last = performance.now();
  window.longest = 0;
  port1.onmessage = () => {
    window.longest = Math.max(window.longest, performance.now() - last);
    last = performance.now();
    if (window.isWatching) port2.postMessage(null);
  };
  window.isWatching = true;
  port2.postMessage(null);
}

/** Counts all that follows from the action: checking, saving and the sums. */
async function longestTask(page, act) {
  await page.waitForTimeout(QUIET_MS);
  await page.evaluate(watchTasks);
  await act();
  await page.locator('text=Checking').waitFor({ state: 'hidden' });
  await page.locator('footer').getByText('Saved in this browser').waitFor();
  await page.waitForTimeout(QUIET_MS);
  return page.evaluate(() => ((window.isWatching = false), window.longest));
}

const ACTIONS = {
  async 'Fix all'(page) {
    await page.getByRole('button', { name: 'Fix all' }).click();
    await page.getByText('Fix all: changed').waitFor();
  },
  async 'Make strict'(page) {
    await page.getByRole('button', { name: 'List actions' }).click();
    await page.getByRole('menuitem', { name: 'Make all strict' }).click();
    await page.getByRole('button', { name: /^Make [\d,]+ tools strict/ }).click();
    await page.getByText('Make strict: changed').waitFor();
  },
};

/** Every tool gets a fault that Fix all mends. */
const faulty = (tool) => ({ ...tool, input_schema: { ...tool.input_schema, type: 'dict' } });

export async function benchLongWork(app, files) {
  const before = {};
  for (const count of [1000, 10_000]) {
    const page = await openWith(app, catalogue(count, files).map(faulty));
    await descriptionField(page).waitFor();
    await page.getByRole('button', { name: 'Fix all' }).waitFor();
    await page.evaluate(recordKeys);
    const keystroke =
      count === 1000 && percentile([...(await typeSentence(page)), ...(await typeSentence(page))], 0.95);
    for (const [name, act] of Object.entries(ACTIONS)) {
      const longest = await longestTask(page, () => act(page));
      const [what, reference] = keystroke ? ['1,000 tools / a keystroke', keystroke] : ['10,000 / 1,000', before[name]];
      report(`longest task, ${name}, ${what}`, longest / reference, 3, '×', `${ms(longest)} against ${ms(reference)}`);
      before[name] = longest;
    }
    await page.close();
  }
}

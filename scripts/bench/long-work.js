import { confirmImport, openImport, previewImport, showView } from '../app.js';
import { catalogue } from './catalogue.js';
import { medianOf, ms, percentile, report } from './report.js';
import { recordKeys, typeSentence } from './typing.js';

/** The longest wait between two turns of a message loop is the longest task. */
function watchTasks() {
  const { port1, port2 } = new MessageChannel();
  let last = performance.now();
  window.tasks = { longest: 0, busyAt: last };
  port1.onmessage = () => {
    const now = performance.now();
    if (!window.tasks) return;
    window.tasks.longest = Math.max(window.tasks.longest, now - last);
    if (now - last > 6) window.tasks.busyAt = now;
    last = now;
    port2.postMessage(null);
  };
  port2.postMessage(null);
}

/** Waits for a second without even a slice of work. A busy machine never has one, hence the limit. */
async function longestUntilQuiet() {
  const limit = performance.now() + 10_000;
  while (performance.now() < Math.min(window.tasks.busyAt + 1000, limit)) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  const { longest } = window.tasks;
  window.tasks = undefined;
  return longest;
}

/** Counts all that follows from the action: checking, saving and the sums. */
async function longestTask(page, act) {
  await page.evaluate(watchTasks);
  await act();
  await page.getByRole('status').getByText('Checking').waitFor({ state: 'hidden' });
  await page.getByRole('contentinfo').getByText('Saved in this browser').waitFor();
  return page.evaluate(longestUntilQuiet);
}

const firstAction = (page) => page.getByRole('region', { name: 'Do first' }).getByRole('listitem').first();

/** Each action starts where the one before it ends. */
const ACTIONS = {
  'import preview': { act: previewImport },
  import: {
    async act(page, tools) {
      await confirmImport(page, tools);
      await firstAction(page).waitFor();
    },
    after: (page) => showView(page, 'Design'),
  },
  'Fix all': {
    async act(page) {
      await page.getByRole('button', { name: 'Fix all' }).click();
      await page.getByText('Fix all: changed').waitFor();
    },
  },
  'export preview': {
    async act(page) {
      await page.getByRole('button', { name: 'Export', exact: true }).click();
      await page.getByText('The preview shows the first').waitFor();
    },
    after: (page) => page.keyboard.press('Escape'),
  },
  // Fix all has changed every tool, so the Overview has nothing cached.
  Overview: {
    async act(page) {
      await showView(page, 'Overview');
      await firstAction(page).waitFor();
    },
    after: (page) => showView(page, 'Design'),
  },
  'Make strict': {
    async act(page) {
      await page.getByRole('button', { name: 'List actions' }).click();
      await page.getByRole('menuitem', { name: 'Make all strict' }).click();
      await page.getByRole('button', { name: /^Make [\d,]+ tools strict/ }).click();
      await page.getByText('Make strict: changed').waitFor();
    },
  },
};

/** Every tool gets a fault that Fix all mends. */
const faulty = (tool) => ({ ...tool, input_schema: { ...tool.input_schema, type: 'dict' } });

async function longestTasks(page, tools) {
  const longest = {};
  for (const [name, action] of Object.entries(ACTIONS)) {
    longest[name] = await longestTask(page, () => action.act(page, tools));
    if (action.after) await longestTask(page, () => action.after(page));
  }
  return longest;
}

async function keystrokeIn(page) {
  await page.evaluate(recordKeys);
  return percentile([...(await typeSentence(page)), ...(await typeSentence(page))], 0.95);
}

/** One pause of the collector can set a longest task, so a single round says little. */
const ROUNDS = 5;

async function measure(app, tools, { typing }) {
  const page = await openImport(app);
  const times = await longestTasks(page, tools);
  if (typing) times.keystroke = await keystrokeIn(page);
  await page.close();
  return times;
}

export async function benchLongWork(app, files) {
  const usual = [];
  const large = [];
  for (let round = 0; round < ROUNDS; round++) {
    usual.push(await measure(app, catalogue(1000, files).map(faulty), { typing: true }));
    large.push(await measure(app, catalogue(10_000, files).map(faulty), { typing: false }));
  }

  const typical = (rounds, name) => medianOf(rounds, (times) => times[name]);
  const compare = (what, time, reference) =>
    report(`longest task, ${what}`, time / reference, 3, '×', `${ms(time)} against ${ms(reference)}`);
  const names = Object.keys(ACTIONS);
  for (const name of names) compare(`${name}, 1,000 / a key`, typical(usual, name), typical(usual, 'keystroke'));
  for (const name of names) compare(`${name}, 10,000 / 1,000`, typical(large, name), typical(usual, name));
}

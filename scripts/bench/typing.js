import { descriptionField, openWith } from '../app.js';
import { catalogue, toolWithParameters } from './catalogue.js';
import { ms, percentile, report } from './report.js';

const SENTENCE = ' Returns the order with its lines and total.';
const ROUNDS = 3;
const KEY_INTERVAL_MS = 90;

/** Times each key from its event to the end of the frame that shows it. Monaco draws in that frame too. */
export function recordKeys() {
  window.keyTimes = [];
  addEventListener('keydown', ({ timeStamp }) => {
    const afterPaint = new MessageChannel();
    afterPaint.port1.onmessage = () => window.keyTimes.push(performance.now() - timeStamp);
    requestAnimationFrame(() => afterPaint.port2.postMessage(null));
  });
}

export async function typeSentence(page) {
  await page.bringToFront();
  await descriptionField(page).press('ControlOrMeta+End');
  await page.waitForTimeout(300);
  await page.evaluate(() => (window.keyTimes = []));
  await page.keyboard.type(SENTENCE, { delay: KEY_INTERVAL_MS });
  const times = await page.evaluate(() => window.keyTimes);
  // What waits for a pause in typing gets it now, and not during another page's turn.
  await page.waitForTimeout(800);
  return times;
}

export async function benchTyping(app, files) {
  const small = toolWithParameters(3);
  const others = catalogue(999, files);
  const size = (tool) => JSON.stringify(tool).length;
  const largest = catalogue(files.length > 0 ? undefined : 1000, files).reduce((a, b) => (size(b) > size(a) ? b : a));
  const four = others.slice(0, 4);
  const workspaces = [
    { label: 'a small tool among 5', tools: [small, ...four] },
    { label: 'among 1,000 / among 5', tools: [small, ...others], goal: 1.5 },
    { label: `a ${Math.round(size(largest) / 1000)} kB tool / a small one`, tools: [largest, ...four], goal: 3 },
    { label: '300 parameters / a small tool', tools: [toolWithParameters(300), ...four], goal: 1.3 },
  ];

  const runs = [];
  for (const { label, tools, goal } of workspaces) {
    const page = await openWith(app, tools);
    await page.evaluate(recordKeys);
    await typeSentence(page);
    runs.push({ label, goal, page, times: [] });
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const { page, times } of runs) times.push(...(await typeSentence(page)));
  }

  const reference = percentile(runs[0].times, 0.95);
  for (const { label, goal, page, times } of runs) {
    const p95 = percentile(times, 0.95);
    const detail = `p95 ${ms(p95)}, median ${ms(percentile(times, 0.5))}`;
    report(`keystroke, ${label}`, p95 / reference, goal, '×', detail);
    await page.close();
  }
}

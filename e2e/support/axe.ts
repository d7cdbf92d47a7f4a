import { readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';

const AXE = new URL(import.meta.resolve('axe-core/axe.min.js'));

/** Dark differs from light in its colours alone, so only the rules that read colours run twice. */
const RUNS = [
  { colorScheme: 'dark', options: { runOnly: ['color-contrast', 'link-in-text-block'] } },
  { colorScheme: 'light', options: {} },
] as const;

async function findViolations(options: object) {
  // Contrast cannot be judged halfway through a change of colour. Monaco recolours its tokens when the page is idle.
  await new Promise((resolve) => requestIdleCallback(resolve, { timeout: 1000 }));
  await new Promise(requestAnimationFrame);
  const finite = document.getAnimations().filter(({ effect }) => effect?.getTiming().iterations !== Infinity);
  await Promise.allSettled(finite.map((animation) => animation.finished));
  const { violations } = await window.axe.run({ ...options, resultTypes: ['violations'], selectors: false });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
  );
}

/** Runs axe over the page as it stands, in light and in dark. */
export async function expectAccessible(page: Page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(readFileSync(AXE, 'utf8'));
  for (const { colorScheme, options } of RUNS) {
    await page.emulateMedia({ colorScheme });
    const look = () => page.evaluate(findViolations, options);
    // A second look is enough for a page that was still drawing. Polling would outwait a toast that has a fault.
    if ((await look()).length > 0) expect(await look(), `axe in ${colorScheme} mode`).toEqual([]);
  }
}

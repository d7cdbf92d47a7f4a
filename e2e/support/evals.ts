import type { Page } from '@playwright/test';
import { startFakeApi, text, toolUse } from '../../src/testing/fake-api';
import { test as base, expect } from './app';

/** Adds `serveApi`, which starts a fake Messages API that answers by what it is asked, in whatever order. */
export const test = base.extend({
  serveApi: async ({ browserName: _name }, use) => {
    const started = [];
    await use(async (respond) => {
      started.push(await startFakeApi({ respond }));
      return started.at(-1);
    });
    await Promise.all(started.map((api) => api.close()));
  },
});

export const evalsOf = (page: Page) => page.getByRole('region', { name: 'Evals', exact: true });
export const resultsOf = (page: Page) => page.getByRole('region', { name: 'Results', exact: true });
export const caseRow = (page: Page, prompt: string) =>
  page.getByRole('list', { name: 'Cases' }).getByRole('button', { name: prompt });

export async function openEvals(page: Page) {
  await page.getByRole('navigation').getByText('Evals').click();
  await expect(evalsOf(page)).toBeVisible();
}

export async function importCases(page: Page, content: string) {
  await page
    .getByLabel('File of cases')
    .setInputFiles({ name: 'cases.yaml', mimeType: 'text/plain', buffer: Buffer.from(content) });
}

export async function runCases(page: Page, number: number) {
  await page.getByRole('button', { name: /^(Dry r|R)un [\d,]+ cases?$/ }).click();
  await expect(page.getByLabel('Run shown').locator('option:checked')).toContainText(`un ${number} `);
  await expect(page.getByRole('button', { name: 'Cancel run' })).toBeHidden({ timeout: 240_000 });
}

/** Answers the example's cases rightly, but takes a quote for a booking until quote_shipping says "price list". */
export function answerExample({ tools, messages: [{ content: prompt }, ...later] }) {
  const booking = toolUse('book_pickup', { address_id: 'ADR-204', date: '2027-03-15', slot: 'morning' });
  if (prompt.includes('PX-8841')) return [text('Let me look.'), toolUse('track_parcel', { parcel_id: 'PX-8841' })];
  if (prompt.includes('pickup')) {
    const quote = toolUse('quote_shipping', { weight_kg: 2, destination: 'Porto' });
    return [[quote, booking, text('It is booked as BK-5120.')][later.length / 2]];
  }
  if (!prompt.includes('cost')) return [text('I cannot help with that.')];
  const isClear = tools.find(({ name }) => name === 'quote_shipping').description.includes('price list');
  return [isClear ? toolUse('quote_shipping', { weight_kg: 4, destination: 'Lisbon', service: 'express' }) : booking];
}

import { expect, type Locator, type Page } from '@playwright/test';

export const toolList = (page: Page) => page.getByRole('list', { name: 'Tools' });
export const editor = (page: Page) => page.getByRole('region', { name: 'Editor' });
export const field = (page: Page, label: string) => editor(page).getByLabel(label, { exact: true });
export const editorButton = (page: Page, name: string | RegExp) => editor(page).getByRole('button', { name });
export const toolNames = (page: Page) => toolList(page).locator('button > span:first-child');

export async function openTool(page: Page, name: string) {
  await toolNames(page).getByText(name, { exact: true }).click();
}

/** For a test that starts with `formOnly`. */
export const showJson = (page: Page) => editor(page).getByRole('radio', { name: 'Both' }).check();

async function selectAllJson(page: Page) {
  await page.locator('.editor-scrollable').click({ position: { x: 4, y: 4 } });
  await page.keyboard.press('ControlOrMeta+A');
}

/** Pasted, because Monaco indents and closes brackets as text is typed. */
export async function writeJson(page: Page, text: string) {
  await selectAllJson(page);
  await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
  await page.keyboard.press('ControlOrMeta+V');
}

/** Copied, because Monaco draws only the lines in view. */
export async function readJson(page: Page) {
  await selectAllJson(page);
  await page.keyboard.press('ControlOrMeta+C');
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function expectJson(page: Page, text: string) {
  await expect.poll(() => readJson(page)).toBe(text);
}

/** Chooses from the menu behind a button, or behind the button of that name. */
export async function choose(page: Page, button: Locator | string, item: string | RegExp) {
  await (typeof button === 'string' ? page.getByRole('button', { name: button }) : button).click();
  await page.getByRole('menu').locator('[role^=menuitem]').filter({ hasText: item }).click();
}

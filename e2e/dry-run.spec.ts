import { expect, test } from './support/app';
import { playgroundOf, sendPrompt } from './support/playground';
import { openWithTools } from './support/tools';

test.use({ formOnly: true });

test('a catastrophic pattern gives a doubt, not a frozen page', async ({ page }) => {
  const text = { type: 'string', pattern: '^(a+)+$' };
  const tool = { name: 'echo_text', input_schema: { type: 'object', properties: { text }, required: ['text'] } };
  await openWithTools(page, [tool]);

  await sendPrompt(page, `Echo "${'a'.repeat(80)}!"`);
  await expect(playgroundOf(page)).toContainText('could not build input for echo_text');
});

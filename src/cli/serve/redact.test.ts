import fc from 'fast-check';
import { expect, it } from 'vitest';
import { redactStream } from './redact';

const SECRET = 'sk-sk-secret-1';

async function pass(chunks, secret = SECRET) {
  const passed = [];
  for await (const chunk of redactStream(chunks, secret)) passed.push(chunk);
  return passed;
}

it('masks the secret wherever the stream is split, and changes nothing else', async () => {
  const pieces = fc.array(fc.constantFrom(SECRET, 'sk-', 's', 'sk-sk-secret-', '\n\n', 'é'), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(pieces, fc.integer({ min: 1, max: 20 }), async (parts, size) => {
      const whole = parts.join('');
      const chunks = whole.match(new RegExp(`.{1,${size}}`, 'gs')) ?? [];
      expect((await pass(chunks)).join('')).toBe(whole.replaceAll(SECRET, '[redacted]'));
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('does not hold back a finished event', async () => {
  expect((await pass(['data: sk-\n\n', 'next']))[0]).toBe('data: sk-\n\n');
});

import { expect, it } from 'vitest';
import { corpusFiles, corpusJson } from '../../../testing/corpus';
import { locateApiError } from './locate';

const refusals = [
  ...corpusJson('recorded', 'recorded-verdicts.json'),
  ...corpusFiles('recorded/exchanges')
    .flatMap(({ text }) => JSON.parse(text).interactions)
    .map(({ request, status, response }) => ({ tools: request?.tools, status, error: response?.error })),
].filter(({ status }) => status !== 200);

it('explains every recorded refusal, and lands on the tool or the message that it names', () => {
  expect(refusals.length).toBeGreaterThan(35);
  for (const { error, tools = [] } of refusals) {
    for (const pasted of [error.message, JSON.stringify({ type: 'error', error })]) {
      const place = locateApiError(pasted, tools);
      const [, list, index] = /^(tools|messages)\.(\d+)/.exec(error.message) ?? [];
      expect(place?.explanation, pasted).toBeDefined();
      expect(place.tool, pasted).toBe(list === 'tools' ? Number(index) : undefined);
      expect(list === 'messages' ? place.path[1] : undefined, pasted).toBe(
        list === 'messages' ? Number(index) : undefined,
      );
    }
  }
});

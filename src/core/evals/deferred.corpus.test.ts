import { expect, onTestFinished, test } from 'vitest';
import { corpusFiles, corpusTools } from '../../testing/corpus';
import { engineFor } from '../../testing/evals';
import { startFakeApi } from '../../testing/fake-api';
import { TOOLS_PER_SEARCH } from '../budget/deferral';
import { runTurn } from '../run/turn';
import { searchByWords } from '../wording/tool-search';
import { searchesIn } from './deferred';
import { referencedTools } from './history';
import { stepsOf } from './steps';

test('offline search brings up what each recorded search did, among a thousand other tools too', async () => {
  const api = await startFakeApi();
  onTestFinished(() => api.close());
  const others = corpusTools().map(({ tool }) => tool);
  const namesFor = async (tools, text) =>
    (await searchByWords(tools, text)).slice(0, TOOLS_PER_SEARCH).map(({ tool }) => tool.name);
  const files = corpusFiles('recorded/exchanges').filter(({ text }) => text.includes('tool_search_tool_result'));
  let count = 0;

  for (const { request, status, response, sse } of files.flatMap(({ text }) => JSON.parse(text).interactions)) {
    api.enqueue(sse ? { status, headers: { 'content-type': 'text/event-stream' }, body: sse } : response);
    const result = await runTurn(engineFor(api).transport, request, { signal: new AbortController().signal });
    const found = result.reply.blocks.flatMap(({ content }) => referencedTools(content));
    const deferred = request.tools.filter(({ defer_loading }) => defer_loading);
    for (const { text } of searchesIn(stepsOf([{ result }]))) {
      expect(await namesFor(deferred, text)).toEqual(found);
      expect(await namesFor([...others, ...deferred], text)).toEqual(expect.arrayContaining(found));
      count++;
    }
  }
  expect(count).toBe(2);
});

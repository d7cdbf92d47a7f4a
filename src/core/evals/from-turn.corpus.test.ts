import { expect, onTestFinished, test } from 'vitest';
import { corpusFiles } from '../../testing/corpus';
import { engineFor, planOf } from '../../testing/evals';
import { startFakeApi } from '../../testing/fake-api';
import { conversationsIn } from '../run/recording';
import { toolCallsOf } from '../run/reply';
import { runTurn } from '../run/turn';
import { readCases } from './case-file';
import { caseFromTurn } from './from-turn';
import { rejectionsOf } from './rejections';
import { trialsOf } from './run';
import { runTrials } from './trial';
import { casesAsYaml } from './write-cases';

const { signal } = new AbortController();

test('every recorded call to a custom tool makes a case that its own reply passes, and a changed one fails', async () => {
  const api = await startFakeApi();
  onTestFinished(() => api.close());
  const engine = engineFor(api);
  const verdicts = [];

  for (const { name, text } of corpusFiles('recorded/exchanges')) {
    for (const { request, status, response, sse } of JSON.parse(text).interactions) {
      if (status !== 200 || !request?.tools) continue;
      const recorded = sse ? { status, headers: { 'content-type': 'text/event-stream' }, body: sse } : response;
      api.enqueue(recorded);
      const result = await runTurn(engine.transport, request, { signal });
      const call = toolCallsOf(result.reply).findLast((each) =>
        request.tools.some((tool) => tool.input_schema && tool.name === each.name),
      );
      if (!call || result.outcome !== 'complete') continue;

      const [recording] = conversationsIn([{ request, response: response ?? sse }]).conversations;
      const { tools, turns } = recording;
      const [draft] = await readCases(casesAsYaml([caseFromTurn(recording, turns.length - 1, tools).reply]));
      const plan = planOf([{ ...draft, id: name }], { tools });
      async function outcomeWith(reply) {
        api.enqueue(reply);
        const results = [];
        await runTrials(plan, trialsOf(plan), engine, { signal, onResult: (each) => results.push(each) });
        return results[0].outcome;
      }
      const [key] = Object.keys(call.input);
      const change = key ? { input: { ...call.input, [key]: 'changed' } } : { name: 'changed' };
      const changed = result.reply.blocks.map((block) =>
        block === call.block ? { ...block.content, ...change } : block.content,
      );
      const histories = (await rejectionsOf(plan, engine.checkInput)).filter(({ caseId }) => caseId);
      verdicts.push({ name, own: await outcomeWith(recorded), changed: await outcomeWith(changed), histories });
    }
  }
  expect(verdicts.length).toBe(13);
  const changed = expect.stringMatching(/^(wrong-|invalid-)/);
  expect(verdicts).toEqual(verdicts.map(({ name }) => ({ name, own: 'pass', changed, histories: [] })));
});

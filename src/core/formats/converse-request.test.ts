import { expect, it } from 'vitest';
import { lintRequest } from '../../testing/lint';
import { asMessagesRequest } from './converse-request';

const verdict = (fields) =>
  lintRequest(asMessagesRequest({ modelId: 'us.anthropic.claude-sonnet-4-6', ...fields }, []).definition, {
    host: 'bedrock-converse',
  }).map(({ severity, rule }) => `${severity} ${rule}`);

const POINT = { cachePoint: { type: 'default' } };
const call = (toolUseId) => ({ toolUse: { toolUseId, name: 'track_parcel', input: {} } });
const result = (toolUseId) => ({ toolResult: { toolUseId, content: [{ json: {} }, { image: { format: 'png' } }] } });
const turns = (...contents) => ({
  messages: contents.map((content, index) => ({ role: index % 2 ? 'assistant' : 'user', content })),
});

it("takes Converse's own blocks, and a cache point between results", () => {
  const question = [{ text: 'Hi' }, { image: { format: 'png' } }, { guardContent: {} }];
  const reply = [{ reasoningContent: {} }, call('a'), call('b')];
  const system = [{ text: 'Be brief.' }, POINT];
  expect(verdict({ system, ...turns(question, reply, [result('a'), POINT, result('b')]) })).toEqual([]);
});

it('passes over the unset members of a block', () =>
  expect(verdict(turns([{ text: 'Hi' }], [{ text: null, ...call('a') }], [result('a')]))).toEqual([]));

it('counts cache points as breakpoints', () =>
  expect(verdict(turns(Array.from({ length: 5 }, () => [{ text: 'Hi' }, POINT]).flat()))).toEqual([
    'error cache-breakpoints',
  ]));

it('warns of sampling on the models that may refuse it', () => {
  const inferenceConfig = { temperature: 0 };
  expect(verdict({ inferenceConfig })).toEqual([]);
  expect(verdict({ inferenceConfig, modelId: 'us.anthropic.claude-opus-5-5' })).toEqual(['warning sampling']);
});

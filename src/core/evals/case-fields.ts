import * as v from 'valibot';
import { entriesOf, isArray, isObject, type Json, type JsonObject, valueAt } from '../document/json';
import { printCompact } from '../document/print';
import { groupBy } from '../group-by';
import { listOf } from '../words';
import { type CaseDraft, type CaseMock, type ExpectedCall, isTask } from '../workspace/cases';
import { isMatcher, matcherFault } from '../workspace/match';
import type { Mock } from '../workspace/mocks';
import type { Schema } from '../workspace/validate';
import { withoutThinking } from './history';
import { RUN_LIMITS } from './limits';

// A case as a file has it, both ways.

/** An unknown key is refused: ignoring `arguments` for `input` would make a case pass without checking anything. */
function fields<const Entries extends v.ObjectEntries>(
  subject: string,
  entries: Entries,
  advice = '',
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> {
  const keys = Object.keys(entries);
  return v.strictObject(entries, ({ expected, received }) => {
    if (expected === 'never') return `${subject} has no field ${received}, only ${listOf(keys)}.${advice}`;
    if (expected === 'Object') return `${subject} must be an object with ${listOf(keys.slice(0, 2))}.`;
    return `${subject} needs ${expected.replaceAll('"', '')}.`;
  });
}

function expectation<Value extends Json>(fits: (value: Json) => boolean, message: string): Schema<Value> {
  const faultOf = (value: unknown): string | undefined =>
    matcherFault(value as Json) ?? (fits(value as Json) ? undefined : message);
  return v.custom<Value>(
    (value) => !faultOf(value),
    ({ input }) => faultOf(input) ?? '',
  );
}

const CALL = v.pipe(
  fields('An expected call', {
    tool: v.string('An expected call needs the name of a tool.'),
    input: v.nullish(expectation<JsonObject>(isObject, 'input must be an object of arguments.')),
  }),
  v.transform(({ tool, input }): ExpectedCall => (input ? { tool, input } : { tool })),
);

/** Data is sent as its JSON, so that a file need not quote it. */
function contentOf(result: unknown): Mock['content'] {
  const blocks = valueAt(result as Json, ['$blocks']);
  if (isArray(blocks) && blocks.every(isObject)) return blocks;
  return typeof result === 'string' ? result : printCompact(result as Json);
}

const MOCK_FIELDS = {
  when: v.optional(expectation<JsonObject>(isObject, 'when must be an object of arguments.')),
  result: v.optional(v.unknown()),
  error: v.optional(v.unknown()),
};
const isSpeltOut = (mock: unknown): boolean => entriesOf(mock).some(([key]) => Object.hasOwn(MOCK_FIELDS, key));

const PLAIN_MOCK = v.pipe(
  v.nonNullish(v.unknown(), "A mock needs a result. Write '' for an empty one."),
  v.transform((result): Mock => ({ content: contentOf(result), isError: false })),
);
const SPELT_OUT_MOCK = v.pipe(
  fields('A mock', MOCK_FIELDS, ' Data that has one of those keys goes under result.'),
  v.check(
    ({ result, error }) => (result === undefined) !== (error === undefined),
    'A mock needs a result or an error, and not both.',
  ),
  v.check(({ error }) => typeof error !== 'boolean' && error !== null, 'error takes the text of the error.'),
  v.transform(
    ({ when, result, error }): Mock => ({
      ...(when && { when }),
      content: contentOf(error ?? result),
      isError: error !== undefined,
    }),
  ),
);
const MOCK = v.lazy((mock) => (isSpeltOut(mock) ? SPELT_OUT_MOCK : PLAIN_MOCK));

/** Not `v.record`, which passes over a tool called `constructor`. */
const MOCKS = v.pipe(
  v.custom<JsonObject>(isObject, 'mocks must give a result for each tool, as in { search: "No match" }.'),
  v.transform((byTool) => new Map<string, unknown>(entriesOf(byTool))),
  v.map(
    v.string(),
    v.lazy((given) => (isArray(given) && given.some(isSpeltOut) ? v.array(MOCK) : MOCK)),
  ),
  v.transform((byTool) =>
    [...byTool].flatMap(([tool, mocks]) => [mocks].flat().map((mock): CaseMock => ({ tool, ...mock }))),
  ),
);

const MESSAGE = fields('A message', {
  role: v.picklist(['user', 'assistant', 'system'], "A message's role is user or assistant."),
  content: v.custom<Json>(
    (content) =>
      typeof content === 'string' ||
      (isArray(content) && content.every((block) => typeof valueAt(block, ['type']) === 'string')),
    "A message's content is text, or a list of blocks that each have a type.",
  ),
});

export const HISTORY: Schema<JsonObject[]> = v.pipe(
  v.array(MESSAGE, 'history must be a list of messages.'),
  v.transform((messages) => withoutThinking(messages)),
);

const NEEDS_PROMPT = 'A case needs a prompt, as text. Put it in quotes.';
const TURNS = `max_turns must be a whole number from 1 to ${RUN_LIMITS.turns}.`;

const CASE_FIELDS = {
  prompt: v.optional(v.string(NEEDS_PROMPT)),
  expect: v.optional(v.array(CALL, 'expect must be a list of calls, or [] for no call.')),
  name: v.optional(v.string("A case's name is text. Put it in quotes.")),
  history: v.optional(HISTORY),
  eventually: v.optional(v.array(CALL, 'eventually must be a list of calls.')),
  never: v.optional(
    v.array(v.string('never takes the names of tools.'), 'never must be a list of tools, as in [delete_ticket].'),
  ),
  reply: v.optional(
    expectation(
      (reply) => typeof reply === 'string' || isMatcher(reply),
      'reply must be text or a matcher, as in { $contains: closed }.',
    ),
  ),
  max_turns: v.optional(
    v.pipe(v.number(TURNS), v.integer(TURNS), v.minValue(1, TURNS), v.maxValue(RUN_LIMITS.turns, TURNS)),
  ),
  mocks: v.optional(MOCKS),
  model_written: v.optional(v.unknown()),
};

export const CASE_FIELD_NAMES = Object.keys(CASE_FIELDS);

export const CASE: Schema<CaseDraft> = v.pipe(
  fields('A case', CASE_FIELDS),
  v.check(
    ({ prompt, history }) => prompt !== undefined || history?.at(-1)?.role === 'user',
    "A case needs a prompt, unless its history ends on a user's turn.",
  ),
  v.transform(
    ({ prompt = '', max_turns, model_written, ...draft }): CaseDraft => ({
      prompt,
      ...draft,
      ...(max_turns && { maxTurns: max_turns }),
      ...(model_written === true && { modelWritten: true }),
    }),
  ),
  v.check(
    (draft) => draft.expect !== undefined || isTask(draft),
    'A case needs expect (a list of calls, or [] for no call), or else eventually, never or reply.',
  ),
);

export function fileCall({ tool, input }: ExpectedCall): JsonObject {
  return { tool, ...(input && { input }) };
}

export function fileCase(draft: CaseDraft): JsonObject {
  const { name, history, prompt, mocks, expect, eventually, never, reply, maxTurns, modelWritten } = draft;
  return {
    ...(name && { name }),
    ...(history && { history }),
    ...((prompt || history?.at(-1)?.role !== 'user') && { prompt }),
    ...(mocks?.length && { mocks: fileMocks(mocks) }),
    ...(expect && { expect: expect.map(fileCall) }),
    ...(eventually && { eventually: eventually.map(fileCall) }),
    ...(never && { never }),
    ...(reply !== undefined && { reply }),
    ...(maxTurns && { max_turns: maxTurns }),
    ...(modelWritten && { model_written: true }),
  };
}

function fileMocks(mocks: readonly CaseMock[]): JsonObject {
  const byTool = [...groupBy(mocks, ({ tool }) => tool)].map(([tool, own]) => {
    const written = own.map(({ when, content, isError }) => ({
      ...(when && { when }),
      [isError ? 'error' : 'result']: typeof content === 'string' ? content : { $blocks: content },
    }));
    const [only] = written;
    if (!only || written.length > 1) return [tool, written];
    return [tool, (!only.when && valueAt(only, ['result'])) || only];
  });
  return Object.fromEntries(byTool) as JsonObject;
}

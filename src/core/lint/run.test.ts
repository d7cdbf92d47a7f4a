import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { lintRequest } from '../../testing/lint';
import { toPointer } from '../document/json';
import { KEYWORDS } from '../schema/keywords';
import { CODE_EXECUTION, strictToolTaking, toolTaking, toolWith, WEB_SEARCH } from './rules/examples';

function verdicts(body) {
  return lintRequest(body)
    .filter(({ severity }) => severity !== 'hint')
    .map(({ severity, rule, path }) => `${severity} ${rule} ${toPointer(path).replace('/input_schema', '')}`.trim());
}

const ofTool = (tool) => verdicts({ tools: [tool] });
const text = { type: 'string' };
const cached = (name) => toolWith({ name, cache_control: { type: 'ephemeral' } });

describe('one message for each fault', () => {
  it.each([
    [{ type: ['string', 'float'] }, 'error schema-type /properties/a/type/1'],
    [{ type: 'array', items: [text] }, 'error old-draft /properties/a/items'],
    [{ anyOf: [{ minLength: -1 }] }, 'error invalid-schema /properties/a/anyOf/0/minLength'],
    [{ enum: 'a' }, 'error invalid-schema /properties/a/enum'],
    [{ ...text, description: null }, 'error invalid-schema /properties/a/description'],
    [{ type: 'object', properties: { type: 'string' } }, 'error invalid-schema /properties/a/properties/type'],
    [5, 'error invalid-schema /properties/a'],
  ])('%j', (schema, expected) => expect(ofTool(toolTaking({ a: schema }))).toEqual([expected]));

  it('keeps the indexes of tools that follow something that is not one', () => {
    const errors = lintRequest({ tools: [null, toolWith({ name: 'a b' })] }).filter((f) => f.severity === 'error');
    expect(errors.map(({ rule, tool }) => [rule, tool])).toEqual([
      ['tool-type', 0],
      ['tool-name', 1],
    ]);
  });
});

describe('what is unknown is never an error', () => {
  it.each([
    ['a newer tool type', { tools: [{ type: 'web_search_20270101', name: 'web_search' }] }],
    ['a model that is not listed', { model: 'claude-opus-9', tools: [toolWith()], tool_choice: { type: 'any' } }],
    ['a dangling reference', { tools: [toolTaking({ a: { $ref: '#/$defs/a' } })] }],
    ['a condition under strict', { tools: [strictToolTaking({ a: { ...text, if: { minLength: 2 } } })] }],
    [
      'strict limits on a later model',
      { tools: Array.from({ length: 21 }, (_, n) => ({ ...strictToolTaking({}), name: `t${n}` })) },
    ],
    ['names that differ in case', { tools: [toolWith({ name: 'find' }), toolWith({ name: 'Find' })] }],
  ])('%s', (_, body) => expect(verdicts(body)).toEqual([expect.stringMatching(/^warning/)]));
});

describe('errors that depend on the rest of the request', () => {
  it.each([
    [
      { tools: ['a', 'b', 'c', 'd'].map(cached), cache_control: { type: 'ephemeral' } },
      'cache-breakpoints /cache_control',
    ],
    [
      { tools: [cached('a')], system: [{ type: 'text', text: 'Hi', cache_control: { type: 'ephemeral', ttl: '1h' } }] },
      'cache-breakpoints /system/0/cache_control/ttl',
    ],
    [{ tool_choice: { type: 'any' }, model: 'claude-haiku-5-5' }, 'tool-choice /tool_choice'],
    [
      {
        model: 'claude-opus-5',
        tools: [toolWith({ allowed_callers: ['code_execution_20260120'] }), CODE_EXECUTION],
        tool_choice: { type: 'tool', name: 'track_parcel' },
      },
      'tool-choice /tool_choice/name',
    ],
    [{ model: 'claude-haiku-4-5', tools: [WEB_SEARCH] }, 'builtin-model'],
    [{ tools: [toolWith({ name: 'web_search' }), WEB_SEARCH] }, 'duplicate-name /name'],
    [
      { model: 'claude-haiku-4-5', max_tokens: 2048, thinking: { type: 'enabled', budget_tokens: 2048 } },
      'thinking /thinking/budget_tokens',
    ],
  ])('%#', (body, expected) => expect(verdicts(body)).toEqual([`error ${expected}`]));
});

describe('names that are not keywords', () => {
  it('judges parameters called minimum, constructor and __proto__ as parameters', () => {
    const properties = JSON.parse(
      '{"minimum": {"type": "string"}, "constructor": {"type": "string"}, "__proto__": {"type": "string"}}',
    );
    expect(ofTool(strictToolTaking(properties))).toEqual([]);
    expect(ofTool(toolTaking({}, { required: ['constructor'] }))).toEqual(['warning required-missing /required/0']);
  });

  it('lets a branch require what its parent declares', () => {
    expect(ofTool(toolTaking({ a: { properties: { b: text }, oneOf: [{ required: ['b'] }] } }))).toEqual([]);
  });
});

it('finds a circle at the end of a very long chain of references', () => {
  const link = (n) => [`d${n}`, { anyOf: [{ $ref: `#/$defs/d${(n + 1) % 20_000}` }] }];
  const $defs = Object.fromEntries(Array.from({ length: 20_000 }, (_, n) => link(n)));
  const errors = ofTool(strictToolTaking({ a: { $ref: '#/$defs/d0' } }, { $defs })).filter((line) =>
    line.startsWith('error'),
  );
  expect(errors).toEqual(['error strict-ref /$defs/d19999/anyOf/0/$ref']);
});

it('never throws, whatever the keywords hold', () => {
  const words = fc.constantFrom(
    'object',
    'string',
    'array',
    'a',
    '#',
    '#/properties/a',
    '__proto__',
    'tool',
    'enabled',
  );
  const keys = fc.constantFrom(...KEYWORDS, 'a', 'nullable', '__proto__', 'constructor');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(words, fc.boolean(), fc.integer({ min: -1, max: 3 }), fc.constant(null)),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(keys, tie('value'), { maxKeys: 6 }),
    ),
  }));
  const some = (names) => fc.record(Object.fromEntries(names.map((name) => [name, value])), { requiredKeys: [] });
  const bodies = fc.tuple(
    fc.dictionary(keys, value),
    some(['name', 'description', 'allowed_callers', 'cache_control', 'input_examples']),
    some(['model', 'tool_choice', 'thinking', 'output_config', 'system', 'messages', 'max_tokens']),
  );
  fc.assert(
    fc.property(bodies, ([schema, fields, settings]) => {
      const input_schema = { ...schema, properties: { a: schema } };
      const findings = lintRequest(
        JSON.parse(JSON.stringify({ ...settings, tools: [{ ...fields, strict: true, input_schema }] })),
      );
      expect(findings.filter(({ message }) => message.startsWith('This rule could not'))).toEqual([]);
    }),
    { seed: 3, numRuns: 500 },
  );
});

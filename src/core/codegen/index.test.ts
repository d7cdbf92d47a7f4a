import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fixtureTools, generate } from '../../testing/programs';
import { CODE_WRITERS } from '.';
import { PYTHON } from './python/syntax';
import { literal } from './syntax';

const KEYWORDS = `type properties required items prefixItems anyOf oneOf allOf $ref $defs enum const default pattern
  description additionalProperties minimum __proto__`.split(/\s+/);

const hostile = fixtureTools('hostile-text');
const toolWith = (schema) => ({ name: 'a', input_schema: schema });

describe.each(CODE_WRITERS.map(({ id }) => id))('%s', (kind) => {
  test('writes printable text for any tool, however broken', () => {
    const keyword = fc.constantFrom(...KEYWORDS);
    const { schema } = fc.letrec((tie) => ({
      schema: fc.dictionary(keyword, tie('value'), { maxKeys: 5 }),
      value: fc.oneof(
        { maxDepth: 4 },
        fc.oneof(
          fc.jsonValue({ maxDepth: 1, stringUnit: 'binary' }),
          fc.constantFrom('object', 'array', 'string', '#', '#/properties'),
        ),
        tie('schema'),
        fc.array(tie('schema'), { maxLength: 3 }),
      ),
    }));
    const tool = fc.record(
      { name: fc.jsonValue({ stringUnit: 'binary' }), input_schema: schema },
      { requiredKeys: [] },
    );
    const property = fc.property(fc.array(tool, { maxLength: 3 }), (tools) => {
      expect(generate(kind, tools).text).not.toMatch(/[^\P{Cc}\n]|[\p{Cf}\p{Cs}\p{Zl}]/u);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test.each([
    ['objects', (next) => ({ type: 'object', properties: { a: next, b: next } })],
    ['allOf', (next) => ({ allOf: [next, { ...next, minLength: 1 }] })],
    [
      'merged references',
      (next) => ({ properties: { a: { ...next, required: ['a'] }, b: { ...next, required: ['b'] } } }),
    ],
  ])('stays small where %s double at each step', (_, double) => {
    const $defs = { d60: { type: 'string' } };
    for (let level = 0; level < 60; level++) $defs[`d${level}`] = double({ $ref: `#/$defs/d${level + 1}` });
    const { text } = generate(kind, [toolWith({ type: 'object', properties: { a: { $ref: '#/$defs/d0' } }, $defs })]);
    expect(text.length).toBeLessThan(3_000_000);
  });

  test('follows a very long chain of references without overflowing', () => {
    const $defs = {};
    for (let level = 0; level < 5000; level++) $defs[`d${level}`] = { $ref: `#/$defs/d${level + 1}` };
    const properties = { a: { $ref: '#/$defs/d0' }, b: { $ref: '#/$defs/d0', minLength: 1 } };
    expect(generate(kind, [toolWith({ type: 'object', properties, $defs })]).text).toMatch(/ANTHROPIC_API_KEY|stdio/);
  });
});

test.skipIf(process.platform === 'win32')('the shell hands curl the request untouched', () => {
  const prompt = hostile[0].description;
  const script = `curl() { cat; }\n${generate('curl', hostile, { prompt }).text}`;
  const body = execFileSync('sh', ['-c', script], { env: { PATH: process.env.PATH, ANTHROPIC_API_KEY: 'dummy' } });
  expect(JSON.parse(body)).toMatchObject({ tools: hostile, messages: [{ role: 'user', content: prompt }] });
});

test('a Python string is quoted parts that add up to the text', () => {
  const property = fc.property(
    fc.array(fc.oneof(fc.string({ unit: 'binary-ascii' }), fc.constant(' ')), { maxLength: 40 }),
    (pieces) => {
      const parts = literal(PYTHON, pieces.join(''))
        .replace(/^\(\n|\n\)$/g, '')
        .split('\n');
      expect(parts.map((part) => JSON.parse(part)).join('')).toBe(pieces.join(''));
    },
  );
  fc.assert(property, { seed: 1 });
});

test.each(['python', 'python-decorator'])('%s says when a schema is too deep for Python', (kind) => {
  let schema = { type: 'string' };
  for (let level = 0; level < 100; level++) schema = { type: 'object', properties: { a: schema } };
  expect(generate(kind, [toolWith(schema)]).losses).toContainEqual({
    tool: 'a',
    message: expect.stringContaining('deeply'),
  });
});

test.each(['typescript', 'python'])('%s has no extra checking code for ordinary schemas', (kind) => {
  const { text } = generate(kind, [toolWith({ properties: { a: { multipleOf: 5, pattern: '^\\d+$' } } })]);
  expect(text).not.toMatch(/floating point|Fraction|toRegExp/);
});

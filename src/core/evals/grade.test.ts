import { describe, expect, test } from 'vitest';
import { parseDocument } from '../document/parse';
import { matcherFault } from '../workspace/match';
import { grade } from './grade';

const call = (tool, input = {}, check = { status: 'valid' }) => ({ tool, input, check });
const INVALID = { status: 'invalid', violations: [{ path: ['id'], message: 'id must be text.' }] };
const UNCHECKED = { status: 'could-not-check', reason: 'It took too long.' };

describe('which tools were called', () => {
  test.each([
    ['pass', [], []],
    ['pass', ['a', 'b'], ['b', 'a']],
    ['wrong-tool', ['a'], ['b']],
    ['wrong-tool', ['a', 'b'], ['a', 'a']],
    ['missed-call', ['a'], []],
    ['missed-call', ['a', 'a'], ['a']],
    ['unwanted-call', [], ['a']],
    ['unwanted-call', ['a'], ['a', 'a']],
  ])('%s: expected %j, called %j', (outcome, expected, called) => {
    const calls = called.map((tool) => call(tool));
    const expectations = expected.map((tool) => ({ tool }));
    expect(grade(expectations, calls).outcome).toBe(outcome);
  });
});

describe('arguments', () => {
  test.each([
    [true, { a: 1 }, { a: 1, b: 2 }],
    [false, { a: 1 }, { a: '1' }],
    [false, { a: null }, {}],
    [true, { a: { b: 1 } }, { a: { b: 1, c: 2 } }],
    [false, { a: {} }, { a: [] }],
    [true, { a: ['x', 'y'] }, { a: ['x', 'y'] }],
    [false, { a: ['x', 'y'] }, { a: 'x' }],
    [false, { a: ['x', 'y'] }, { a: ['y', 'x'] }],
    [false, { a: ['x'] }, { a: ['x', 'y'] }],
    [true, { a: { $oneOf: ['x', 'y'] } }, { a: 'y' }],
    [false, { a: { $oneOf: ['x', 'y'] } }, { a: ['x', 'y'] }],
    [false, { a: { $oneOf: ['x', 'y'] } }, {}],
    [true, { a: { $oneOf: ['x', { $absent: true }] } }, {}],
    [true, { a: [{ b: { $oneOf: [1, 2] } }] }, { a: [{ b: 2 }] }],
    [false, { a: { $absent: true } }, { a: null }],
    [false, { $exactly: { a: 1 } }, { a: 1, b: 2 }],
    [true, { a: { $exactly: { $oneOf: [1] } } }, { a: { $oneOf: [1] } }],
    [true, { constructor: { $absent: true } }, {}],
  ])('%s: expected %j, got %j', (passes, input, actual) => {
    expect(grade([{ tool: 't', input }], [call('t', actual)]).outcome).toBe(passes ? 'pass' : 'wrong-arguments');
  });

  test('a loose expectation does not take the call that a strict one needs', () => {
    const expected = [{ tool: 't' }, { tool: 't', input: { city: 'Oslo' } }];
    expect(grade(expected, [call('t', { city: 'Oslo' }), call('t', { city: 'Rome' })]).outcome).toBe('pass');
  });

  test('the differences are against the nearest call', () => {
    const expected = [
      { tool: 't', input: { city: 'Oslo', days: 1, unit: 'C' } },
      { tool: 't', input: { city: 'Rome', days: 2, unit: 'C' } },
    ];
    const calls = [call('t', { city: 'Rome', days: 2 }), call('t', { city: 'Oslo', days: 1, unit: 'F' })];
    expect(grade(expected, calls)).toEqual({
      outcome: 'wrong-arguments',
      tools: ['t'],
      reason: 't: unit should be "C", but was "F". t: unit should be "C", but was left out.',
      differences: [
        { tool: 't', path: ['unit'], expected: 'C', actual: 'F' },
        { tool: 't', path: ['unit'], expected: 'C' },
      ],
    });
  });

  test('a miswritten matcher is found at any depth', () => {
    expect(matcherFault({ a: [{ $oneOf: [{ b: { $oneOf: 'x' } }] }] })).toMatch(/takes a list/);
    expect(matcherFault({ a: { $absent: false } })).toMatch(/takes true/);
    expect(matcherFault({ a: { $oneOf: [1, { $absent: true }] }, b: { $exactly: { $oneOf: 1 } } })).toBeUndefined();
  });
});

describe('the schema', () => {
  test('an input that breaks it is invalid even when it is the expected one', () => {
    expect(grade([{ tool: 't', input: { id: 1 } }], [call('t', { id: 1 }, INVALID)])).toMatchObject({
      outcome: 'invalid-input',
      reason: 't: id must be text.',
    });
  });

  test('an input that could not be checked earns no pass, but can still fail', () => {
    const expected = [{ tool: 't', input: { id: 1 } }];
    expect(grade(expected, [call('t', { id: 1 }, UNCHECKED)]).outcome).toBe('could-not-run');
    expect(grade(expected, [call('t', { id: 2 }, UNCHECKED)]).outcome).toBe('wrong-arguments');
  });
});

test.each([
  ['1234567890123456789', '1234567890123456789'],
  ['{"$oneOf": [1, 1234567890123456789]}', '1 or 1234567890123456789'],
  ['{"$exactly": 1234567890123456789}', 'exactly 1234567890123456789'],
])('a difference from %s shows every digit', (written, shown) => {
  const callWith = (id) => ({ tool: 'find', input: parseDocument(`{"id": ${id}}`).value, check: { status: 'valid' } });
  expect(grade([callWith(written)], [callWith('9007199254740993')]).reason).toBe(
    `find: id should be ${shown}, but was 9007199254740993.`,
  );
});

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { rangeOf } from './locate';
import { parseWithTree } from './parse';
import { printCompact } from './print';
import { skimJson } from './skim';

function pathsIn(value, path = []) {
  const members = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return [path, [...path, 'missing'], ...members.flatMap(([key, item]) => pathsIn(item, [...path, key]))];
}

function expectAgreement(text) {
  const document = parseWithTree(text);
  const skimmed = skimJson(text);
  expect(printCompact(skimmed.value)).toBe(printCompact(document.value));
  for (const path of pathsIn(document.value)) {
    const { offset, length } = rangeOf(document.tree, path);
    expect(skimmed.spanOf(path)).toEqual({ start: offset, end: offset + length });
  }
}

it('agrees with the full parser on values and places', () => {
  const texts = fc.tuple(fc.jsonValue(), fc.constantFrom('', '  ', '\r\n\t'));
  fc.assert(
    fc.property(texts, ([value, indent]) => expectAgreement(indent + JSON.stringify(value, null, indent))),
    { seed: 1, numRuns: 500 },
  );
});

it('keeps key order, odd numbers and awkward keys', () => {
  expectAgreement(
    '{"b": [1.0, {"z": 1, "2": 9007199254740993, "1": [ ]}], "a\\"\\\\": "\\\\", "__proto__": {"e": -1E3}}',
  );
});

it.each(['{"a": 1,}', '{"a', ']', '{"a": {"b": 1, "b": 2}}', `${'['.repeat(300)}${']'.repeat(300)}`, ''])(
  'leaves %s alone',
  (text) => {
    expect(skimJson(text)).toBeUndefined();
  },
);

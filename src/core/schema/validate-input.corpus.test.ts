import { expect, it } from 'vitest';
import { corpusFiles } from '../../testing/corpus';
import { validateInput } from './validate-input';

it('passes the JSON Schema test suite, but for the exceptions in docs/checking.md', () => {
  const counts = {};
  for (const { name, text } of corpusFiles('json-schema-suite')) {
    for (const { schema, tests } of JSON.parse(text)) {
      for (const { data, valid } of tests) {
        const { status } = validateInput(schema, data);
        const miss = status === 'could-not-check' ? 'unchecked' : 'wrong';
        const outcome = status === (valid ? 'valid' : 'invalid') ? 'passed' : `${name} ${miss}`;
        counts[outcome] = (counts[outcome] ?? 0) + 1;
      }
    }
  }
  expect(counts).toEqual({
    passed: 1231,
    'refRemote.json unchecked': 31,
    'dynamicRef.json unchecked': 30,
    'unevaluatedItems.json unchecked': 2,
    'unevaluatedProperties.json unchecked': 2,
    'vocabulary.json unchecked': 3,
  });
});

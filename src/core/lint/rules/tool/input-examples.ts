import { SOURCES } from '../../../claude/sources';
import { asArray, isObject } from '../../../document/json';
import { remove } from '../../../document/operations';
import type { InputViolation } from '../../../schema/check-input';
import type { InputRule, Remark } from '../../rule';

const withExample = (example: number | string) => ({
  name: 'book_pickup',
  input_schema: { type: 'object', properties: { parcels: { type: 'integer' } } },
  input_examples: [{ parcels: example }],
});

export const inputExamples: InputRule = {
  id: 'input-examples',
  scope: 'input',
  severity: 'error',
  title: 'An example does not fit the schema',
  reason:
    'The API checks each of input_examples against the schema and rejects the request if one fails. Whether it also checks format is unpublished, so that is a warning, as is an example that could not be checked in time.',
  alsoReads: 'input_schema',
  source: SOURCES.defineTools,
  examples: { bad: withExample('two'), good: withExample(2) },
  async check({ tool, isCustom }, checkInput) {
    if (!isCustom || !isObject(tool.input_schema)) return [];
    const remarks: Remark[] = [];
    for (const [index, example] of asArray(tool.input_examples).entries()) {
      if (!isObject(example)) continue;
      const path = ['input_examples', index];
      const result = await checkInput(tool.input_schema, example);
      if (result.status === 'could-not-check') {
        // The next example would most likely wait out the same deadline.
        return [...remarks, { path, severity: 'warning', message: `Could not check the examples. ${result.reason}` }];
      }
      const fixes = [{ label: 'Remove the example', operations: [remove(path)], keepsMeaning: false }];
      const toRemark = (violation: InputViolation): Remark => ({
        path: [...path, ...violation.path],
        message: `Example ${index + 1}: ${violation.message}`,
        severity: result.status === 'valid' ? 'warning' : 'error',
        fixes,
      });
      remarks.push(...(result.status === 'valid' ? (result.formatMisses ?? []) : result.violations).map(toRemark));
    }
    return remarks;
  },
};

import { expect, it } from 'vitest';
import { strictToolTaking } from '../lint/rules/examples';
import { functionForOpenAi } from './openai-function';

it.each([
  [{ type: 'string' }, true],
  [true, undefined],
  [{ type: 'array', items: true }, undefined],
  [{ anyOf: [{ type: 'string' }, true] }, undefined],
])('keeps strict only if every value of %j has a type', (value, strict) =>
  expect(functionForOpenAi(strictToolTaking({ value }), () => {}).strict).toBe(strict),
);

import { expect, test } from 'vitest';
import { CODE_WRITERS } from '../codegen';
import { toolTaking } from '../lint/rules/examples';
import { numbered } from '../lint/target';
import { DEFAULT_SETTINGS } from '../workspace/workspace';
import { exportErrors } from './export-errors';
import { DATA_WRITERS } from './write';

function rulesIn(format, tools, settings = DEFAULT_SETTINGS) {
  const writer = [...DATA_WRITERS, ...CODE_WRITERS].find(({ id }) => id === format);
  return exportErrors(writer, numbered(tools), settings).map(({ rule }) => rule);
}

test('a clash between two tools is no error when one leaves alone', () => {
  const twins = [toolTaking({}), toolTaking({})];
  expect(rulesIn('claude', twins)).toContain('duplicate-name');
  expect(rulesIn('claude', twins.slice(1))).toEqual([]);
});

test('an error in the settings counts only in a format that holds them', () => {
  const tools = [toolTaking({})];
  const retired = { ...DEFAULT_SETTINGS, model: 'claude-3-7-sonnet-20250219' };
  expect(rulesIn('python', tools, retired)).toEqual(['model-id']);
  expect(rulesIn('claude', tools, retired)).toEqual([]);
});

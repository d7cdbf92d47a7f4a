import { expect, it } from 'vitest';
import { corpusTools } from '../../../testing/corpus';
import { lintRequest } from '../../../testing/lint';
import { probesFor } from '../../../testing/probes';
import { parseDocument } from '../../document/parse';
import { printJson } from '../../document/print';
import { validateInput } from '../../schema/validate-input';
import { modelContext } from '../context';
import { makeStrict } from './make-strict';

const tools = corpusTools().map(({ tool }) => tool);
const strictOf = (tool, options) => makeStrict(parseDocument(printJson(tool)), modelContext(), options);
const errorsOf = (tool) =>
  lintRequest({ tools: [tool] }).filter(({ severity, tool: index }) => severity === 'error' && index === 0);

it.each([
  [{}, 0.9],
  [{ reshapeFreeForm: true, requireAll: true }, 0.99],
])('with %j, makes most tools strict and gives a reason for the rest', (options, share) => {
  const outcomes = tools.map((tool) => strictOf(tool, options));
  const made = outcomes.filter(({ obstacles }) => obstacles.length === 0).map(({ document }) => document.value);
  console.log(`${made.length} of ${tools.length} tools`);
  expect(made.filter((tool) => tool.strict !== true || errorsOf(tool).length > 0)).toEqual([]);
  expect(made.length / tools.length).toBeGreaterThanOrEqual(share);
});

it('keeps valid every input that used only declared parameters', async () => {
  const broken = [];
  let tried = 0;
  for (const tool of tools) {
    const after = strictOf(tool).document.value.input_schema;
    for (const { input, valid } of await probesFor(tool.input_schema, 30)) {
      if (!valid) continue;
      tried++;
      const { status, violations = [] } = validateInput(after, input);
      const wasUndeclared = JSON.stringify(input).includes('"stray"');
      if (status !== 'valid' && !wasUndeclared) {
        broken.push(`${tool.name} ${JSON.stringify(input)} ${violations[0]?.message}`);
      }
    }
  }
  console.log(`${tried} inputs`);
  expect(tried).toBeGreaterThan(tools.length);
  expect(broken).toEqual([]);
});

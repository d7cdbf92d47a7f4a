import { expect, test } from 'vitest';
import { connect } from '../../api/connect';
import { planOf } from '../../testing/evals';
import { lintRequest } from '../../testing/lint';
import { trialsOf } from '../evals/run';
import { runTrials } from '../evals/trial';
import { validateInput } from '../schema/validate-input';
import { exampleWorkspace } from './example';
import { requestBody } from './request';
import { definitionsOf, enabledTools } from './tools';

const workspace = exampleWorkspace();
const tools = enabledTools(workspace);

test('the example has something to fix, and nothing keeps it from being sent', () => {
  const findings = lintRequest(
    requestBody(workspace.settings, definitionsOf(tools), [{ role: 'user', content: 'Hi' }]),
  );
  expect(findings.map(({ severity, rule, fixes }) => [severity, rule, fixes.length > 0])).toEqual([
    ['warning', 'invalid-default', true],
    ['hint', 'description-short', false],
  ]);
});

test('its cases pass with no key, the whole task included', async () => {
  const checkInput = async (schema, input) => validateInput(schema, input);
  const plan = planOf(workspace.cases, { tools });
  const results = [];
  await runTrials(
    plan,
    trialsOf(plan),
    { transport: connect({ kind: 'dry-run' }, checkInput), checkInput },
    { signal: new AbortController().signal, onResult: (result) => results.push(result) },
  );
  expect(results.map(({ outcome, reason }) => reason || outcome)).toEqual(['pass', 'pass', 'pass', 'pass']);
});

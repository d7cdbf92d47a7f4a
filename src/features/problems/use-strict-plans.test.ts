import { expect, test } from 'vitest';
import { printJson } from '../../core/document/print';
import { toolTaking } from '../../core/lint/rules/examples';
import { newTool, newWorkspace } from '../../core/workspace/workspace';
import { planFor, plansThatFit } from './use-strict-plans';

const { model } = newWorkspace('Test').settings;
const plan = (fields, entry) =>
  planFor({ ...newTool(printJson({ ...toolTaking({}), ...fields })), ...entry }, model, {});

test('with the limit spent, only a tool that adds nothing to it fits', () => {
  const plans = [plan({}), plan({ strict: true }), plan({}, { enabled: false })];
  expect(plansThatFit(plans, { tools: 44, optional: 0, unions: 0 })).toEqual(plans.slice(1));
  expect(plansThatFit(plans, { tools: 19, optional: 0, unions: 0 })).toEqual(plans);
});

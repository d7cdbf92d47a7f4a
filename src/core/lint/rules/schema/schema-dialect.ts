import { SOURCES } from '../../../claude/sources';
import { asString } from '../../../document/json';
import { remove } from '../../../document/operations';
import { quote } from '../../../schema/describe';
import { safeFix } from '../../fixes';
import type { ToolRule } from '../../rule';
import { toolTaking } from '../examples';

const ACCEPTED = /^https?:\/\/json-schema\.org\/(draft\/2020-12|draft-07)\/schema#?$/;

export const schemaDialect: ToolRule = {
  id: 'schema-dialect',
  scope: 'tool',
  severity: 'warning',
  title: 'The schema names an unusual draft',
  reason:
    'The API reads every schema as draft 2020-12. A draft-07 label is known to be harmless. What it does with other labels is unpublished, and no label is needed.',
  source: SOURCES.claudeCode,
  examples: { bad: toolTaking({}, { $schema: 'http://json-schema.org/draft-04/schema#' }), good: toolTaking({}) },
  check({ tool, nodes }) {
    const label = asString(nodes[0]?.schema.$schema);
    // Strict tools hear about every label from strict-keyword.
    if (label === undefined || tool.strict === true || ACCEPTED.test(label)) return [];
    const path = ['input_schema', '$schema'];
    const message = `The API reads schemas as draft 2020-12, and may refuse the label ${quote(label)}.`;
    return [{ path, message, fixes: [safeFix('Remove the label', remove(path))] }];
  },
};

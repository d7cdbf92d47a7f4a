import { SOURCES } from '../../../claude/sources';
import { flattenUnion, mergeAllOf } from '../../combinators';
import { rewrite, suggestion } from '../../fixes';
import type { Remark, ToolRule } from '../../rule';
import { toolTaking } from '../examples';

const contact = { code: { type: 'string' }, email: { type: 'string' } };

export const rootCombinator: ToolRule = {
  id: 'root-combinator',
  scope: 'tool',
  severity: 'error',
  title: 'The schema has anyOf, oneOf or allOf at its root',
  reason:
    'The API refuses these three at the top level, even beside "type": "object". They are fine inside a parameter. List every parameter at the root and say in words which go together. Claude Code flattens them itself, so there this is a warning.',
  source: SOURCES.claudeCode,
  examples: {
    bad: toolTaking(contact, { anyOf: [{ required: ['code'] }, { required: ['email'] }] }),
    good: toolTaking(contact, { description: 'Give code or email.' }),
  },
  check({ nodes }, { host }) {
    const root = nodes[0];
    if (!root) return [];
    return ['anyOf', 'oneOf', 'allOf']
      .filter((keyword) => root.schema[keyword] !== undefined)
      .map((keyword) => {
        const flat =
          keyword === 'allOf' ? mergeAllOf(root.schema, root.schema) : flattenUnion(root.schema, keyword, root.schema);
        return {
          path: [...root.path, keyword],
          message: `The API refuses ${keyword} at the top of a schema. It is fine inside a parameter.`,
          ...(host.id === 'claude-code' && inClaudeCode(keyword, flat !== undefined)),
          fixes: flat ? [suggestion('Merge the branches', ...rewrite(root, flat))] : [],
        };
      });
  },
};

function inClaudeCode(keyword: string, canFlatten: boolean): Pick<Remark, 'message' | 'severity'> {
  if (!canFlatten) {
    return {
      message: `Claude Code skips a tool whose ${keyword} it cannot flatten into one object.`,
      severity: 'warning',
    };
  }
  return keyword === 'allOf'
    ? { message: 'Claude Code flattens allOf into one object. The API itself would refuse it.', severity: 'hint' }
    : {
        message: `Claude Code flattens ${keyword} into one object, and only describes what each branch requires.`,
        severity: 'warning',
      };
}

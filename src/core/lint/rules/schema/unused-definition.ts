import { SOURCES } from '../../../claude/sources';
import { entriesOf, valueAt } from '../../../document/json';
import { remove } from '../../../document/operations';
import { nameList } from '../../../words';
import { suggestion } from '../../fixes';
import type { ToolRule } from '../../rule';
import { HOLDERS, ownerOf, usedDefinitions } from '../../used-definitions';
import { toolTaking } from '../examples';

const $defs = { address: { type: 'string' } };

export const unusedDefinition: ToolRule = {
  id: 'unused-definition',
  scope: 'tool',
  severity: 'hint',
  title: 'Nothing refers to a definition',
  reason:
    'Generators often copy every definition of an API into each of its tools. Those that no $ref leads to change nothing, but are sent with every request and must still fit the strict subset.',
  alsoReads: 'input_schema',
  source: SOURCES.schemaRules,
  examples: {
    bad: toolTaking({ from: { type: 'string' } }, { $defs }),
    good: toolTaking({ from: { $ref: '#/$defs/address' } }, { $defs }),
  },
  check(context) {
    const holders = HOLDERS.filter((holder) => context.nodesByKeyword.has(holder));
    const used = usedDefinitions(context);
    if (!used) return [];
    return holders.flatMap((holder) => {
      const path = ['input_schema', holder];
      const names = entriesOf(valueAt(context.tool, path)).map(([name]) => name);
      const unused = names.filter((name) => !used.has(ownerOf([holder, name])));
      if (unused.length === 0) return [];
      const them = unused.length === 1 ? 'it' : 'them';
      const removals = unused.length === names.length ? [remove(path)] : unused.map((name) => remove([...path, name]));
      const message = `No parameter uses ${nameList(unused)} in ${holder}. Remove ${them} to save tokens.`;
      // A definition may be waiting for its parameter, so Fix all leaves it.
      return { path, message, fixes: [suggestion('Remove what is unused', ...removals)] };
    });
  },
};

import { SOURCES } from '../../../claude/sources';
import { closest } from '../../../closest';
import { set } from '../../../document/operations';
import { quote } from '../../../schema/describe';
import { toRef } from '../../../schema/refs';
import { suggestion } from '../../fixes';
import { isDefinition, referencesOf } from '../../references';
import type { ToolContext, ToolRule } from '../../rule';
import { toolTaking } from '../examples';

const $defs = { address: { type: 'string' } };
/** Guessing compares with every definition, which is too slow to do for thousands of references. */
const MAX_GUESSES = 20;

export const danglingRef: ToolRule = {
  id: 'dangling-ref',
  scope: 'tool',
  severity: 'warning',
  title: 'A reference points at nothing',
  reason:
    'Claude sees only the tool itself, so a $ref to a missing definition or to another document tells it nothing. A strict schema is compiled, so there it is an error. Otherwise what the API answers is unpublished.',
  alsoReads: 'input_schema',
  source: SOURCES.schemaRules,
  examples: {
    bad: toolTaking({ from: { $ref: '#/definitions/address' } }, { $defs }),
    good: toolTaking({ from: { $ref: '#/$defs/address' } }, { $defs }),
  },
  check(context) {
    const severity = context.tool.strict === true ? 'error' : 'warning';
    return referencesOf(context)
      .filter(({ kind }) => kind !== 'local')
      .map(({ node, ref, kind }, index) => {
        const path = [...node.path, '$ref'];
        const meant = index < MAX_GUESSES ? guessTarget(ref, context) : undefined;
        const message =
          kind === 'external'
            ? `${quote(ref)} is another document, which the API does not fetch. Copy it into $defs.`
            : `${quote(ref)} points at nothing in this schema.`;
        return { path, message, severity, fixes: meant ? [suggestion(`Point it at ${meant}`, set(path, meant))] : [] };
      });
  },
};

function guessTarget(ref: string, { nodes }: ToolContext): string | undefined {
  const definitions = new Map(nodes.filter(isDefinition).map((node) => [String(node.key), node.path.slice(1)]));
  const path = definitions.get(closest(ref.slice(ref.lastIndexOf('/') + 1), definitions.keys()) ?? '');
  return path && toRef(path);
}

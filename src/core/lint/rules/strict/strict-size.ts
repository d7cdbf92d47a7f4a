import { REFUSED_STRICT_BYTES } from '../../../claude/limits';
import { SOURCES } from '../../../claude/sources';
import { asString, type JsonObject } from '../../../document/json';
import { remove } from '../../../document/operations';
import { printCompact } from '../../../document/print';
import { sum } from '../../../sum';
import { suggestion } from '../../fixes';
import type { ToolRule } from '../../rule';
import { strictToolTaking } from '../examples';

/** Descriptions are no part of a grammar, so a schema that is mostly prose is not like those that were refused. */
const MOST_PROSE = 0.85;

const withLines = (count: number): JsonObject =>
  strictToolTaking(
    Object.fromEntries(Array.from({ length: count }, (_, at) => [`line_${at + 1}`, { type: 'string' }])),
  );

export const strictSize: ToolRule = {
  id: 'strict-size',
  scope: 'tool',
  severity: 'warning',
  title: 'A strict schema is as large as some that were refused',
  reason: `The size of a compiled grammar has an unpublished limit. Two reports show schemas of ${REFUSED_STRICT_BYTES / 1000} to 15 kB getting "The compiled grammar is too large". Split the tool, or check its input yourself.`,
  source: SOURCES.largeGrammarReport,
  examples: { bad: withLines(200), good: withLines(2) },
  check({ tool, nodes }) {
    if (tool.strict !== true || !nodes[0]) return [];
    const size = printCompact(nodes[0].schema).length;
    if (size < REFUSED_STRICT_BYTES) return [];
    if (sum(nodes.map(({ schema }) => asString(schema.description)?.length ?? 0)) > size * MOST_PROSE) return [];
    const message = `This strict schema has ${(size / 1000).toFixed(1)} kB. From ${REFUSED_STRICT_BYTES / 1000} kB on, some have been refused as too large a grammar.`;
    return [{ path: ['input_schema'], message, fixes: [suggestion('Switch off strict', remove(['strict']))] }];
  },
};

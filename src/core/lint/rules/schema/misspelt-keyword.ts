import { SOURCES } from '../../../claude/sources';
import { closest } from '../../../closest';
import { rename } from '../../../document/operations';
import { quote } from '../../../schema/describe';
import { KEYWORDS } from '../../../schema/keywords';
import type { SchemaNode } from '../../../schema/walk';
import { suggestion } from '../../fixes';
import type { Remark, ToolRule } from '../../rule';
import { toolTaking } from '../examples';

/** Keywords of OpenAPI, older drafts and generators that are close to a real one, and are no slip. */
const FOREIGN = new Set(['example', 'id', 'comment', 'schema', 'nullable', 'optional', 'name', 'content']);
const SHORTHANDS: ReadonlyMap<string, string> = new Map([
  ['desc', 'description'],
  ['min', 'minimum'],
  ['max', 'maximum'],
  ['regex', 'pattern'],
  ['choices', 'enum'],
  ['property', 'properties'],
  ['defaultValue', 'default'],
]);

export const misspeltKeyword: ToolRule = {
  id: 'misspelt-keyword',
  scope: 'tool',
  severity: 'warning',
  title: 'A keyword looks misspelt',
  reason: 'JSON Schema ignores keywords that it does not know, so a misspelt one is accepted and enforces nothing.',
  source: SOURCES.jsonSchema,
  examples: {
    bad: toolTaking({ note: { type: 'string', max_length: 80 } }, { requried: ['note'] }),
    good: toolTaking({ note: { type: 'string', maxLength: 80 } }, { required: ['note'] }),
  },
  check({ nodesByKeyword }) {
    const remarks: Remark[] = [];
    nodesByKeyword.forEach((nodes, key) => {
      const meant = KEYWORDS.has(key) ? undefined : keywordMeantBy(key);
      if (meant) for (const node of nodes) remarks.push(remarkOn(node, key, meant));
    });
    return remarks;
  },
};

function remarkOn(node: SchemaNode, key: string, meant: string): Remark {
  const path = [...node.path, key];
  const fixes = Object.hasOwn(node.schema, meant) ? [] : [suggestion(`Rename to ${meant}`, rename(path, meant))];
  return { path, message: `${quote(key)} is not a keyword, so it does nothing. Did you mean ${meant}?`, fixes };
}

function keywordMeantBy(key: string): string | undefined {
  if (FOREIGN.has(key) || key.startsWith('x-')) return undefined;
  return SHORTHANDS.get(key) ?? closest(key, KEYWORDS);
}

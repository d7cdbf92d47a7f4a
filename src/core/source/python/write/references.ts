import type { ExprNode } from 'py-ast';
import type { Path } from '../../../document/json';
import { rewordedCode } from '../../sharing';
import type { Reference } from '../../traced';
import { stringIn } from '../literal';
import type { Site } from '../script';
import { stringFor } from './code';

/** Expressions that need no brackets before a plus. */
const TIGHT = /^(?:Name|Attribute|Subscript|Call|JoinedStr)$/;

/** Where a dict or a call names a text, or a JSON Schema with a description, that is written elsewhere. */
export function referencesIn({ script, node }: Site<ExprNode>, [key, ...rest]: Path): Reference[] {
  const given = memberOf(node, String(key));
  if (!given || !TIGHT.test(given.nodeType) || (rest.length > 0 && rest.join() !== 'description')) return [];
  const quote = (words: string): string => stringFor(script, words);
  const reword: Reference['reword'] = (before, after) => {
    const code = script.sourceOf(given);
    const content =
      rest.length > 0
        ? `{**${code}, ${quote('description')}: ${quote(after)}}`
        : rewordedCode(code, before, after, quote);
    return [script.edit(script.startOf(given), script.endOf(given), content)];
  };
  return [{ span: script.spanOf(given), reword }];
}

function memberOf(node: ExprNode, key: string): ExprNode | undefined {
  if (node.nodeType === 'Call') return node.keywords.find(({ arg }) => arg === key)?.value;
  return node.nodeType === 'Dict' ? node.values[node.keys.findLastIndex((each) => stringIn(each) === key)] : undefined;
}

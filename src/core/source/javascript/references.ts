import type { Node } from '@babel/types';
import type { Path } from '../../document/json';
import { JAVASCRIPT } from '../../document/notation';
import { rewordedCode } from '../sharing';
import type { Reference } from '../traced';
import { codeOf, type Source, spanOf } from './scope';
import { bare, nameOf } from './syntax';
import type { Dict, Schema } from './values';
import { quoteNear } from './zod/write';

type TextOf = (file: string) => string;
/** Code for a value with another description, from the code that gives the value. */
type Describe = (code: string, words: string) => string;

/** Expressions that need no brackets before a dot or a plus. */
const TIGHT = /^(Identifier|MemberExpression|CallExpression|TemplateLiteral)$/;

const describeJson: Describe = (code, words) => `{ ...${code}, description: ${words} }`;
const describeZod: Describe = (code, words) => `${code}.describe(${words})`;

/** Where an object literal names a text, or a JSON Schema with a description, that is written elsewhere. */
export function referencesInLiteral(dict: Dict, [key, ...rest]: Path, textOf: TextOf): Reference[] {
  if (rest.length > 0 && rest.join() !== 'description') return [];
  return referencesAt(dict, String(key), textOf, rest.length > 0 ? describeJson : undefined);
}

/** Where a Zod object takes the schema of one of its fields from elsewhere, nearest first. */
export function referencesInZod(schema: Schema | undefined, key: string, textOf: TextOf): Reference[] {
  if (!schema) return [];
  const { method, receiver, span } = schema;
  const [shape] = schema.args;
  const inherited = (): Reference[] => referencesInZod(receiver, key, textOf);
  if (method === 'merge' && shape?.kind === 'schema') return [...referencesInZod(shape, key, textOf), ...inherited()];
  if (shape?.kind !== 'dict' || !/^(object|strictObject|looseObject|extend)$/.test(method)) return inherited();
  const field = shape.members.get(key);
  if (!shape.node && field?.kind === 'schema' && field.method === 'shape') {
    return referencesInZod(field.receiver, key, textOf);
  }
  if (field) return referencesAt(shape, key, textOf, describeZod);

  // `Base.extend({ … })` can say again what it inherits.
  const text = textOf(span.file);
  const base = /^([\w$.]+)\.extend\($/.exec(text.slice(span.start, shape.span.start))?.[1];
  const first = shape.node?.type === 'ObjectExpression' ? shape.node.properties[0] : undefined;
  if (!base || !first || shape.span.file !== span.file) return inherited();
  const source = { module: { file: span.file, text } };
  const reword: Reference['reword'] = (_, after) => {
    const member = memberCode(key, describeZod(accessCode(`${base}.shape`, key), quoted(after, first, source)));
    const at = spanOf(first, source);
    return [{ ...at, end: at.start, content: `${member},${gapBefore(first, source)}` }];
  };
  return [...inherited(), { span: shape.span, reword }];
}

function referencesAt({ node, span, spreads }: Dict, key: string, textOf: TextOf, describe?: Describe): Reference[] {
  if (node?.type !== 'ObjectExpression') return [];
  const source = { module: { file: span.file, text: textOf(span.file) } };
  const holder = node.properties.findLast((each) =>
    each.type === 'SpreadElement' ? each.start === spreads?.get(key) : !each.computed && nameOf(each.key) === key,
  );
  if (!holder || holder.type === 'ObjectMethod') return [];
  const given = holder.type === 'SpreadElement' ? holder.argument : holder.value;
  if (!TIGHT.test(given.type)) return [];

  const reword: Reference['reword'] = (before, after) => {
    const quote = (words: string): string => quoted(words, holder, source);
    const anew = (code: string): string =>
      describe ? describe(code, quote(after)) : rewordedCode(code, before, after, quote);
    if (holder.type === 'SpreadElement') {
      const at = spanOf(holder, source);
      const member = memberCode(key, anew(accessCode(codeOf(given, source), key)));
      const isNamed = /^[\w$.]+$/.test(codeOf(given, source));
      return isNamed ? [{ ...at, start: at.end, content: `,${gapBefore(holder, source)}${member}` }] : undefined;
    }
    const words = describe === describeZod ? describingArgument(given) : undefined;
    if (words) {
      const content = TIGHT.test(words.type) ? rewordedCode(codeOf(words, source), before, after, quote) : quote(after);
      return [{ ...spanOf(words, source), content }];
    }
    const code = anew(codeOf(given, source));
    return [{ ...spanOf(given, source), content: holder.shorthand ? memberCode(key, code) : code }];
  };
  return [{ span: spanOf(holder, source), reword }];
}

/** What the last `.describe()` in a chain of calls is given. */
function describingArgument(node: Node): Node | undefined {
  const callee = node.type === 'CallExpression' ? bare(node.callee) : undefined;
  if (node.type !== 'CallExpression' || callee?.type !== 'MemberExpression') return undefined;
  return nameOf(callee.property) === 'describe' ? node.arguments[0] : describingArgument(callee.object);
}

function quoted(words: string, { start }: Node, { module }: Source): string {
  return JAVASCRIPT.scalar(words, quoteNear(module.text, start ?? 0));
}

function gapBefore({ start }: Node, { module }: Source): string {
  return /\r?\n[ \t]*$/.exec(module.text.slice(Math.max(0, (start ?? 0) - 200), start ?? 0))?.[0] ?? ' ';
}

function memberCode(key: string, value: string): string {
  return `${JAVASCRIPT.key(key, '')}: ${value}`;
}

function accessCode(owner: string, key: string): string {
  return JAVASCRIPT.key(key, '') === key ? `${owner}.${key}` : `${owner}[${JSON.stringify(key)}]`;
}

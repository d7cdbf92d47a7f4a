import type { Node, TemplateElement } from '@babel/types';
import type { WrittenText } from '../language';
import type { Span } from '../project';
import { respell, type Token } from '../respell';
import { literalText } from '../text';
import type { Literal, Text } from '../traced';
import type { Module } from './scope';
import { childrenOf, nameOf, operandsOf } from './syntax';

type Source = Pick<Module, 'file' | 'text'>;

const TOKEN = /\\(?:u\{\w+\}|u\w{4}|x\w{2}|[0-3][0-7]{0,2}|[4-7][0-7]?|\r\n|.)|\r\n|./gsu;
const ESCAPES = new Map(Object.entries({ n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', v: '\v' }));
const INVISIBLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/u;

/** A string that stands between two quotes and nothing else. */
function plainValue(node: Node): string | undefined {
  if (node.type === 'StringLiteral') return node.value;
  return node.type === 'TemplateLiteral' && node.quasis.length === 1
    ? (node.quasis[0]?.value.cooked ?? undefined)
    : undefined;
}

/** The operands of a sum, with neighbouring strings in the same quotes taken together as one text. */
export function partsOf(node: Node, source: Source): (Text | Node)[] {
  const runs: Node[][] = [];
  const quoteOf = (each: Node | undefined) => each && plainValue(each) !== undefined && source.text[each.start ?? 0];
  for (const operand of operandsOf(node)) {
    const run = runs.at(-1);
    if (run && quoteOf(operand) && quoteOf(operand) === quoteOf(run[0])) run.push(operand);
    else runs.push([operand]);
  }
  return runs.flatMap((run): (Text | Node)[] => (quoteOf(run[0]) ? [joinedText(run, source)] : run));
}

export function joinedText(nodes: readonly Node[], source: Source): Text {
  const span = { file: source.file, start: nodes[0]?.start ?? 0, end: nodes.at(-1)?.end ?? 0 };
  const value = nodes.map(plainValue).join('');
  return literalText(
    new Quoted(span, value, source.text, source.text.charAt(span.start), nodes.length > 1 ? nodes : undefined),
  );
}

export function quasiText({ start, end, value }: TemplateElement, { file, text }: Source): Text {
  const span = { file, start: (start ?? 0) - 1, end: (end ?? 0) + 1 };
  return literalText(new Quoted(span, value.cooked ?? value.raw, text, '`'));
}

/** A class, because a file may have a million strings, and a closure for each would be most of their weight. */
class Quoted implements Literal {
  constructor(
    readonly span: Span,
    readonly value: string,
    private readonly text: string,
    private readonly quote: string,
    private readonly joined?: readonly Node[],
  ) {}

  rewrite(next: string): ReturnType<Literal['rewrite']> {
    const { span, text, quote, joined = [span] } = this;
    const bodies = joined.map(({ start, end }) => [(start ?? 0) + 1, (end ?? 0) - 1] as const);
    const tokens = bodies.flatMap(([from, to], index): Token[] => [
      ...(index > 0 ? [{ source: text.slice(bodies[index - 1]?.[1], from), value: '' }] : []),
      ...(text.slice(from, to).match(TOKEN) ?? []).map((source) => ({ source, value: valueOf(source) })),
    ]);
    // A template breaks its lines as it did before, and one that had none breaks them for real.
    const keepsLines = quote === '`' && bodies.length === 1 && !tokens.some(({ source }) => source === '\\n');
    const lineBreak = keepsLines ? (/\r?\n/.exec(text)?.[0] ?? '\n') : '\\n';
    function escape(character: string, before: string, after: string): string {
      if (character === '\n') return lineBreak;
      const opensHole = quote === '`' && character === '$' && after === '{';
      if (character === quote || character === '\\' || opensHole) return `\\${character}`;
      // After \0, a digit would make an octal escape.
      if (!INVISIBLE.test(character) && !(before === '\0' && /\d/.test(character))) return character;
      if (character === '\t') return '\\t';
      return character === '\r' ? '\\r' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    }
    return respell({ text, start: span.start + 1, tokens, escape }, next);
  }
}

function valueOf(token: string): string {
  if (!token.startsWith('\\')) return token.startsWith('\r') ? '\n' : token;
  const body = token.slice(1);
  if (/^[\r\n\u2028\u2029]/.test(body)) return '';
  if (/^[ux]./.test(body)) return String.fromCodePoint(Number.parseInt(body.replaceAll(/[ux{}]/g, ''), 16));
  return /^[0-7]/.test(body) ? String.fromCharCode(Number.parseInt(body, 8)) : (ESCAPES.get(body) ?? body);
}

/** Every string among these statements, with the names that it stands under. */
export function stringsIn(statements: readonly Node[], source: Source): WrittenText[] {
  const found: WrittenText[] = [];
  const queue = statements.map((node) => ({ node, context: [] as readonly string[] }));
  for (const { node, context } of queue) {
    const parts = node.type === 'TemplateElement' ? [quasiText(node, source)] : partsOf(node, source);
    const labels = labelsOf(node);
    const inner = labels.length > 0 ? [...labels, ...context.slice(0, 16)] : context;
    for (const part of parts[0] === node ? childrenOf(node) : parts) {
      if ('pieces' in part) found.push({ text: part, context });
      else queue.push({ node: part, context: inner });
    }
  }
  return found;
}

function labelsOf(node: Node): string[] {
  const labels: (Node | null | undefined)[] = [];
  if ('key' in node) labels.push(node.key);
  if ('id' in node) labels.push(node.id);
  if ('arguments' in node && node.arguments[0]?.type === 'StringLiteral') labels.push(node.arguments[0]);
  for (const each of node.type === 'ObjectExpression' ? node.properties : []) {
    if (each.type === 'ObjectProperty' && nameOf(each.key) === 'name') labels.push(each.value);
  }
  return labels.flatMap((label) => nameOf(label) ?? []);
}

import type { Constant, ExprNode } from 'py-ast';
import { type Splice, spliced } from '../../document/splice';
import { respell, type Token } from '../respell';
import type { Literal, Piece, Text } from '../traced';
import type { Script } from './script';

export type StringNode = Constant | Extract<ExprNode, { nodeType: 'JoinedStr' }>;

interface Quoting {
  readonly opener: string;
  readonly quote: string;
  readonly isRaw: boolean;
  readonly isFormat: boolean;
}

/** Characters between quotes, or between the holes of an f-string. */
interface Stretch {
  readonly start: number;
  readonly end: number;
}

const ESCAPES: Readonly<Record<string, string>> = {
  n: '\n',
  r: '\r',
  t: '\t',
  a: '\x07',
  b: '\b',
  f: '\f',
  v: '\v',
  '\\': '\\',
  '"': '"',
  "'": "'",
};
const ESCAPE = String.raw`\\(?:\r?\n|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-7]{1,3}|[nrtabfv\\"'])`;

/** Reads a string, with those joined to it. `fill` gives the text of an f-string's holes, by their number. */
export function readString(script: Script, node: StringNode, fill: (hole: number) => readonly Piece[]): Text {
  const { text } = script;
  const [span, end] = [script.spanOf(node), script.endOf(node)];
  const pieces: Piece[] = [];
  const opening = /(?:\s|\\\r?\n|#.*)*(([a-zA-Z]{0,2})("""|'''|"|'))/y;
  let run: Stretch[] = [];
  let quoting: Quoting | undefined;
  let holes = 0;

  function endRun(): void {
    const literal = quoting && run.length > 0 && literalOf(script, run, quoting);
    if (literal) pieces.push({ value: literal.value, from: { literal, index: 0 } });
    run = [];
  }

  for (let at = script.startOf(node); at < end; ) {
    opening.lastIndex = at;
    const [, opener, prefix = '', quote] = opening.exec(text) ?? [];
    if (!opener || !quote) return { kind: 'text', span, pieces: [{ value: '', doubt: { span, reason: UNREADABLE } }] };
    if (opener !== quoting?.opener) endRun();
    quoting = { opener, quote, isRaw: /r/i.test(prefix), isFormat: /f/i.test(prefix) };
    at = opening.lastIndex;
    if (!quoting.isRaw) at += /^\\\r?\n/.exec(text.slice(at, at + 3))?.[0].length ?? 0;
    let start = at;
    while (at < end && !text.startsWith(quote, at)) {
      if (text[at] === '\\') {
        if (!quoting.isRaw && text.startsWith('N{', at + 1)) {
          pieces.push({ value: '', doubt: { span, reason: 'A character is given by its Unicode name.' } });
          at = Math.max(at, text.indexOf('}', at)) + 1;
        } else at += text[at + 1] === '{' ? 1 : 2;
      } else if (!quoting.isFormat || text[at] !== '{') at++;
      else if (text[at + 1] === '{') at += 2;
      else {
        run.push({ start, end: at });
        endRun();
        for (const piece of fill(holes++)) pieces.push(piece);
        at = holeEnd(text, at);
        start = at;
      }
    }
    run.push({ start, end: at });
    at += quote.length;
  }
  endRun();
  return { kind: 'text', span, pieces };
}

const UNREADABLE = 'This string could not be read.';

function holeEnd(text: string, start: number): number {
  const marks = /[{}]|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
  marks.lastIndex = start;
  let depth = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    if (mark[0] === '{') depth++;
    else if (mark[0] === '}' && --depth === 0) return marks.lastIndex;
  }
  return text.length;
}

function literalOf(script: Script, run: readonly Stretch[], quoting: Quoting): Literal {
  const { text } = script;
  const [start, end] = [run[0]?.start ?? 0, run.at(-1)?.end ?? 0];
  const [before, after] = [start - quoting.opener.length, end + quoting.quote.length];
  const isWhole = text.startsWith(quoting.opener, before) && text.startsWith(quoting.quote, end);

  function splicesFor(value: string): Splice[] | undefined {
    const tokens = run.flatMap((stretch, index) => [
      ...(index > 0 ? [{ source: text.slice(run[index - 1]?.end, stretch.start), value: '' }] : []),
      ...tokensOf(text.slice(stretch.start, stretch.end), quoting),
    ]);
    if (!quoting.isRaw || suitsRaw(value, quoting)) {
      const splices = respell({ text, start, tokens, escape: escaper(quoting, script.lineEnd) }, value);
      // An escape that Python does not know, such as \d, may become one that it knows beside new text.
      const written = spliced(text.slice(0, end), splices).slice(start);
      const hasLoneBackslash = !quoting.isRaw && tokens.some(({ source }) => source === '\\');
      if (!hasLoneBackslash || (run.length === 1 && decode(written, quoting) === value)) return splices;
      return [{ start, end, content: spell(value, quoting, script.lineEnd) }];
    }
    if (!isWhole) return undefined;
    return [{ start: before, end: after, content: stringCode(value, quoting.quote, script.lineEnd) }];
  }

  return {
    span: isWhole ? script.span(before, after) : script.span(start, end),
    value: run.map((stretch) => decode(text.slice(stretch.start, stretch.end), quoting)).join(''),
    rewrite: (value) =>
      splicesFor(value)?.map((splice) => {
        const { file: _, ...placed } = script.edit(splice.start, splice.end, splice.content);
        return placed;
      }),
  };
}

function tokensOf(source: string, { isRaw, isFormat }: Quoting): Token[] {
  const pattern = [!isRaw && ESCAPE, isFormat && String.raw`\{\{|\}\}`, String.raw`\r\n|[^]`].filter(Boolean).join('|');
  return (source.match(new RegExp(pattern, 'gu')) ?? []).map((token) => ({ source: token, value: meaningOf(token) }));
}

function decode(source: string, quoting: Quoting): string {
  if (!/[\\\r]|\{\{|\}\}/.test(source)) return source;
  return tokensOf(source, quoting)
    .map(({ value }) => value)
    .join('');
}

function meaningOf(token: string): string {
  if (token === '\r\n' || token === '{{' || token === '}}') return token.slice(1);
  if (token.length === 1 || token[0] !== '\\') return token;
  if (token.endsWith('\n')) return '';
  const point = /^\\\d/.test(token) ? Number.parseInt(token.slice(1), 8) : Number.parseInt(token.slice(2), 16);
  return ESCAPES[token.slice(1)] ?? String.fromCodePoint(Math.min(point, 0x10ffff));
}

const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029]/u;

function suitsRaw(value: string, { quote }: Quoting): boolean {
  const isLong = quote.length === 3;
  if (UNPRINTABLE.test(value.replace(isLong ? /[\t\n]/g : /\t/g, ''))) return false;
  return !value.includes(quote) && !value.endsWith(quote.charAt(0)) && !value.endsWith('\\');
}

function escaper({ quote, isRaw, isFormat }: Quoting, lineEnd: string) {
  const isLong = quote.length === 3;
  return (character: string, _before: string, after: string): string => {
    if (isFormat && (character === '{' || character === '}')) return character + character;
    if (character === '\n' && isLong) return lineEnd;
    if (isRaw) return character;
    if (character === quote[0]) return isLong && after !== '' && after !== character ? character : `\\${character}`;
    if (character !== '\\' && !UNPRINTABLE.test(character)) return character;
    const short = Object.keys(ESCAPES).find((key) => ESCAPES[key] === character);
    return `\\${short ?? `u${character.charCodeAt(0).toString(16).padStart(4, '0')}`}`;
  };
}

function spell(value: string, quoting: Quoting, lineEnd: string): string {
  const sourceOf = escaper(quoting, lineEnd);
  const characters = Array.from(value);
  return characters.map((character, index) => sourceOf(character, '', characters[index + 1] ?? '')).join('');
}

/** A new string literal. */
export function stringCode(value: string, quote = '"', lineEnd = '\n'): string {
  return quote + spell(value, { opener: quote, quote, isRaw: false, isFormat: false }, lineEnd) + quote;
}

export function isString(node: ExprNode | undefined): node is Constant {
  // The parser gives `...` as a string too, but with no quotes.
  return (
    node?.nodeType === 'Constant' && typeof node.value === 'string' && (node.value !== '...' || !!node.quote_style)
  );
}

/** The value of a plain string, without its place. */
export function stringIn(node: ExprNode | null | undefined): string | undefined {
  return node && isString(node) ? String(node.value) : undefined;
}

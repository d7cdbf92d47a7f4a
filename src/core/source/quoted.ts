import type { WrittenText } from './language';
import { respell, type Token } from './respell';
import { literalText } from './text';

/** Languages that have no reader here, and whose double-quoted strings take JSON's escapes. */
const QUOTING = /\.(go|rs|java|kt|scala|cs|swift|dart|rb|php|exs?|c|cc|cpp|h|json|toml|ya?ml)$/;
/** What starts an interpolation in each, and so needs a backslash. */
const INTERPOLATION: readonly (readonly [RegExp, RegExp])[] = [
  [/\.(kt|dart|php)$/, /^\$/],
  [/\.(rb|exs?)$/, /^#[{$@]/],
];
const LEXEME = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|'(?:\\.|[^\\'\n])'|`[^`]*`|"""[\s\S]*?"""|"(?:\\.|[^\\"\n])*"|\w+/g;
const ESCAPES = new Map(Object.entries({ n: '\n', r: '\r', t: '\t', '"': '"', '\\': '\\', $: '$', '#': '#' }));
const WORDS_OF_CONTEXT = 8;

export function hasQuotedStrings(path: string): boolean {
  return QUOTING.test(path);
}

/** The plain strings of a file that is not parsed. Raw, interpolated and multi-line ones are left, except for Go's. */
export function quotedStrings(file: string, text: string): WrittenText[] {
  const special = INTERPOLATION.find(([extension]) => extension.test(file))?.[1];
  const found: WrittenText[] = [];
  let context: string[] = [];

  function escape(character: string, _before: string, after: string): string {
    return special?.test(character + after) ? `\\${character}` : JSON.stringify(character).slice(1, -1);
  }

  for (const { 0: lexeme, index } of text.matchAll(LEXEME)) {
    const isRaw = lexeme.startsWith('`') && file.endsWith('.go');
    const isPlain = /^"(?!"")/.test(lexeme) && !/[\w@$#]/.test(text[index - 1] ?? '');
    const tokens = isRaw || isPlain ? tokensOf(lexeme.slice(1, -1), isRaw) : undefined;
    const value = tokens?.map((token) => token.value).join('') ?? lexeme;
    if (tokens) {
      const spelling = { text, start: index + 1, tokens, escape: isRaw ? (character: string) => character : escape };
      const span = { file, start: index, end: index + lexeme.length };
      const rewrite = (next: string) => (isRaw && /[`\r]/.test(next) ? undefined : respell(spelling, next));
      found.push({ text: literalText({ span, value, rewrite }), context });
    }
    if (/^[\w.-]+$/.test(value)) context = [value, ...context.slice(0, WORDS_OF_CONTEXT)];
  }
  return found;
}

function tokensOf(body: string, isRaw: boolean): Token[] | undefined {
  if (isRaw) return (body.match(/\r\n|./gsu) ?? []).map((source) => ({ source, value: source.replace('\r\n', '\n') }));
  const tokens = (body.match(/\\?./gsu) ?? []).map((source) => ({
    source,
    value: source.startsWith('\\') ? (ESCAPES.get(source.slice(1)) ?? '') : source,
  }));
  return tokens.every(({ value }) => value !== '') ? tokens : undefined;
}

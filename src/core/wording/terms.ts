import { FUNCTION_WORDS } from './vocabulary';

const WORD = /[a-z\d\u00df-\u024f]+/g;

/** The words of lower-case text. */
export function wordsIn(plain: string): string[] {
  return plain.match(WORD) ?? [];
}

/** Reads no further than the first word that passes, which is usually one of the first. */
export function someWord(plain: string, passes: (word: string) => boolean): boolean {
  WORD.lastIndex = 0;
  for (let match = WORD.exec(plain); match; match = WORD.exec(plain)) if (passes(match[0])) return true;
  return false;
}

/** The words of an identifier in any style: `getHTTPStatus` and `get_http-status` give the same three. */
export function nameWords(name: string): string[] {
  const words = name.match(/[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+\d*|[A-Z]\d*|\d+/g) ?? [];
  return words.map((word) => word.toLowerCase());
}

/** Enough of a stem for "queries" to meet "query", and "creates" to meet "create". */
export function stem(word: string): string {
  if (word.length <= 3) return word;
  if (word.endsWith('ies')) return `${word.slice(0, -3)}y`;
  if (word.endsWith('es')) return stem(word.slice(0, -2));
  return word.endsWith('e') || (word.endsWith('s') && !word.endsWith('ss')) ? word.slice(0, -1) : word;
}

export function contentWords(plain: string): string[] {
  return wordsIn(plain).filter((word) => !FUNCTION_WORDS.has(word));
}

/** Whether `word` stands in `text` on its own, rather than inside a longer word or identifier. */
export function mentions(text: string, word: string): boolean {
  if (word === '') return false;
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
  }
  return false;
}

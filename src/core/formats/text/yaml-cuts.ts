import type { Member } from './items';
import type { Unreadable } from './source';

/** A comment has a space after its mark, or stands apart. Text such as `order #8841` has neither. */
const GLUED_COMMENT = / ?(#(?![\s#]|TODO|FIXME|NOTE|XXX|noqa|yamllint)[^\r\n]+|# \d[^\r\n]*\?(?![^\r\n]))/y;
const PROSE_KEY = /^(description|prompt|system|title|summary|content|text|query)$/;

/** Unquoted text that seems to go on after a `#`, which YAML takes for the start of a comment. */
export function cutAtComment(
  text: string,
  { key = '', written: { value, start, end } }: Member,
): Unreadable | undefined {
  if (typeof value !== 'string' && start < end) return undefined;
  GLUED_COMMENT.lastIndex = end;
  const [, rest] = GLUED_COMMENT.exec(text) ?? [];
  if (rest === undefined) return undefined;
  // After a keyword such as `string`, it is a comment however it is spaced.
  const isText = start === end || /\s/.test(text.slice(start, end)) || PROSE_KEY.test(key) || /^#\d/.test(rest);
  if (!isText) return undefined;
  const reason = `YAML takes “${excerpt(rest)}” for a comment, and cuts the text there. Put the text in quotes, or a space after the # if it is a comment.`;
  return { start, end: GLUED_COMMENT.lastIndex, path: [], reason, isSuspicion: true };
}

/** Inside braces a comma ends unquoted text, and the rest becomes a key: one with no value, or with spaces in it. */
export function cutAtComma(text: string, previous: Member, next: Member, hasNoValue: boolean): Unreadable | undefined {
  const { key = '', written } = previous;
  if (!hasNoValue && !(PROSE_KEY.test(key) && next.key?.includes(' '))) return undefined;
  const { end } = next.written;
  const reason = `YAML cuts this at the comma, and takes “${excerpt(text.slice(next.start, end))}” for another key. Put the text in quotes.`;
  return { start: written.start, end, path: [key], reason, isSuspicion: true };
}

const excerpt = (text: string): string => (text.length > 40 ? `${text.slice(0, 40)}…` : text);

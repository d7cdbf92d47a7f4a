import { isArray, isNumeric, type Json } from '../document/json';
import { printCompact } from '../document/print';
import { writtenEntries, writtenNumber } from '../document/spelling';

/** Code is laid out from the inside, before its column is known, so this leaves room for keys and indentation. */
const ONE_LINE_WIDTH = 72;
const TEXT_WIDTH = 84;
/** Characters that could end a line, drive a terminal or make code look like other code. */
export const INVISIBLE = /(?!\n)[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

/** How a language writes JSON values. */
export interface Syntax {
  readonly indent: string;
  /** What stands inside the braces of an object on one line. */
  readonly padding: string;
  readonly constant: (value: boolean | null) => string;
  readonly quote: (text: string) => string;
  readonly key: (name: string) => string;
  /** Makes one string of several quoted parts. */
  readonly concatenate: (parts: readonly string[]) => string;
}

/** Text in JSON's escapes, which JavaScript shares, with nothing invisible left in it. */
export function escapeInvisible(json: string): string {
  const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return json.replace(INVISIBLE, (character) => character.split('').map(escapeUnit).join(''));
}

export function indented(code: string, indent: string): string {
  return indent + code.replace(/\n(?!\n)/g, `\n${indent}`);
}

/** Items between brackets: on one line if they are short, else one to a line. */
export function bracketed(syntax: Syntax, open: string, items: readonly string[], close: string): string {
  const line = items.join(', ');
  if (items.length === 0) return open + close;
  if (line.length > ONE_LINE_WIDTH || line.includes('\n')) return stacked(syntax, open, items, close);
  const padding = open.endsWith('{') ? syntax.padding : '';
  return open + padding + line + padding + close;
}

export function stacked(syntax: Syntax, open: string, items: readonly string[], close: string): string {
  return `${open}\n${indented(`${items.join(',\n')},`, syntax.indent)}\n${close}`;
}

/** A member of an object. Text that runs over several lines starts on a line of its own. */
export function entry(syntax: Syntax, key: string, code: string): string {
  const isLongText = code.startsWith('"') && code.includes('\n');
  return `${syntax.key(key)}:${isLongText ? `\n${indented(code, syntax.indent)}` : ` ${code}`}`;
}

/** A JSON value as an expression. Long text is split over lines, and numbers keep their spelling. */
export function literal(syntax: Syntax, value: Json): string {
  if (typeof value === 'string') {
    const lines = wrap(value);
    return lines.length > 1 ? syntax.concatenate(lines.map(syntax.quote)) : syntax.quote(value);
  }
  if (isNumeric(value)) return printCompact(value);
  if (typeof value === 'boolean' || value === null) return syntax.constant(value);

  const member = (key: string | number, item: Json): string => writtenNumber(value, key, item) ?? literal(syntax, item);
  if (isArray(value)) {
    const items = value.map((item, index) => member(index, item));
    return bracketed(syntax, '[', items, ']');
  }
  const entries = writtenEntries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => entry(syntax, key, member(key, item)));
  return bracketed(syntax, '{', entries, '}');
}

/** A scalar where only a single token will do, as in a type. */
export function token(syntax: Syntax, value: Json): string {
  return typeof value === 'string' ? syntax.quote(value) : literal(syntax, value);
}

/** Text in pieces that end at spaces and line breaks, and add up to it exactly. */
export function wrap(text: string): string[] {
  if (text.length <= TEXT_WIDTH) return [text];
  const lines: string[] = [];
  let line = '';
  for (const word of text.split(/(?<=\n)(?!\n)|(?<= )(?![ \n])/)) {
    if (line.endsWith('\n') || (line.trim() && line.length + word.length > TEXT_WIDTH)) {
      lines.push(line);
      line = '';
    }
    line += word;
  }
  return [...lines, line];
}

type Part = string | false | undefined;

/** The parts that are present, one to a line. */
export function lines(...parts: readonly Part[]): string {
  return parts.filter((part) => typeof part === 'string').join('\n');
}

/** The parts that are present, as a file. */
export function sourceFile(parts: readonly Part[], gap: string): string {
  return `${parts.filter(Boolean).join(gap)}\n`;
}

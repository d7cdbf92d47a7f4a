import { TextFault } from './source';

/** What commonly stands where a parser gives up, as a pattern for the text from there, and one for the text before. */
const CAUSES: readonly (readonly [cause: string, from: RegExp, before?: RegExp])[] = [
  ['A word processor has curled these quotes. Use straight quotes.', /^[“”‘’]/],
  ['There is an invisible character here. Delete it.', /^(?![\t\r\n])[\p{Cc}\p{Cf}]/u],
  ['JSON has no comments that start with #. Remove them.', /^#/],
  ['Something was left out here, where the dots stand.', /^\s*(\.\.\.|…)\s*[,\]}]/],
  ['Something was left out here, where the dots stand.', /^[,\]}]/, /\.\.\.\s*$/],
  ['A key is followed by a colon, not by =>.', /^=>/, /["']\s*$/],
];
const NEARBY = 400;

/** A syntax error in the words of its cause, where that is a common one. A parser only knows what it expected. */
export function withCause(fault: TextFault, text: string): TextFault {
  const { offset } = fault;
  const [ahead, behind] = [text.slice(offset, offset + NEARBY), text.slice(Math.max(0, offset - NEARBY), offset)];
  const [cause] = CAUSES.find(([, from, before]) => from.test(ahead) && (before?.test(behind) ?? true)) ?? [];
  return cause ? new TextFault(cause, offset) : fault;
}

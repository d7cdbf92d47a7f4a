import { type JsonObject, valueAt } from '../document/json';
import { wordingOf } from './description';

/** The word as a label, or said of the tool itself. "Checks if a package is deprecated" is neither. */
const DEPRECATED =
  /^\W*deprecated\b(?! (?:param|arg|field|option)|(?: \w+){1,2} (?:are|is|will)\b)|\.\. deprecated::|^this (?:tool|function|endpoint|method) (?:is|has been) (?:now )?deprecated\b/;

export function isDeprecated(tool: JsonObject): boolean {
  if (valueAt(tool, ['input_schema', 'deprecated']) === true) return true;
  const { lower, sentences } = wordingOf(tool);
  return (
    lower.includes('deprecated') &&
    sentences.some(({ text, section }) => section !== 'parameters' && DEPRECATED.test(text.toLowerCase()))
  );
}

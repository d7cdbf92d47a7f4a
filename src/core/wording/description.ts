import { asString, type JsonObject } from '../document/json';
import { memoize } from '../memoize';
import { isEnglish } from './language';
import { type Sentence, sentencesOf } from './sentences';
import { nameWords, someWord, stem } from './terms';
import { actionOf } from './verbs';
import { EMPTY_WORDS, FUNCTION_WORDS, wordSet } from './vocabulary';

/** A tool's name and description, taken apart once for the checklist and for every hint. */
export interface Wording {
  readonly nameWords: readonly string[];
  readonly text: string;
  readonly lower: string;
  readonly sentences: readonly Sentence[];
  readonly isEnglish: boolean;
}

/** Ten times the longest description we have met. The rest of a longer one is not judged. */
const LONGEST_READ = 100_000;

export const wordingOf: (tool: JsonObject) => Wording = memoize((tool: JsonObject) => {
  const text = (asString(tool.description) ?? '').slice(0, LONGEST_READ);
  return {
    nameWords: nameWords(asString(tool.name) ?? ''),
    text,
    lower: text.toLowerCase(),
    sentences: sentencesOf(text),
    isEnglish: isEnglish(text),
  };
});

/** Whether lower-case text says anything that would not be as true of any other tool. */
export function hasSubstance(plain: string): boolean {
  return someWord(plain.slice(0, 200), (word) => !FUNCTION_WORDS.has(word) && !EMPTY_WORDS.has(word));
}

const PADDING = wordSet('tool function method endpoint use used allows lets given specified specific new existing');

/** Whether lower-case text has no word beyond those of the name, and their synonyms. */
export function onlyRepeats(plain: string, name: readonly string[]): boolean {
  if (plain.length > 120 || /\b(?:where|when|whether|which|how)\b/.test(plain)) return false;
  const meaningOf = (word: string): string => actionOf(word) ?? stem(word);
  const known = name.map(meaningOf);
  return !someWord(
    plain,
    (word) => !FUNCTION_WORDS.has(word) && !PADDING.has(word) && !known.includes(meaningOf(word)),
  );
}

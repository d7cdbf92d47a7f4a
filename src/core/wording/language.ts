import { wordsIn } from './terms';
import { actionOf } from './verbs';
import { FOREIGN_WORDS, FUNCTION_WORDS } from './vocabulary';

const SAMPLE_LENGTH = 160;
const OTHER_SCRIPTS = /[\u0370-\u1dff\u3040-\ud7ff]/g;
const ACCENT = /[\u00df-\u024f]/;
/** "Los Angeles", "de Gaulle" and "DE" are names in any language. */
const NAME_PART =
  /\b[A-Z][a-z]{1,2}(?= \p{Lu}\p{Ll})|\b(?:d[aeiu]|del|van|von)(?= \p{Lu}\p{Ll})|\b[A-Z]{2,}\b|\be\.g\b|\bet al\b/gu;
/** A list of nouns needs no small words, but so many in a row with no sign of English are some other language. */
const LONG_CLAUSE = /(?:[\p{L}\d]+ ){5}\p{L}/u;
const ENGLISH_SPELLING = /th|wh|sh|ck|ph|ow|(?:ing|tion|ed|ly|ty|ry|ce|ure|ment)s?\b/;
const CLEAR_LEAD = 3;

/** Judged from how the text opens. Text too short to tell counts as English. */
export function isEnglish(text: string): boolean {
  const sample = text.trimStart().slice(0, SAMPLE_LENGTH).replace(NAME_PART, '').toLowerCase();
  const words = wordsIn(sample);
  if ((sample.match(OTHER_SCRIPTS)?.length ?? 0) > words.length) return false;
  const hasAccents = ACCENT.test(sample);
  let english = 0;
  let foreign = 0;
  for (const word of words) {
    // Short words such as "a", "in" and "do" belong to many languages.
    if (FUNCTION_WORDS.has(word)) english += word.length > 2 ? 1 : 0.5;
    else if (FOREIGN_WORDS.has(word) || (hasAccents && ACCENT.test(word))) foreign++;
    else if (actionOf(word)) english++;
    if (english >= foreign + CLEAR_LEAD) return true;
  }
  if (foreign > 0) return english >= foreign && english >= 2;
  return english > 0 || !LONG_CLAUSE.test(sample) || ENGLISH_SPELLING.test(sample);
}

import type { JsonObject } from '../document/json';
import { memoize } from '../memoize';
import { LIMITS } from './cues/limits';
import { handsOver } from './cues/other-tool';
import { RETURNS } from './cues/returns';
import { WHEN } from './cues/when';
import { WHEN_NOT } from './cues/when-not';
import { hasSubstance, onlyRepeats, wordingOf } from './description';
import { anyOf, r } from './patterns';
import { placeholderIn } from './placeholders';
import type { Sentence } from './sentences';
import { contentWords } from './terms';

export const ASPECTS = ['purpose', 'when', 'when-not', 'returns', 'limits'] as const;
export type Aspect = (typeof ASPECTS)[number];

export interface Checklist {
  /** The checks cover English. Any other text earns nothing, and is not marked down for it. */
  readonly isEnglish: boolean;
  /** The sentence that earned each aspect that the description covers. */
  readonly evidence: Readonly<Partial<Record<Aspect, string>>>;
}

/** What to write for each, as the end of "Say …". */
export const ASPECT_PROMPTS: Readonly<Record<Aspect, string>> = {
  purpose: 'what it does',
  when: 'when to use it',
  'when-not': 'when not to',
  returns: 'what it returns',
  limits: 'its errors and limits',
};

/** The user's situation may hold a failure, which is not the tool's. */
const OCCASION_CLAUSE = anyOf([
  r`^(?:use|call)(?: this| it)?(?: tool)? (?:when|whenever|if|after)\b[^;]*`,
  r`^if (?:the user|you)\b[^,]*`,
  r`^(?:if|when)\b[^,]*(?=, (?:use|call) (?:this|it))`,
]);
/** A prohibition is no occasion, although it is worded like one. */
const NEGATED = /(?:not|never|n't|avoid|no need)(?: \w+)? $/;
const RECOMMENDS = /(?<!not |never |n't |no need to )\b(?:use|call) (?:this|it)\b|\bonly (?:be )?(?:use|call)/;

const EARNS: Readonly<Record<Aspect, (sentence: Sentence, tool: JsonObject) => boolean>> = {
  purpose: statesPurpose,
  when: statesWhen,
  'when-not': statesWhenNot,
  returns: ({ plain, section }) => section !== 'parameters' && section !== 'when' && hasCue(plain, RETURNS),
  limits: ({ plain, section }) =>
    section !== 'when' && LIMITS.test(plain.replace(OCCASION_CLAUSE, '')) && hasSubstance(plain),
};

export const checklistOf: (tool: JsonObject) => Checklist = memoize((tool: JsonObject) => {
  const wording = wordingOf(tool);
  const evidence: Partial<Record<Aspect, string>> = {};
  if (!wording.isEnglish) return { isEnglish: false, evidence };
  const sentences = wording.sentences.filter(({ section }) => section !== 'examples');
  for (const aspect of ASPECTS) {
    const earner =
      sentences.find(({ plain, section }) => section === aspect && fillsSection(plain)) ??
      sentences.find((sentence) => EARNS[aspect](sentence, tool));
    if (earner) evidence[aspect] = earner.text;
  }
  return { isEnglish: true, evidence };
});

/** The aspects that a tool's description covers, in the checklist's order. */
export function coveredAspects(tool: JsonObject): Aspect[] {
  const { evidence } = checklistOf(tool);
  return ASPECTS.filter((aspect) => evidence[aspect] !== undefined);
}

/** Generators list HTTP statuses with nothing but their number or their standard name. */
const BARE_STATUS =
  /^[1-5][\dx]{2}\W*(?:\d+|ok|success\w*|bad request|unauthorized|forbidden|not found|conflict|(?:internal server )?error)?\W*$/;

export function fillsSection(plain: string): boolean {
  return hasSubstance(plain) && !BARE_STATUS.test(plain) && placeholderIn(plain) === undefined;
}

/** Whether a cue is there, is not negated, and has something to say in its own clause. */
function hasCue(plain: string, cue: RegExp): boolean {
  const match = cue.exec(plain);
  if (!match) return false;
  const before = plain.slice(Math.max(0, match.index - 80), match.index);
  if (NEGATED.test(before)) return false;
  const subject = before.split(/[,;]| and /).at(-1) ?? '';
  return hasSubstance(subject + plain.slice(match.index));
}

function statesWhen(sentence: Sentence, tool: JsonObject): boolean {
  const { plain, section } = sentence;
  if (section === 'when-not' || section === 'parameters' || !hasCue(plain, WHEN)) return false;
  if (!statesWhenNot(sentence, tool) || RECOMMENDS.test(plain)) return true;
  // "If you need the full text, call read_article" names another tool's occasion, and so does what follows a refusal.
  const refusalAt = plain.search(WHEN_NOT);
  return !/^(?:if|when|for)\b/.test(plain) && (refusalAt < 0 || plain.search(WHEN) <= refusalAt);
}

function statesWhenNot(sentence: Sentence, tool: JsonObject): boolean {
  const { plain, section } = sentence;
  if (section === 'parameters') return false;
  return (WHEN_NOT.test(plain) && hasSubstance(plain)) || (section === undefined && handsOver(sentence, tool));
}

/** Openings of sentences that are about something other than what the tool does. */
const OTHER_BUSINESS = anyOf([
  r`^(?:do not|don't|never|not|avoid|if|must|only|at most|limited)\b`,
  r`^(?:note|important|warning|deprecated|requires|fails|raises|throws|errors?)\b`,
  r`^(?:always )?(?:use|call)(?: this| it)?(?: tool)?(?: only)? (?:when|whenever|if|before|after|first)\b`,
]);

function statesPurpose({ text, plain, section }: Sentence, tool: JsonObject): boolean {
  if (section !== undefined && section !== 'returns') return false;
  if (OTHER_BUSINESS.test(plain) || (plain.endsWith(':') && plain.length < 30)) return false;
  const opening = plain.slice(0, 200);
  const words = contentWords(opening).length;
  if (words < 2 || (words === 2 && onlyRepeats(plain, wordingOf(tool).nameWords))) return false;
  return hasSubstance(opening) && placeholderIn(text) === undefined;
}

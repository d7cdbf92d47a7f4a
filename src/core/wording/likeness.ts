import { asString, entriesOf, type JsonObject, valueAt } from '../document/json';
import { memoize } from '../memoize';
import { checklistOf } from './checklist';
import { wordingOf } from './description';
import { mentions, nameWords, stem, wordsIn } from './terms';
import { actionOf } from './verbs';
import { FUNCTION_WORDS, wordSet } from './vocabulary';

/** What a reader takes from a tool at a glance. */
export interface Profile {
  readonly tool: JsonObject;
  readonly name: string;
  /** The sentence in which it says what it does. */
  readonly summary: string;
  readonly summaryWords: readonly string[];
  /** The term for the verb that the summary opens with. */
  readonly action?: string;
  /** The term for the verb that the name opens with. */
  readonly nameAction?: string;
  readonly nameTerms: readonly string[];
  /** Equal for names that mean the same, such as `find_docs` and `documentSearch`. */
  readonly nameKey: string;
  readonly summaryTerms: ReadonlySet<string>;
  /** Of the name and the summary together. */
  readonly terms: ReadonlySet<string>;
}

const SUMMARY_LENGTH = 160;
/** The share of their terms that two tools must have in common, by how close their names are. */
const ALIKE = { sameMeaning: 0.5, sameSubject: 0.7, otherSubject: 0.9, wholeText: 0.7 };

const NEUTRAL_WORDS = wordSet(`
  current data detail detailed details existing given info information matching new profile provided record specific specified
  tool use used using v1 v2 v3`);
const SAME_THING = new Map([
  ['docs', 'doc'],
  ['document', 'doc'],
  ['documents', 'doc'],
  ['documentation', 'doc'],
  ['internet', 'web'],
  ['online', 'web'],
  ['mail', 'email'],
  ['repo', 'repository'],
  ['org', 'organization'],
  ['db', 'database'],
]);

/** Synonyms give one term. So do getting and searching, which `differInReach` tells apart. */
function termOf(word: string): string | undefined {
  if (FUNCTION_WORDS.has(word) || NEUTRAL_WORDS.has(word)) return undefined;
  const meaning = SAME_THING.get(word) ?? actionOf(word) ?? word;
  return meaning === 'search' ? 'get' : stem(meaning);
}

const termsOf = (words: readonly string[]): string[] => words.map(termOf).filter((term) => term !== undefined);

/** Nothing for a tool that has no description in English. */
export const profileOf: (tool: JsonObject) => Profile | undefined = memoize((tool: JsonObject) => {
  const wording = wordingOf(tool);
  const { sentences, isEnglish } = wording;
  const opening =
    sentences.find(({ section }) => section === 'purpose') ??
    // A lone "Deprecated." says nothing of what it does.
    sentences.find(({ plain }) => plain.includes(' ')) ??
    sentences[0];
  const summary = opening?.plain.slice(0, SUMMARY_LENGTH);
  if (!summary || !isEnglish) return undefined;
  const nameTerms = termsOf(wording.nameWords);
  const words = wordsIn(summary);
  const summaryTerms = termsOf(words);
  return {
    tool,
    name: asString(tool.name) ?? '',
    summary,
    summaryWords: words,
    action: actionOf(words[0] ?? '') && summaryTerms[0],
    nameAction: actionOf(wording.nameWords[0] ?? '') && nameTerms[0],
    nameTerms,
    nameKey: nameTerms.toSorted().join(),
    summaryTerms: new Set(summaryTerms),
    terms: new Set(nameTerms.concat(summaryTerms)),
  };
});

/** Up to 1 for tools that a reader could mix up, and 0 for the rest. */
export function likeness(a: Profile, b: Profile): number {
  // Equal names are an error, and have a rule of their own.
  if (a.name === b.name || standsApart(a, b) || standsApart(b, a)) return 0;
  const score = Math.max(overlap(a.terms, b.terms), overlap(a.summaryTerms, b.summaryTerms));
  if (score < ALIKE.sameMeaning || score < thresholdFor(a, b)) return 0;
  if (actDifferently(a, b) || differInReach(a, b) || differInReach(b, a)) return 0;
  // Unrelated tools may open with the same warning, so other names need the rest of the text to agree too.
  return a.nameKey === b.nameKey || overlap(allTermsOf(a), allTermsOf(b)) >= ALIKE.wholeText ? score : 0;
}

const differ = (a?: string, b?: string): boolean => a !== undefined && b !== undefined && a !== b;

/** Two names may use different verbs for one deed, but not two of these. */
const BASIC_ACTIONS = new Set(['get', 'create', 'update', 'delete'].map(stem));

function actDifferently(a: Profile, b: Profile): boolean {
  const areBasic = BASIC_ACTIONS.has(a.nameAction ?? '') && BASIC_ACTIONS.has(b.nameAction ?? '');
  return differ(a.action, b.action) || (areBasic && differ(a.nameAction, b.nameAction));
}

const allTermsOf = memoize(({ tool }: Profile) => new Set(termsOf(wordsIn(wordingOf(tool).lower))));

function thresholdFor(a: Profile, b: Profile): number {
  if (a.nameKey !== b.nameKey) return ALIKE.otherSubject;
  const [first, second] = [inputsOf(a), inputsOf(b)];
  // "Get the current user" takes nothing, and "Get a user" takes an id.
  if ((first.size === 0) !== (second.size === 0)) return ALIKE.otherSubject;
  const takeDifferentInputs = first.size > 1 && second.size > 1 && overlap(first, second) === 0;
  return reachOf(a) === reachOf(b) && !takeDifferentInputs ? ALIKE.sameMeaning : ALIKE.sameSubject;
}

const inputsOf = memoize(
  ({ tool }: Profile) =>
    new Set(entriesOf(valueAt(tool, ['input_schema', 'properties'])).flatMap(([name]) => nameWords(name))),
);

/** Whether name and summary agree on a word that the other tool lacks: get_issue_comments beside get_issue. */
function standsApart(one: Profile, other: Profile): boolean {
  return one.nameTerms.some(
    (term) => !other.terms.has(term) && (one.summaryTerms.has(term) || runsInto(one, other, term)),
  );
}

/** A summary may run words together, as the route /Records/LastMonth does. */
function runsInto(one: Profile, other: Profile, term: string): boolean {
  return term.length > 3 && one.summary.includes(term) && !other.summary.includes(term);
}

function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const term of a) if (b.has(term)) shared++;
  return shared === 0 ? 0 : (2 * shared) / (a.size + b.size);
}

const SINGLES_OUT = /\b(?:single|a specific|an instance|one|individual|details|by (?:its |their )?id)\b/;

const reachOf = memoize(({ tool, summaryWords }: Profile): 'list' | 'search' | 'fetch' => {
  const name = wordingOf(tool).nameWords;
  // After another verb, "list" is a thing: fetch_mailing_list.
  const hasOtherVerb = name[0] !== 'list' && actionOf(name[0] ?? '') !== undefined;
  const ofName = hasOtherVerb ? name.filter((word, at) => word !== 'list' || at === 1) : name;
  const verbs = [...ofName, ...summaryWords.slice(0, 3)];
  if (verbs.some((word) => /^(?:list(?:s|ing)?|all)$/.test(word))) return 'list';
  return verbs.some((word) => actionOf(word) === 'search') ? 'search' : 'fetch';
});

/** Fetching one thing is not mistaken for listing or searching many. */
function differInReach(many: Profile, one: Profile): boolean {
  if (reachOf(many) !== 'search' && reachOf(one) !== 'search' && differInNumber(many, one)) return true;
  if (reachOf(many) === 'fetch' || reachOf(one) !== 'fetch') return false;
  if (SINGLES_OUT.test(one.summary) && !SINGLES_OUT.test(many.summary)) return true;
  return reachOf(many) === 'list' && !wordingOf(one.tool).nameWords.some((word) => /[^su]s$/.test(word));
}

/** Whether the first thing that one speaks of in the plural is singular in the other: "List labels", "Get a label". */
function differInNumber(many: Profile, one: Profile): boolean {
  const others = one.summaryWords;
  const plural = many.summaryWords.find(
    (word, at) => at > 0 && /[^su]s$/.test(word) && !FUNCTION_WORDS.has(word) && !others.includes(word),
  );
  if (
    plural === undefined ||
    NEUTRAL_WORDS.has(plural) ||
    (reachOf(many) !== 'list' && !/^\w+ an? /.test(one.summary))
  ) {
    return false;
  }
  return others.some((word) => stem(word) === stem(plural));
}

/** One names the other, or each has occasions of its own and one of them draws the line. */
export function saysWhichToPrefer(a: Profile, b: Profile): boolean {
  if (refersTo(a.tool, b.name) || refersTo(b.tool, a.name)) return true;
  const first = checklistOf(a.tool).evidence;
  const second = checklistOf(b.tool).evidence;
  const haveOwnOccasions = first.when !== undefined && second.when !== undefined && first.when !== second.when;
  return haveOwnOccasions && first['when-not'] !== second['when-not'];
}

/** "Same as get_weather" and "See also get_weather" name a tool, and leave the choice open. */
const LIKENS = /\b(?:same as|identical|equivalent|similar|like|alias|synonym|duplicate|copy|see|related)\b/;
const CHOOSES =
  /\b(?:but|except|only|instead|with(?:out)?|if|when|use|prefer|deprecated)\b|(?<!alias |synonym )\bfor\b/;

/** Whether a description sets its tool apart from another by name. A name that is also a word must be marked as one. */
function refersTo(tool: JsonObject, name: string): boolean {
  const { lower, sentences } = wordingOf(tool);
  const other = name.toLowerCase();
  if (!mentions(lower, other)) return false;
  const naming = sentences.map(({ text }) => text.toLowerCase()).filter((sentence) => mentions(sentence, other));
  if (naming.every((sentence) => LIKENS.test(sentence) && !CHOOSES.test(sentence))) return false;
  if (/[_\d-]|[a-z][A-Z]/.test(name)) return true;
  const marked = [`\`${other}\``, `'${other}'`, `"${other}"`, `${other} tool`, `use ${other}`, `prefer ${other}`];
  return marked.some((form) => lower.includes(form));
}

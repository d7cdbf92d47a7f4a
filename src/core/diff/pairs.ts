import { asObject, asString, equalJson, valueAt } from '../document/json';
import { groupBy } from '../group-by';
import type { Subject } from '../lint/target';

export interface Pair {
  readonly base?: Subject;
  readonly head?: Subject;
}

/** Below this likeness, a tool that went and one that came are two tools. */
const LEAST_LIKENESS = 0.6;
/** A term that more of the new tools than this share finds no candidates, which keeps the search linear. */
const MOST_SHARERS = 30;
const FEWEST_COMMON = 3;

export function nameOf({ definition }: Subject): string {
  const { name, type, mcp_server_name: server } = asObject(definition) ?? {};
  return asString(name) ?? [type, server].filter((part) => typeof part === 'string').join(' ');
}

/** Which tool became which: by id if ids last, then by name, and by likeness if they do not. In the order of `head`, then what is gone. */
export function pairTools(base: readonly Subject[], head: readonly Subject[], idsLast = false): Pair[] {
  const origins = new Map<Subject, Subject>();
  const unpaired = new Set(base);
  function pair(from: Subject | undefined, to: Subject): void {
    if (from && !origins.has(to) && unpaired.delete(from)) origins.set(to, from);
  }
  const sameDescription = (tool: Subject): string => `${nameOf(tool)}\n${descriptionOf(tool)}`;
  for (const keyOf of [...(idsLast ? [({ id }: Subject) => id] : []), sameDescription, nameOf]) {
    const byKey = groupBy([...unpaired], keyOf);
    for (const tool of head) if (!origins.has(tool)) pair(byKey.get(keyOf(tool))?.shift(), tool);
  }
  const added = head.filter((tool) => !origins.has(tool));
  if (!idsLast) for (const [from, to] of likelyRenames([...unpaired], added, base)) pair(from, to);
  return [
    ...head.map((tool) => ({ base: origins.get(tool), head: tool })),
    ...[...unpaired].map((tool) => ({ base: tool })),
  ];
}

const descriptionOf = ({ definition }: Subject): string => asString(valueAt(definition, ['description'])) ?? '';

/** The likeliest first. */
function likelyRenames(
  gone: readonly Subject[],
  added: readonly Subject[],
  all: readonly Subject[],
): [Subject, Subject][] {
  if (gone.length === 0 || added.length === 0) return [];
  const common = commonTerms(all);
  const profileOf = (tool: Subject): Profile => profileWithout(common, tool);
  const profiles = added.map(profileOf);
  const sharers = groupBy(
    profiles.flatMap((profile) => profile.keys.map((key) => ({ key, profile }))),
    ({ key }) => key,
  );
  const scored = gone.map(profileOf).flatMap((from) => {
    const groups = from.keys.map((key) => sharers.get(key) ?? []).filter(({ length }) => length <= MOST_SHARERS);
    return Array.from(new Set(groups.flat().map(({ profile }) => profile)), (to) => ({
      from,
      to,
      score: likeness(from, to),
    }));
  });
  return scored
    .filter(({ score }) => score >= LEAST_LIKENESS)
    .sort((a, b) => b.score - a.score)
    .map(({ from, to }) => [from.tool, to.tool]);
}

interface Profile {
  readonly tool: Subject;
  /** The words of its name and of its description, and the names of its parameters. */
  readonly terms: readonly ReadonlySet<string>[];
  readonly keys: readonly string[];
}

function wordsOf(text: string): string[] {
  const spaced = text.replace(/\p{Ll}(?=\p{Lu})/gu, '$& ');
  return spaced.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

function termsOf(tool: Subject): string[][] {
  const parameters = Object.keys(asObject(valueAt(tool.definition, ['input_schema', 'properties'])) ?? {});
  return [wordsOf(nameOf(tool)), wordsOf(descriptionOf(tool)), parameters];
}

/** What many tools of a set share, such as "get" or `owner`, does not show that two of them are one. */
function commonTerms(tools: readonly Subject[]): Set<string> {
  const uses = groupBy(
    tools.flatMap((tool) => [...new Set(termsOf(tool).flat())]),
    (term) => term,
  );
  const most = Math.max(FEWEST_COMMON, tools.length / 5);
  return new Set([...uses].flatMap(([term, { length }]) => (length > most ? term : [])));
}

function profileWithout(common: ReadonlySet<string>, tool: Subject): Profile {
  const terms = termsOf(tool).map((list) => new Set(list.filter((term) => !common.has(term))));
  return { tool, terms, keys: [descriptionOf(tool), ...new Set(terms.flatMap((set) => [...set]))] };
}

/** A rename keeps all else, or two of the three: the name's words, the description, the parameters. */
function likeness(first: Profile, second: Profile): number {
  const [was, is] = [first.tool, second.tool].map(({ definition }) => ({ ...asObject(definition), name: null }));
  const bonus = descriptionOf(first.tool) && equalJson(was, is) ? 1 : 0;
  const [name = 0, description, parameters] = first.terms.map((own, index) => {
    const other = second.terms[index] ?? new Set();
    const shared = [...own].filter((term) => other.has(term)).length;
    return own.size + other.size === 0 ? undefined : (2 * shared) / (own.size + other.size);
  });
  const scores = [name, description ?? name, parameters ?? description ?? name].sort((a, b) => b - a);
  return bonus + 0.45 * ((scores[0] ?? 0) + (scores[1] ?? 0)) + 0.1 * (scores[2] ?? 0);
}

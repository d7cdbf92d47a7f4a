import { entriesOf, type JsonObject, valueAt } from '../document/json';
import { memoize } from '../memoize';
import { mapInSteps, type Steps } from '../steps';
import { wordingOf } from './description';
import { stem } from './terms';
import { actionOf } from './verbs';
import { FUNCTION_WORDS } from './vocabulary';

/** How much can go wrong when a tool's description says too little. */
export interface Stakes {
  readonly parameters: number;
  /** A few of the tools whose names do the same to the same thing, as indexes into the list. */
  readonly neighbours: readonly number[];
  readonly deletes: boolean;
  /** 0 for a lone tool with a few parameters at most. */
  readonly points: number;
}

const MOST_NEIGHBOURS = 3;
/** A point for each of these counts that the parameters reach. */
const PARAMETER_STEPS = [4, 8];
/** Getting, listing and searching all answer a question, so one request may fit any of them. */
const READS = new Set(['get', 'search']);

/** In the order of the tools. The work grows with the list, and not with its pairs. */
export function* stakesOf(tools: readonly JsonObject[]): Steps<Stakes[]> {
  const firstWords = yield* mapInSteps(tools, (tool) => wordingOf(tool).nameWords[0] ?? '');
  const prefix = sharedPrefix(firstWords);
  const names = yield* mapInSteps(tools, (tool, at) => (firstWords[at] === prefix ? readUnprefixed : readName)(tool));
  const shelves = new Map<string, number[]>();
  names.forEach(({ topics }, index) => {
    for (const topic of topics) {
      const shelf = shelves.get(topic);
      if (!shelf) shelves.set(topic, [index]);
      else if (shelf.length <= MOST_NEIGHBOURS) shelf.push(index);
    }
  });
  return yield* mapInSteps(names, ({ topics, deletes }, index) => {
    const near = new Set(topics.flatMap((topic) => shelves.get(topic) ?? []));
    near.delete(index);
    const neighbours = [...near].slice(0, MOST_NEIGHBOURS);
    const parameters = entriesOf(valueAt(tools[index], ['input_schema', 'properties'])).length;
    const points = neighbours.length + PARAMETER_STEPS.filter((step) => parameters >= step).length + Number(deletes);
    return { parameters, neighbours, deletes, points };
  });
}

interface Name {
  /** Each thing that it names, with what is done to it. */
  readonly topics: readonly string[];
  readonly deletes: boolean;
}

const readName = memoize((tool: JsonObject) => nameOf(wordingOf(tool).nameWords));
const readUnprefixed = memoize((tool: JsonObject) => nameOf(wordingOf(tool).nameWords.slice(1)));

function nameOf(words: readonly string[]): Name {
  const at = words.findIndex((word) => actionOf(word));
  const action = actionOf(words[at] ?? '') ?? '';
  const deed = READS.has(action) ? 'get' : action;
  // What follows "by" or "to" only qualifies it: get_release_by_tag gets a release.
  const end = words.findIndex((word, index) => index > at + 1 && FUNCTION_WORDS.has(word));
  const things = words
    .slice(0, end < 0 ? undefined : end)
    .filter((word, index) => index !== at && !FUNCTION_WORDS.has(word))
    .map(stem);
  return { topics: things.length > 0 ? things.map((thing) => `${deed} ${thing}`) : [deed], deletes: deed === 'delete' };
}

/** A server's own name, such as `browser_`, makes no two of its tools alike. */
function sharedPrefix(firstWords: readonly string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const word of firstWords) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].find(([word, count]) => count > Math.max(1, firstWords.length / 2) && !actionOf(word))?.[0];
}

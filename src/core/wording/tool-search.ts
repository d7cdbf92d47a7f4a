import MiniSearch from 'minisearch';
import { asString, entriesOf, type JsonObject, valueAt } from '../document/json';
import { memoize } from '../memoize';
import type { CheckInput } from '../schema/check-input';
import { MAX_VIOLATIONS } from '../schema/violations';
import { schemaNodes } from '../schema/walk';

// An approximation of the API's tool search. Which texts it reads is published; how it splits and ranks them is not.

export interface Hit {
  readonly tool: JsonObject;
  /** The words of the query that it has, or its parts in which the pattern was found. */
  readonly matched: readonly string[];
}

const textsOf = memoize((tool: JsonObject) => {
  const parameters = schemaNodes(tool.input_schema).flatMap(({ schema }) => entriesOf(schema.properties));
  const texts = {
    name: [tool.name],
    description: [tool.description],
    parameters: parameters.flatMap(([name, schema]) => [name, valueAt(schema, ['description'])]),
  };
  return Object.entries(texts).map(([part, all]) => ({ part, texts: all.flatMap((text) => asString(text) ?? []) }));
});

const indexOf = memoize(async (tools: readonly JsonObject[]) => {
  const index = new MiniSearch<{ id: number; tool: JsonObject }>({
    fields: ['text'],
    extractField: ({ id, tool }, field) =>
      field === 'id'
        ? id
        : textsOf(tool)
            .flatMap(({ texts }) => texts)
            .join(' '),
    // Words are not stemmed, so that no match rests on something that the API may not do.
    tokenize: (text) => text.replace(/\p{Ll}(?=\p{Lu})/gu, '$& ').match(/[\p{L}\p{M}\p{N}]+/gu) ?? [],
    searchOptions: { bm25: { k: 1.2, b: 0.75, d: 0 } },
  });
  await index.addAllAsync(
    tools.map((tool, id) => ({ id, tool })),
    { chunkSize: 50 },
  );
  return index;
});

/** Every tool that shares a word with the query, ranked by BM25. */
export async function searchByWords(tools: readonly JsonObject[], query: string): Promise<Hit[]> {
  return (
    (await indexOf(tools))
      .search(query)
      // MiniSearch multiplies each score by the number of words matched, which BM25 does not.
      .sort((a, b) => b.score / b.terms.length - a.score / a.terms.length)
      .map(({ id, terms }) => ({ tool: tools[id as number] ?? {}, matched: terms }))
  );
}

/** Every tool in which Python's `re.search` would find the pattern, ignoring case. Throws if it cannot be run in time. */
export async function searchByPattern(
  tools: readonly JsonObject[],
  python: string,
  checkInput: CheckInput,
  signal?: AbortSignal,
): Promise<Hit[]> {
  // A pattern can hang, so it goes to the checker as a schema that each matching part breaks.
  const schema = { items: { not: { contains: { pattern: forLowerCase(python) } } } };
  const parts = tools.flatMap((tool) => textsOf(tool).map((each) => ({ tool, ...each })));
  const matched = new Map<JsonObject, string[]>();
  for (let start = 0; start < parts.length; start += MAX_VIOLATIONS) {
    signal?.throwIfAborted();
    const batch = parts.slice(start, start + MAX_VIOLATIONS);
    const check = await checkInput(
      schema,
      batch.map(({ texts }) => texts.map((text) => text.toLowerCase())),
    );
    if (check.status === 'could-not-check') throw new Error(check.reason.replace('The schema', 'The pattern'));
    const found = new Set(check.status === 'invalid' ? check.violations.map(({ path }) => path[0]) : []);
    for (const { tool, part } of batch.filter((_, index) => found.has(index))) {
      matched.set(tool, [...(matched.get(tool) ?? []), part]);
    }
  }
  return [...matched].map(([tool, where]) => ({ tool, matched: where }));
}

const PYTHON_SPELLINGS: Readonly<Record<string, string>> = {
  '(?i)': '',
  '(?i:': '(?:',
  '(?P<': '(?<',
  '\\A': '^',
  '\\Z': '$',
  '{,': '{0,',
};

/** The same pattern in JavaScript's spelling, for text in lower case: a schema's pattern takes no flags. */
function forLowerCase(python: string): string {
  return python.replace(
    /\(\?i[):]|\(\?P<|\{,(?=\d+\})|\\.|\p{Lu}/gsu,
    (token) => PYTHON_SPELLINGS[token] ?? (token.startsWith('\\') ? token : token.toLowerCase()),
  );
}

import { asString, type JsonObject } from '../document/json';
import { memoize } from '../memoize';
import { contentWords, nameWords, stem } from '../wording/terms';

/** How many tools a description is written and checked beside. */
export const NEIGHBOURS = 8;

export function nameOf(tool: JsonObject): string {
  return asString(tool.name) ?? '';
}

/** What it takes to tell a tool from another. */
export function outlineOf(tool: JsonObject): JsonObject {
  return { name: nameOf(tool), description: asString(tool.description) ?? '' };
}

const termsOf = memoize((tool: JsonObject) => {
  const described = contentWords((asString(tool.description) ?? '').toLowerCase());
  return new Set([...nameWords(nameOf(tool)), ...described].map(stem));
});

/** The tools that share the most wording with any of the subjects. A whole catalogue would cost too much to send. */
export function nearestTools(
  subjects: readonly JsonObject[],
  tools: readonly JsonObject[],
  count: number,
): JsonObject[] {
  return tools
    .filter((tool) => nameOf(tool) && !subjects.includes(tool))
    .map((tool) => ({ tool, likeness: Math.max(0, ...subjects.map((subject) => likenessOf(subject, tool))) }))
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, count)
    .map(({ tool }) => tool);
}

function likenessOf(a: JsonObject, b: JsonObject): number {
  const shared = [...termsOf(a)].filter((term) => termsOf(b).has(term)).length;
  return shared / Math.max(1, termsOf(a).size + termsOf(b).size - shared);
}

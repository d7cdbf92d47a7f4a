import { groupBy } from '../group-by';

/** How each side spells what a pair has in common. Whatever has no key sits the round out. */
export type Likeness<Ours, Theirs> = readonly [
  (ours: Ours) => string | undefined,
  (theirs: Theirs) => string | undefined,
];

/** Pairs two lists one to one, by the closest likeness first. */
export function pairUp<Ours, Theirs>(
  ours: readonly Ours[],
  theirs: readonly Theirs[],
  likenesses: readonly Likeness<Ours, Theirs>[],
): Map<Theirs, Ours> {
  const pairs = new Map<Theirs, Ours>();
  const single = new Set(ours);
  for (const [ourKey, theirKey] of likenesses) {
    if (single.size === 0 || pairs.size === theirs.length) break;
    const waiting = groupBy([...single], ourKey);
    for (const other of theirs) {
      const key = pairs.has(other) ? undefined : theirKey(other);
      const match = key === undefined ? undefined : waiting.get(key)?.shift();
      if (match === undefined) continue;
      pairs.set(other, match);
      single.delete(match);
    }
  }
  return pairs;
}

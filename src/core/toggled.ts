/** A copy of the set, with the items in it or out of it. */
export function toggled<Item>(set: ReadonlySet<Item>, items: readonly Item[], isIn: boolean): Set<Item> {
  const next = new Set(set);
  for (const item of items) next[isIn ? 'add' : 'delete'](item);
  return next;
}

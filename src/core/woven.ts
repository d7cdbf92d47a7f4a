/** `kept`, with each newcomer after the item that it follows in `upstream`. */
export function woven<Item>(kept: readonly Item[], upstream: readonly Item[]): Item[] {
  const runs = new Map(kept.map((item) => [item, [item]]));
  const leading: Item[] = [];
  let run = leading;
  for (const item of upstream) {
    const own = runs.get(item);
    if (own) run = own;
    else run.push(item);
  }
  return [...leading, ...[...runs.values()].flat()];
}

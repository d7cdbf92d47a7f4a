import { woven } from '../woven';
import type { EvalCase } from './cases';
import { labelOf } from './tools';
import { type Identified, sameIds, type Workspace } from './workspace';

export interface Replayed {
  readonly workspace: Workspace;
  /** The tools and cases that were left as they are, because they have been changed since. */
  readonly kept: readonly string[];
}

/**
 * Takes `current` across the difference between `from` and `to`. Whatever has changed outside the history in the
 * meantime stays: the prompt, the model, and all that another tab did.
 */
export function replay(current: Workspace, from: Workspace, to: Workspace): Replayed {
  const deleted = carryList(current.deleted, from.deleted, to.deleted);
  // What was deleted again since has a later version in Recently deleted, which an earlier one must not push out.
  const stillDeleted = new Set(deleted.items.map(({ id }) => id));
  const tools = carryList(current.tools, from.tools, to.tools, stillDeleted);
  // Cases and the forced tool follow a rename, so they stay with a tool that stays.
  const onlyFollowed = tools.kept.length > 0 && sameIds(from.cases, to.cases);
  const cases = carryList(current.cases, from.cases, onlyFollowed ? from.cases : to.cases, stillDeleted);
  const present = new Set([...tools.items, ...cases.items].map(({ id }) => id));

  const workspace = {
    ...carry(current, from, to),
    settings: onlyFollowed ? current.settings : carry(current.settings, from.settings, to.settings),
    tools: tools.items,
    cases: cases.items,
    deleted: deleted.items.filter(({ id }) => !present.has(id)),
  };
  return { workspace, kept: [...tools.kept.map(labelOf), ...cases.kept.map(nameOfCase)] };
}

function nameOfCase({ name, prompt }: EvalCase): string {
  const title = name?.trim() || prompt.trim();
  return title ? `“${title}”` : 'an eval case';
}

/** What has been read from storage again is equal without being identical, and may lack its undefined fields. */
function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!(a instanceof Object && b instanceof Object) || Array.isArray(a) !== Array.isArray(b)) return false;
  return [...Object.keys(a), ...Object.keys(b).filter((key) => !(key in a))].every((key) =>
    same(Reflect.get(a, key), Reflect.get(b, key)),
  );
}

function carry<Value extends object>(current: Value, from: Value, to: Value): Value {
  if (current === from) return to;
  const changed = (Object.keys({ ...from, ...to }) as (keyof Value)[]).filter(
    (key) => from[key] !== to[key] && same(current[key], from[key]),
  );
  return changed.length > 0 ? { ...current, ...Object.fromEntries(changed.map((key) => [key, to[key]])) } : current;
}

function carryList<Item extends Identified>(
  current: readonly Item[],
  from: readonly Item[],
  to: readonly Item[],
  barred?: ReadonlySet<string>,
): { items: readonly Item[]; kept: Item[] } {
  const kept: Item[] = [];
  if (from === to) return { items: current, kept };
  if (current === from) return { items: to, kept };
  const [result, sources, targets] = [byId(current), byId(from), byId(to)];

  for (const id of new Set([...sources.keys(), ...targets.keys()])) {
    const [now, source, target] = [result.get(id), sources.get(id), targets.get(id)];
    if (source === target) continue;
    let next = now;
    if (now && source && target) next = carry(now, source, target);
    else if (same(now, source) && !(target && barred?.has(id))) next = target;
    if (next) result.set(id, next);
    else result.delete(id);
    const isBlocked = next && source && target ? lacksChange(next, source, target) : Boolean(next) !== Boolean(target);
    if (isBlocked) kept.push((next ?? target) as Item);
  }

  const common = (list: readonly Item[]): Item[] => list.filter(({ id }) => sources.has(id) && targets.has(id));
  const [present, wanted] = [current.map(({ id }) => id), [...targets.keys()]];
  const order = sameIds(common(from), common(to)) ? woven(present, wanted) : woven(wanted, present);
  return { items: order.flatMap((id) => result.get(id) ?? []), kept };
}

function lacksChange<Value extends object>(value: Value, from: Value, to: Value): boolean {
  const keys = Object.keys({ ...from, ...to }) as (keyof Value)[];
  return keys.some((key) => !same(from[key], to[key]) && !same(value[key], to[key]));
}

function byId<Item extends Identified>(items: readonly Item[]): Map<string, Item> {
  return new Map(items.map((item) => [item.id, item]));
}

import { isArray, isObject, type Json, type Path, valueAt } from '../../document/json';
import { keyOfSpan } from '../../source/edits';
import type { SourceTool } from '../../source/tool';
import { childOf, doubtsIn, jsonOf, stringOf, type Traced, trailTo } from '../../source/traced';
import { GROUP_KEYS, partsOf, slotsOf } from '../slots';
import type { Slot } from '../types';

const NAME_PATHS: readonly Path[] = [['name'], ['function', 'name'], ['toolSpec', 'name']];
/** How far below a literal its tools are looked for, as in `{ agents: { support: { tools } } }`. */
const DEEPEST = 6;

/** A tool, a list of tools or a request, as it is written in code. */
export interface Holder {
  readonly traced: Traced;
  readonly value: Json;
  /** The declared tools in it, with any repeats. */
  readonly tools: readonly SourceTool[];
}

/** The literals to take, so that each declared tool is read once, and in its list or request if it has one. */
export function holdersOf(roots: readonly Traced[], declared: readonly SourceTool[]): Holder[] {
  const byName = new Map(declared.map((tool) => [keyOfName(childOf(tool.traced, 'name')), tool]));
  byName.delete(undefined);

  function within(outer: Traced, depth: number): Holder[] {
    if (depth > DEEPEST || (outer.kind !== 'object' && outer.kind !== 'list')) return [];
    const traced = knownPart(outer);
    const value = jsonOf(traced) ?? null;
    const slots = partsOf(value).flatMap(slotsOf).flatMap(ungrouped);
    const tools = slots.flatMap(({ value: tool, path }) => {
      const name = NAME_PATHS.find((each) => typeof valueAt(tool, each) === 'string');
      return (name && byName.get(keyOfName(trailTo(traced, [...path, ...name]).at(-1)))) ?? [];
    });
    if (tools.length > 0) return [{ traced, value, tools }];
    return (outer.kind === 'list' ? outer.items : [...outer.members.values()]).flatMap((each) =>
      within(each, depth + 1),
    );
  }

  const found = byName.size > 0 ? roots.flatMap((root) => within(root, 0)) : [];
  const taken = new Set<SourceTool>();
  const requests = new Set<string>();
  // Of two lists of the same tools, the later is made from the earlier.
  const ranked = found.toReversed().sort((a, b) => rankOf(b) - rankOf(a) || b.tools.length - a.tools.length);
  const chosen = ranked.filter((holder) => {
    const place = keyOfSpan(holder.traced.span);
    const isNewRequest = isSent(holder.value) && !requests.has(place);
    if (!isNewRequest && holder.tools.every((tool) => taken.has(tool))) return false;
    requests.add(place);
    for (const tool of holder.tools) taken.add(tool);
    return true;
  });
  return chosen.sort((a, b) => a.traced.span.start - b.traced.span.start);
}

/** A request whose messages are computed still has tools that can be read. */
export function knownPart(value: Traced): Traced {
  const tools = childOf(value, 'tools');
  return tools && doubtsIn(value).some(({ path }) => path[0] !== 'tools') ? tools : value;
}

const isSent = (value: Json): boolean => isObject(value) && ('model' in value || 'messages' in value);

function rankOf({ value }: Holder): number {
  if (isSent(value)) return 2;
  return isArray(value) || valueAt(value, ['name']) === undefined ? 1 : 0;
}

/** A tool is known by where its name is written, which a spread carries along unless it gives another name. */
function keyOfName(name: Traced | undefined): string | undefined {
  return name?.kind === 'text' ? `${keyOfSpan(name.span)} ${stringOf(name)}` : undefined;
}

function ungrouped(slot: Slot): Slot[] {
  const key = GROUP_KEYS.find((each) => isArray(valueAt(slot.value, [each])));
  return key ? slotsOf({ value: valueAt(slot.value, [key]) ?? [], path: [...slot.path, key] }) : [slot];
}

import { builtinOf } from '../../claude/builtins';
import { isArray, isObject, type Json, type Path, valueAt } from '../../document/json';
import { formatOfTool } from '../list';
import { GROUP_KEYS, partsOf, slotsOf } from '../slots';
import type { Slot } from '../types';
import { type Item, spanIn } from './items';
import type { Wanted } from './source';

const NAME_PATHS: readonly Path[] = [['name'], ['function', 'name'], ['toolSpec', 'name']];

/**
 * Which of a script's literals to take. A constant that another literal names or spreads is a part of that one, and
 * must not be read twice. It still counts by itself if it defines a tool that would otherwise be lost.
 */
export function chooseLiterals(found: readonly Item[], isWanted: Wanted): { outermost: Item[]; wanted: Item[] } {
  const items = [...new Map(found.map((item) => [item.value, item])).values()];
  const contained = valuesWithin(items);
  const outermost = items.filter(({ value }) => !contained.has(value));
  const chosen = new Set(outermost.filter(({ value }) => isWanted(value)));
  const taken = new Set([...chosen].flatMap(toolsIn));
  // The largest first, so that a list is taken rather than its tools one by one.
  for (const part of items.filter(({ value }) => contained.has(value)).sort((a, b) => b.size - a.size)) {
    const tools = toolsIn(part);
    if (tools.every((tool) => taken.has(tool))) continue;
    chosen.add(part);
    for (const tool of tools) taken.add(tool);
  }
  return { outermost, wanted: items.filter((item) => chosen.has(item)) };
}

/** The objects and lists that these items hold or spread, at any depth. */
export function valuesWithin(items: readonly Item[]): Set<Json> {
  const values = new Set<Json>();
  function mark({ slots = [], spreads = [] }: Item): void {
    for (const part of [...slots.map(({ written }) => written), ...spreads]) {
      if (!part.slots || values.has(part.value)) continue;
      values.add(part.value);
      mark(part);
    }
  }
  for (const item of items) mark(item);
  return values;
}

export function definesTools(item: Item): boolean {
  return toolsIn(item).length > 0;
}

/** Each tool as the offset where its name is written, which a spread carries along unless it gives another name. */
function toolsIn(item: Item): number[] {
  const slots = partsOf(item.value).flatMap(slotsOf).flatMap(ungrouped);
  return slots.flatMap(({ value, path }) => {
    if (!isObject(value) || !formatOfTool(value)) return [];
    // A toolset has only its type.
    const name = builtinOf(value) ? ['type'] : NAME_PATHS.find((each) => typeof valueAt(value, each) === 'string');
    return name ? [spanIn(item, [...path, ...name]).start] : [];
  });
}

function ungrouped(slot: Slot): Slot[] {
  const key = GROUP_KEYS.find((each) => isArray(valueAt(slot.value, [each])));
  return key ? slotsOf({ value: valueAt(slot.value, [key]) ?? [], path: [...slot.path, key] }) : [slot];
}

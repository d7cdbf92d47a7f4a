import { isCustomTool } from '../claude/tool-fields';
import { asString, entriesOf, type Json, type JsonObject } from '../document/json';
import { printJson } from '../document/print';
import { formatCount } from '../words';
import { lossesOf } from './losses';
import type { Exported, Loss, Note } from './types';

/** How to write tools for another provider. */
export interface Target {
  /** As a sentence names it: "MCP has no…". */
  readonly name: string;
  /** Whether it has a place for a field other than the name, the description and the schema. */
  carries?(field: string, tool: JsonObject): boolean;
  readonly names?: { readonly pattern: RegExp; readonly rule: string };
  readonly mostTools?: number;
  readonly refusesEmptyList?: boolean;
  /** The list entries for one custom tool. */
  entries(tool: JsonObject, note: Note): Json[];
  wrap?(entries: Json[], note: Note): Json;
}

export const SHORT_NAMES = { pattern: /^[\w-]{1,64}$/, rule: 'has 1 to 64 letters, digits, `_` and `-`' };

const ALWAYS_CARRIED = ['type', 'name', 'description', 'input_schema'];

export function exportJson(value: Json, losses: readonly Loss[] = []): Exported {
  return { text: `${printJson(value)}\n`, losses };
}

export function exportFor(target: Target, tools: readonly JsonObject[]): Exported {
  const losses: Loss[] = [];
  const entries = tools.flatMap((tool) => {
    const messages: string[] = [];
    const written = entriesFor(target, tool, (message) => messages.push(message));
    losses.push(...lossesOf(tool, messages));
    return written;
  });
  const note: Note = (message) => losses.push({ message });
  const { name, mostTools = Infinity, refusesEmptyList } = target;
  const count = tools.filter(isCustomTool).length;
  if (count > mostTools) {
    note(`${name} would refuse this: it takes ${mostTools} tools, and there are ${formatCount(count)}.`);
  }
  if (count === 0 && refusesEmptyList) note(`${name} would refuse this: it needs at least one tool, and none is left.`);
  return exportJson(target.wrap?.(entries, note) ?? entries, losses);
}

function entriesFor(target: Target, tool: JsonObject, note: Note): Json[] {
  if (!isCustomTool(tool)) {
    note(`Anthropic-defined tools are left out: ${target.name} has no such tools.`);
    return [];
  }
  for (const field of fieldsBesides(tool).filter((field) => !target.carries?.(field, tool))) {
    note(`\`${field}\` is dropped: ${target.name} has no such field.`);
  }
  if (target.names && !target.names.pattern.test(asString(tool.name) ?? '')) {
    note(`The name is kept, but ${target.name} would refuse it: a name there ${target.names.rule}.`);
  }
  return target.entries(tool, note);
}

export function fieldsBesides(tool: JsonObject, carried: readonly string[] = []): string[] {
  return entriesOf(tool)
    .filter(([field, value]) => value != null && !ALWAYS_CARRIED.includes(field) && !carried.includes(field))
    .map(([field]) => field);
}

import { TOOL_FIELDS } from '../claude/tool-fields';
import { asObject, isObject, type Json, type JsonObject, type Path } from '../document/json';
import { skimJson } from '../document/skim';
import { withKeywords } from '../schema/rewrite';
import { Picker } from './picker';
import type { Located, Note } from './types';

/** How another format lays out a tool. Fields that it names as Claude does are carried over without being listed. */
interface ToolLayout {
  /** The way to the object that has the name. */
  readonly inside?: Path;
  /** The way from there to the schema. */
  readonly schema: Path;
  /** Whether a missing or empty schema is how the format says "no parameters". */
  readonly schemaIsOptional?: boolean;
  /** The caller keeps the fields that Claude lacks, so they are not lost. */
  readonly keepsRest?: boolean;
  readonly rewriteSchema?: (schema: Json, note: Note) => Json;
}

const CARRIED = Object.keys(TOOL_FIELDS).filter((field) => field !== 'type');

/** A tool in Claude's shape. Nothing is repaired: only what the other format spells differently is rewritten. */
export function adoptTool(tool: JsonObject, path: Path, layout: ToolLayout, note: Note): Located {
  const { inside = [] } = layout;
  const picker = new Picker(tool);
  const definition: Record<string, Json> = {};
  const fields: Record<string, Path> = {};

  for (const field of CARRIED) {
    const isSchema = field === 'input_schema';
    const inner = [...inside, ...(isSchema ? layout.schema : [field])];
    // Gateways put Claude's own options, such as cache_control, beside the wrapper.
    const place = picker.peek(...inner) === undefined && picker.peek(field) !== undefined ? [field] : inner;
    const value = isSchema ? adoptSchema(picker.take(...place), layout, note) : picker.take(...place);
    if (value !== undefined) definition[field] = value;
    if (value !== undefined || field === 'description') fields[field] = place;
  }

  if (tool.type === 'function') picker.take('type');
  for (const omitted of layout.keepsRest ? [] : picker.leftovers()) {
    note(`\`${omitted.join('.')}\` is dropped: Claude's tools have no such field.`, { omitted });
  }
  return { definition, origin: { path, fields } };
}

function adoptSchema(given: Json | undefined, layout: ToolLayout, note: Note): Json | undefined {
  // Bedrock's streaming API, and many a database, hold the schema as a string.
  const parsed = typeof given === 'string' ? asObject(skimJson(given)?.value) : undefined;
  if (parsed) note('A schema that is written as a string of JSON is read as that JSON.');
  const schema = parsed ?? given;
  const isEmpty = schema === undefined || (isObject(schema) && Object.keys(schema).length === 0);
  if (isEmpty && layout.schemaIsOptional) {
    note('A tool without parameters gets an empty schema, since Claude needs one.');
    return { type: 'object', properties: {} };
  }
  return schema !== undefined && layout.rewriteSchema ? layout.rewriteSchema(schema, note) : schema;
}

/** The same tool with some fields changed. One that is set to undefined is removed. */
export function withFields<Tool extends Located>(tool: Tool, changes: JsonObject): Tool {
  return { ...tool, definition: withKeywords(tool.definition as JsonObject, changes) };
}

/** For an entry that is no function, such as a provider's own search. */
export function leaveOut(kind: string, note: Note, omitted: Path = []): undefined {
  note(`The ${kind} is left out: only functions carry over to Claude.`, { omitted });
}

import type { JsonObject } from '../document/json';
import { fieldsBesides } from './emit';
import { FORMATS } from './list';
import { lossesOf, unreadLosses } from './losses';
import type { Exported, ExportInput, ImportedTool, Writer } from './types';

/** The exports that are data. Those that are code are in `core/codegen`. */
export const DATA_WRITERS: readonly Writer[] = FORMATS.flatMap((format) => format.writers ?? []);

/** Whether a format holds the model, the prompts and `tool_choice` as well as the tools. So does code, unless it is an MCP server. */
export function writesRequest({ id, language, carriesExtras }: Writer): boolean {
  return id === 'request' || (language !== 'json' && !carriesExtras);
}

type Written = Pick<ImportedTool, 'extras' | 'unread'> & { readonly definition: JsonObject };

/** Runs a writer, and adds to its losses what rides beside the definitions and does not come along. */
export function exportTools(writer: Writer, tools: readonly Written[], rest: Omit<ExportInput, 'tools'>): Exported {
  const extras = new Map(tools.flatMap((tool) => (tool.extras ? [[tool.definition, tool.extras] as const] : [])));
  const { text, losses } = writer.write({ ...rest, tools: tools.map((tool) => tool.definition), extras });
  const left = tools.flatMap((tool) => {
    const { definition, extras } = tool;
    const fields = writer.carriesExtras ? [] : fieldsBesides(extras ?? {}).filter((field) => !(field in definition));
    const dropped = fields.map((field) => `\`${field}\` is dropped: only MCP has such a field.`);
    return [...unreadLosses(tool), ...lossesOf(definition, dropped)];
  });
  return { text, losses: [...left, ...losses] };
}

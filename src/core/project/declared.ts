import { valueAt } from '../document/json';
import { gemini } from '../formats/gemini';
import { holdersOf } from '../formats/text/choose';
import type { ImportedTool } from '../formats/types';
import { groupBy } from '../group-by';
import type { Place } from '../source/project';
import type { SourceReading } from '../source/read';
import type { SourceTool } from '../source/tool';
import type { SourceLine } from '../workspace/tool-origin';
import type { ToolFile } from './reading';

/** The tools that code declares, by file. */
export function declaredFiles(declared: readonly SourceTool[], { dataIn }: SourceReading): ToolFile[] {
  return Array.from(
    groupBy(declared, ({ place }) => place.file),
    ([path, own]) => {
      const tools = own.toSorted((a, b) => a.place.start - b.place.start).map(importedTool);
      const hasListedTwins = hasTwins(own) && holdersOf(dataIn(path), own).some((holder) => hasTwins(holder.tools));
      const together = hasListedTwins ? 'list' : 'file';
      return { path, format: 'source', tools, requests: [{ tools, together }], settings: {}, losses: [] };
    },
  );
}

const hasTwins = (tools: readonly SourceTool[]): boolean => new Set(tools.map(({ name }) => name)).size < tools.length;
const lineOf = ({ file, line }: Place): SourceLine => ({ file, line });

function importedTool(declared: SourceTool, index: number): ImportedTool {
  const { extras, unread, place } = declared;
  return {
    definition: inClaudesDialect(declared),
    origin: { path: [index] },
    declared,
    place: lineOf(place),
    ...(extras && { extras }),
    ...(unread.length > 0 && { unread: unread.map((part) => ({ ...part, place: lineOf(part.place) })) }),
  };
}

/** A literal for Gemini has its types in capitals. */
function inClaudesDialect({ definition }: SourceTool): ImportedTool['definition'] {
  if (valueAt(definition, ['input_schema', 'type']) !== 'OBJECT') return definition;
  const converted = gemini.readTool({ parameters: definition.input_schema }, [], () => {});
  return { ...definition, input_schema: valueAt(converted?.definition, ['input_schema']) };
}

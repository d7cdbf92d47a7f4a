import { type JsonDocument, parseDocument } from '../document/parse';
import { printJson } from '../document/print';
import { groupBy } from '../group-by';
import { memoize } from '../memoize';
import type { ToolOrigin } from '../workspace/tool-origin';
import { documentOf } from '../workspace/tools';
import type { ToolEntry, Workspace } from '../workspace/workspace';
import { exchangesIn } from './log';
import { toolName } from './losses';
import type { Imported, ImportedTool, ReadingLoss } from './types';

/** A file, a paste or a server's list that is about to be imported. */
export interface Arrival {
  readonly label: string;
  readonly kind: ToolOrigin['kind'];
  readonly imported: Imported;
  /** Given when it is known to be the whole of that catalogue, however much has changed. */
  readonly catalogue?: string;
}

export type Importer = Pick<Workspace, 'tools' | 'catalogues' | 'project'>;

export type ArrivingTool = Omit<ImportedTool, 'origin'>;

/** An earlier import, of which an arrival may be a later version. */
export interface Predecessor {
  readonly catalogue: string;
  /** Those of its tools that the workspace still has. */
  readonly tools: readonly ToolEntry[];
  readonly toolNames: ReadonlySet<string>;
  /** Otherwise they only share a name or two, as different servers do. */
  readonly isLikely: boolean;
  /** The arrival looks like a few of its tools, so the others are not gone. */
  readonly isOnlyPart: boolean;
  /** Its tools follow a project's files, so what an import changes in them is an edit like any other. */
  readonly isProject?: boolean;
  /** The arrival is a recording, which says what a project's tools once were. */
  readonly isNewer?: boolean;
}

export const textOf: (tool: ArrivingTool) => string = memoize(
  ({ definition, entry }: ArrivingTool) => entry?.text ?? printJson(definition),
);

/** That text as the workspace will hold it. */
export const parsedTextOf: (tool: ArrivingTool) => JsonDocument = memoize((tool: ArrivingTool) =>
  tool.entry ? documentOf(tool.entry) : parseDocument(textOf(tool)),
);

/** What was left out of an input, other than parts of the tools that it gives. */
export const omittedEntries: (imported: Imported) => ReadingLoss[] = memoize(({ tools, losses }: Imported) => {
  const ofTools = new Set(tools.flatMap((tool) => tool.losses ?? []));
  return losses.filter((loss) => loss.isOmission && !ofTools.has(loss));
});

/** Goes by the tools as well as the label, since files get renamed and half of them are called tools.json. */
export function predecessorOf(
  { label, kind, imported, catalogue: given }: Arrival,
  { tools: all, catalogues = [], project }: Importer,
): Predecessor | undefined {
  if (imported.workspace) return undefined;
  const namesIn = (catalogue: string, tools: readonly ToolEntry[]): Set<string> =>
    new Set([
      ...(catalogues.find(({ name }) => name === catalogue)?.toolNames ?? []),
      ...tools.map(({ origin }) => origin?.name ?? ''),
    ]);
  if (given !== undefined) {
    const tools = all.filter(({ origin }) => origin?.catalogue === given);
    return { catalogue: given, tools, toolNames: namesIn(given, tools), isLikely: true, isOnlyPart: false };
  }
  const arriving = new Map(imported.tools.map((tool) => [toolName(tool.definition), tool]));
  const ranked = [...groupBy(all, (tool) => tool.origin?.catalogue)].flatMap(([catalogue, tools]) => {
    if (catalogue === undefined) return [];
    const toolNames = namesIn(catalogue, tools);
    const shared = [...toolNames].filter((name) => arriving.has(name)).length;
    const hasLabel = kind !== 'text' && withoutNumber(catalogue) === withoutNumber(label);
    if (shared === 0) return [];

    const unchanged = tools.filter(({ origin }) => {
      const tool = origin && arriving.get(origin.name);
      return tool && textOf(tool) === origin.text;
    }).length;
    const isMostOfBoth = shared * 2 > Math.max(toolNames.size, arriving.size);
    const isMostOfOne = shared * 2 > Math.min(toolNames.size, arriving.size);
    const isLikely = hasLabel
      ? isMostOfOne || unchanged > 0
      : unchanged > 0 && (isMostOfBoth || (isMostOfOne && unchanged > 1) || shared === arriving.size);
    const isCut = omittedEntries(imported).length > 0;
    const isProject = catalogue === project?.name;
    const isRecording = exchangesIn(imported, imported.source?.value ?? null).length > 0;
    const isOnlyPart = isCut || isProject || (!hasLabel && (isRecording || shared * 2 <= toolNames.size));
    const rank = (isLikely ? 2 * all.length : 0) + unchanged + (hasLabel ? 1 : 0) + shared / (toolNames.size + 1);
    return { catalogue, tools, toolNames, isLikely, isOnlyPart, isProject, isNewer: isProject && isRecording, rank };
  });
  return ranked.toSorted((a, b) => b.rank - a.rank)[0];
}

/** Browsers number a second download, and a workspace numbers a second catalogue of one name. */
const withoutNumber = (label: string): string => label.replace(/ \(\d+\)| \d+$/g, '');

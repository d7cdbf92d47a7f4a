import { API_LIMITS } from '../claude/limits';
import { nameGiver } from '../claude/names';
import { isCustomTool } from '../claude/tool-fields';
import { asObject, asString, equalJson, type Json } from '../document/json';
import { set } from '../document/operations';
import { printJson } from '../document/print';
import { documentOf, labelOf, withOperations } from '../workspace/tools';
import { newTool, type ToolEntry, type Workspace } from '../workspace/workspace';
import { toolName } from './losses';
import type { Imported, ImportedTool } from './types';

export type Resolution = 'replace' | 'keep-both' | 'skip';

/** The tool that already has a candidate's name. */
export interface Clash {
  readonly other: Pick<ImportedTool, 'definition' | 'entry'>;
  /** Whether that is in the workspace, rather than earlier in the same import. */
  readonly isInWorkspace: boolean;
  readonly isIdentical: boolean;
}

/** A tool that may be imported. */
export interface Candidate {
  readonly index: number;
  readonly name: string;
  readonly tool: Omit<ImportedTool, 'origin'>;
  readonly clash?: Clash;
}

export interface Choices {
  /** The indexes of the candidates that are not wanted. */
  readonly unwanted: ReadonlySet<number>;
  /** By index. A clash that has no entry gets the default of `resolutionOf`. */
  readonly resolutions: ReadonlyMap<number, Resolution>;
}

/** Lists the tools of several inputs, and which of their names are taken. It changes nothing. */
export function planImport(inputs: readonly Imported[], existing: readonly ToolEntry[]): Candidate[] {
  const holders = new Map<string, Omit<Clash, 'isIdentical'>>();
  for (const entry of existing) {
    const other = withEntry(entry);
    const key = clashKey(other);
    if (key && !holders.has(key)) holders.set(key, { other, isInWorkspace: true });
  }

  const candidates: Candidate[] = [];
  for (const input of inputs) {
    for (const tool of input.workspace?.tools.map(withEntry) ?? input.tools) {
      const name = tool.entry ? labelOf(tool.entry) : toolName(tool.definition);
      const key = clashKey(tool);
      const holder = key ? holders.get(key) : undefined;
      // A workspace may well hold two drafts of one tool, and must open with both.
      if (key && !holder && !input.workspace) holders.set(key, { other: tool, isInWorkspace: false });
      const clash = holder && { ...holder, isIdentical: isIdentical(holder.other, tool) };
      candidates.push({ index: candidates.length, name, tool, clash });
    }
  }
  return candidates;
}

/** Never overwrites unasked. An Anthropic-defined tool has a fixed name, so there can be only one. */
export function resolutionOf(candidate: Candidate, { resolutions }: Choices): Resolution {
  const chosen = resolutions.get(candidate.index) ?? (candidate.clash?.isIdentical ? 'skip' : 'keep-both');
  return chosen === 'keep-both' && !canRename(candidate) ? 'skip' : chosen;
}

export function canRename({ tool: { definition } }: Candidate): boolean {
  const tool = asObject(definition);
  return tool !== undefined && isCustomTool(tool);
}

export function isTaken(candidate: Candidate, choices: Choices): boolean {
  return !choices.unwanted.has(candidate.index) && !(candidate.clash && resolutionOf(candidate, choices) === 'skip');
}

/** Ticks or unticks candidates. Ticking one that was being skipped keeps both tools, or else replaces the other. */
export function withTaken(choices: Choices, candidates: readonly Candidate[], isWanted: boolean): Choices {
  const unwanted = new Set(choices.unwanted);
  const resolutions = new Map(choices.resolutions);
  for (const candidate of candidates) {
    if (isWanted) unwanted.delete(candidate.index);
    else unwanted.add(candidate.index);
    // Ticking a whole list must not bring in the repeats.
    const isSkipped = candidate.clash && resolutionOf(candidate, choices) === 'skip';
    if (isWanted && isSkipped && candidates.length === 1) {
      resolutions.set(candidate.index, canRename(candidate) ? 'keep-both' : 'replace');
    }
  }
  return { unwanted, resolutions };
}

/** The workspace's tools after the import, and the id of the first one that it brought. */
export function applyImport(
  { tools: existing }: Pick<Workspace, 'tools'>,
  candidates: readonly Candidate[],
  choices: Choices,
): { tools: ToolEntry[]; firstId?: string } {
  const tools = [...existing];
  const places = new Map<string | undefined, number>();
  for (const [index, entry] of [...existing.entries()].reverse()) places.set(clashKey(withEntry(entry)), index);
  const giveName = nameGiver(API_LIMITS.nameLength, [...existing.map(labelOf), ...candidates.map(({ name }) => name)]);
  let firstId: string | undefined;

  for (const candidate of candidates.filter((each) => isTaken(each, choices))) {
    const key = clashKey(candidate.tool);
    const place = candidate.clash && places.get(key);
    const holder = place === undefined ? undefined : tools[place];
    let entry = candidate.tool.entry ?? newTool(textOf(candidate.tool));
    if (place !== undefined && holder && resolutionOf(candidate, choices) === 'replace') {
      // Its place in the list, its mock result and its muted rules belong to the user, and stay.
      entry = { ...holder, text: entry.text };
      tools[place] = entry;
    } else {
      if (holder) entry = renamed(entry, giveName(candidate.name));
      else places.set(key, tools.length);
      tools.push(entry);
    }
    firstId ??= entry.id;
  }
  return { tools, firstId };
}

export function textOf({ definition, entry }: Clash['other']): string {
  return entry?.text ?? printJson(definition);
}

function withEntry(entry: ToolEntry): Candidate['tool'] {
  return { definition: documentOf(entry).value ?? null, entry };
}

/** Tools without a name do not clash: they are broken, or toolsets, of which a request may have several. */
function clashKey({ definition, entry }: Clash['other']): string | undefined {
  const isBrokenDraft = entry && documentOf(entry).fault;
  return isBrokenDraft ? labelOf(entry) : asString(asObject(definition)?.name) || undefined;
}

function isIdentical(a: Clash['other'], b: Clash['other']): boolean {
  // Two numbers that differ only past the 16th digit are equal as values.
  const numbersOf = (value: Json): string => (printJson(value).match(/\d{16,}/g) ?? []).sort().join();
  return (
    a.definition !== null &&
    equalJson(a.definition, b.definition) &&
    numbersOf(a.definition) === numbersOf(b.definition)
  );
}

function renamed(entry: ToolEntry, name: string): ToolEntry {
  return documentOf(entry).fault ? entry : withOperations(entry, [set(['name'], name)]);
}

import type { HostId } from '../claude/hosts';
import { DEFAULT_MODEL, type Effort, type ThinkingMode } from '../claude/models';
import type { JsonObject } from '../document/json';
import type { EvalCase } from './cases';
import type { RuleLevels } from './levels';
import type { Mock } from './mocks';
import type { ProjectLink } from './project-link';
import type { Catalogue, ToolOrigin, UnreadPart } from './tool-origin';

/** A tool as the user keeps it. Entries are immutable, so anything derived from one can be cached on it. */
export interface ToolEntry {
  readonly id: string;
  /** The definition as typed, which may be broken JSON. It is the only copy. */
  readonly text: string;
  /** Whether requests and exports include it. */
  readonly enabled: boolean;
  /** They come before the workspace's. */
  readonly levels: RuleLevels;
  readonly mocks?: readonly Mock[];
  /** Only an MCP tool has them, even if empty: its fields that Claude's shape lacks. They never reach a request. */
  readonly extras?: JsonObject;
  readonly origin?: ToolOrigin;
  readonly unread?: readonly UnreadPart[];
}

export const TOOL_CHOICES = ['auto', 'any', 'tool', 'none'] as const;
export type ToolChoiceType = (typeof TOOL_CHOICES)[number];

export interface RequestSettings {
  readonly model: string;
  /** Where the tools are checked for. Absent leaves it to the model's id. */
  readonly host?: HostId;
  readonly system: string;
  readonly maxTokens: number;
  readonly toolChoice: ToolChoiceType;
  /** The name of the tool to force. It is kept while another choice is selected. */
  readonly forcedTool: string;
  /** A forced choice is asked for in the prompt and sent as `auto`, for a model that refuses to be forced. */
  readonly asksInstead?: boolean;
  readonly disableParallel: boolean;
  /** Absent leaves it to the model. */
  readonly thinking?: ThinkingMode;
  readonly thinkingBudget?: number;
  readonly effort?: Effort;
}

/** A tool or a case in Recently deleted, under its own id. */
export interface Deleted {
  readonly id: string;
  readonly deletedAt: number;
  /** Where it stood in its list. */
  readonly index: number;
  readonly tool?: ToolEntry;
  readonly evalCase?: EvalCase;
}

export interface Workspace {
  readonly id: string;
  readonly name: string;
  readonly tools: readonly ToolEntry[];
  readonly settings: RequestSettings;
  /** The playground's latest prompt, which exports use too. */
  readonly prompt: string;
  readonly suggestedPrompts: readonly string[];
  readonly levels: RuleLevels;
  /** The most estimated tokens that the loaded tools may take. */
  readonly tokenCeiling?: number;
  readonly catalogues?: readonly Catalogue[];
  readonly project?: ProjectLink;
  readonly cases: readonly EvalCase[];
  /** Kept in the browser only, and left out of the file. */
  readonly deleted: readonly Deleted[];
}

export const DEFAULT_SETTINGS: RequestSettings = {
  model: DEFAULT_MODEL,
  system: '',
  maxTokens: 4096,
  toolChoice: 'auto',
  forcedTool: '',
  disableParallel: false,
};

export function newId(): string {
  // Unlike randomUUID, this also works where the site is served over plain HTTP.
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join('');
}

export interface Identified {
  readonly id: string;
}

export function sameIds(a: readonly Identified[], b: readonly Identified[]): boolean {
  return a === b || (a.length === b.length && a.every(({ id }, index) => id === b[index]?.id));
}

export function newTool(text: string): ToolEntry {
  return { id: newId(), text, enabled: true, levels: {} };
}

export function newWorkspace(name: string): Workspace {
  return {
    id: newId(),
    name,
    tools: [],
    settings: DEFAULT_SETTINGS,
    prompt: '',
    suggestedPrompts: [],
    levels: {},
    cases: [],
    deleted: [],
  };
}

import { asString, type JsonObject } from '../document/json';
import { printCompact } from '../document/print';
import { instructed, requestBody } from '../workspace/request';
import { definitionOf, enabledTools } from '../workspace/tools';
import { newId, type RequestSettings, type ToolEntry, type Workspace } from '../workspace/workspace';
import { containerField, type Reply, stopReasonOf, type ToolCall, toolCallsOf } from './reply';
import { unforced } from './settings';
import type { TurnResult } from './turn';

/** What a call is answered with: text, or the content blocks of a `tool_result`. */
export interface ToolResult {
  readonly content: string | readonly JsonObject[];
  readonly isError: boolean;
  readonly live?: LiveReport;
}

/** How a call to a real tool went. It is for the user, and is never sent. */
export interface LiveReport {
  readonly outcome: 'answered' | 'refused' | 'failed';
  /** Its structured content, as JSON. */
  readonly structured?: string;
  /** True when that was checked against the tool's output schema, and fits. */
  readonly fitsSchema?: boolean;
  readonly problems: readonly string[];
  readonly log?: string;
}

/** One request and its reply. A turn with neither a prompt nor answers carries on from the messages before it. */
export interface Turn {
  readonly prompt?: string;
  /** One for each open call of the turn before, in order. */
  readonly answers?: readonly ToolResult[];
  /** What a recorded turn sent around its prompt, such as an image or a system message. */
  readonly otherMessages?: { readonly before: readonly JsonObject[]; readonly after: readonly JsonObject[] };
  readonly settings: RequestSettings;
  /** Absent while the reply is awaited, and for good if the page closed meanwhile. */
  readonly result?: TurnResult;
  /** Earlier tries that brought something, oldest first. They were paid for, but are never sent back. */
  readonly replaced?: readonly TurnResult[];
  /** It got no usable reply, and another prompt followed. It is still shown, but is in no later request. */
  readonly isLeftOut?: boolean;
}

/** Thinking blocks are bound to the tools and the system prompt, so a dialogue keeps the ones it began with. */
export interface Dialogue {
  readonly system: string;
  readonly tools: readonly ToolEntry[];
  /** Messages that come before the first turn, in the API's shape. */
  readonly history?: readonly JsonObject[];
  readonly turns: readonly Turn[];
}

/** A dialogue as the playground keeps it. */
export interface Conversation extends Dialogue {
  readonly id: string;
  readonly startedAt: number;
  readonly isDryRun: boolean;
  /** For one with settings of its own, such as a comparison: what the workspace's were when it began. */
  readonly baseline?: RequestSettings;
  /** It came from a log, and was not begun here. */
  readonly isRecorded?: boolean;
}

/** What can follow a turn. After `retry`, its reply is left out of the history. */
export type NextStep = 'prompt' | 'answer' | 'resume' | 'retry';

export function newConversation(workspace: Workspace, isDryRun: boolean): Conversation {
  const { system } = workspace.settings;
  return { id: newId(), startedAt: Date.now(), isDryRun, system, tools: enabledTools(workspace), turns: [] };
}

export function nextStep({ result }: Turn): NextStep {
  if (!result || result.outcome === 'failed' || result.outcome === 'cancelled') return 'retry';
  const { reply } = result;
  const reason = stopReasonOf(reply);
  if (reason === 'tool_use') return openCalls(reply).length > 0 ? 'answer' : 'retry';
  if (reason === 'refusal' || reason === 'schema_enforcement_failed') return 'retry';
  // Calls may be run on `tool_use` only, and the API refuses a history in which one goes unanswered.
  if (toolCallsOf(reply).length > 0) return 'retry';
  if (reason === 'pause_turn') return 'resume';
  const last = reply.blocks.at(-1);
  const endsInText = last?.content.type === 'text' && last.state === 'complete';
  return result.outcome === 'truncated' && !endsInText ? 'retry' : 'prompt';
}

/** The calls that the next message must answer. */
export function openCalls(reply: Reply): ToolCall[] {
  return toolCallsOf(reply).filter(({ block }) => block.state !== 'cut-off');
}

/** The turns that a new prompt would follow, or nothing when it has to start another conversation. */
export function turnsBeforePrompt({ turns }: Conversation): readonly Turn[] | undefined {
  const last = turns.at(-1);
  const earlier = last && nextStep(last) === 'retry' ? turns.with(-1, { ...last, isLeftOut: true }) : turns;
  const lastSent = earlier.findLast(({ isLeftOut }) => !isLeftOut);
  return lastSent && nextStep(lastSent) === 'prompt' ? earlier : undefined;
}

/** Adds the turn that answers the last one's calls or, with no answers, resumes it. */
export function withFollowUp<Talk extends Dialogue>(dialogue: Talk, answers: readonly ToolResult[]): Talk {
  const last = dialogue.turns.at(-1);
  if (!last) return dialogue;
  const settings = unforced(last.settings);
  return { ...dialogue, turns: [...dialogue.turns, { ...(answers.length > 0 && { answers }), settings }] };
}

export function withResult<Talk extends Dialogue>(dialogue: Talk, result: TurnResult): Talk {
  return withLastTurn(dialogue, (last) => ({ ...last, result }));
}

/** Readies the last turn to be sent again, if it has a reply that nothing can follow. */
export function withRetry<Talk extends Dialogue>(dialogue: Talk): Talk {
  return withLastTurn(dialogue, (last) => {
    const { result, ...unsent } = last;
    if (!result || nextStep(last) !== 'retry') return last;
    const isBlank = result.reply.blocks.length === 0 && result.reply.envelope.usage === undefined;
    return isBlank ? unsent : { ...unsent, replaced: [...(last.replaced ?? []), result] };
  });
}

export function withLastTurn<Talk extends Dialogue>(dialogue: Talk, change: (last: Turn) => Turn): Talk {
  const last = dialogue.turns.at(-1);
  return last ? { ...dialogue, turns: dialogue.turns.with(-1, change(last)) } : dialogue;
}

/** Everything that was paid for, in the order that it arrived. */
export function triesOf(turns: readonly Pick<Turn, 'result' | 'replaced'>[]): TurnResult[] {
  return turns.flatMap(({ replaced = [], result }) => (result ? [...replaced, result] : replaced));
}

/** The request of one turn, by default the last. */
export function requestOf({ system, tools, history = [], turns }: Dialogue, index = turns.length - 1): JsonObject {
  const turn = turns[index];
  if (!turn) throw new RangeError(`The conversation has no turn ${index}.`);

  const before = turns.slice(0, index).filter(({ isLeftOut }) => !isLeftOut);
  const messages = [...history];
  let previous: Reply | undefined;
  for (const { prompt, answers, otherMessages, settings, result } of [...before, turn]) {
    if (previous) {
      const content = previous.blocks.filter(({ state }) => state !== 'cut-off').map((block) => block.content);
      // The API may send an empty reply, but does not take one back.
      if (content.length > 0) messages.push({ role: 'assistant', content });
      if (answers) messages.push({ role: 'user', content: resultBlocks(previous, answers) });
    }
    messages.push(...(otherMessages?.before ?? []));
    if (prompt !== undefined) messages.push({ role: 'user', content: instructed(prompt, settings) });
    messages.push(...(otherMessages?.after ?? []));
    previous = result?.reply;
  }
  const body = requestBody({ ...turn.settings, system }, sentDefinitions(tools), messages);
  const earlier = before.flatMap(({ result }) => result?.reply ?? []);
  return { ...body, ...containerField(earlier) };
}

export const NO_RESULT: ToolResult = { content: '', isError: false };
export const UNEXPLAINED_ERROR = 'The tool failed.';

/** The API refuses blank text, and an error that has no content. */
export function asSent({ content, isError }: ToolResult): ToolResult {
  const isBlank = (typeof content === 'string' ? content.trim() : content).length === 0;
  return { content: isBlank ? (isError ? UNEXPLAINED_ERROR : '') : content, isError };
}

function resultBlocks(reply: Reply, answers: readonly ToolResult[]): JsonObject[] {
  return openCalls(reply).map(({ id, block }, index) => {
    const { content, isError } = asSent(answers[index] ?? NO_RESULT);
    const toolset = asString(block.content.toolset_name);
    return {
      type: 'tool_result',
      tool_use_id: id,
      ...(toolset && { toolset_name: toolset }),
      ...(content.length > 0 && { content }),
      ...(isError && { is_error: true }),
    };
  });
}

/** One for each tool, so that an index in an API error is also an index into `tools`. */
export function sentDefinitions(tools: readonly ToolEntry[]): JsonObject[] {
  return tools.map((tool) => definitionOf(tool) ?? {});
}

/** The tool that a call is for, as the conversation began with it. */
export function toolCalled({ tools }: Dialogue, { name, block }: ToolCall): ToolEntry | undefined {
  return block.content.toolset_name ? undefined : tools.find((tool) => definitionOf(tool)?.name === name);
}

/** What has been edited since the conversation began. Layout of the JSON does not count. */
export function changesSince(conversation: Conversation, workspace: Workspace): ('tools' | 'system')[] {
  const now = enabledTools(workspace);
  const sameTools =
    now.length === conversation.tools.length && now.every((tool, index) => isSame(tool, conversation.tools[index]));
  const sameSystem = [conversation, conversation.baseline].some(
    (was) => was?.system.trim() === workspace.settings.system.trim(),
  );
  return [...(sameTools ? [] : ['tools' as const]), ...(sameSystem ? [] : ['system' as const])];
}

function isSame(tool: ToolEntry, other: ToolEntry | undefined): boolean {
  if (!other) return false;
  const compact = (entry: ToolEntry): string => printCompact(definitionOf(entry) ?? null);
  return tool.text === other.text || compact(tool) === compact(other);
}

/** The calls that a turn's reply leaves to be answered. None while it has no reply. */
export function openCallsIn(turn: Turn | undefined): ToolCall[] {
  return turn?.result ? openCalls(turn.result.reply) : [];
}

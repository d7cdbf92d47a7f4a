import { asString } from '../document/json';
import { enabledTools, labelOf } from '../workspace/tools';
import { newId, type RequestSettings, type ToolEntry, type Workspace } from '../workspace/workspace';
import { type Conversation, changesSince, type Turn, toolCalled, withRetry } from './conversation';
import { type Block, toolCallsOf } from './reply';
import { unforced, withModel } from './settings';

// What a conversation becomes when one of its turns is sent under today's settings.

/** What the user says in a turn. */
export type Said = Pick<Turn, 'prompt' | 'answers'>;

/** The workspace's. A conversation with settings of its own keeps those that the user has not changed since. */
export function settingsNow({ baseline, turns }: Conversation, { settings }: Workspace): RequestSettings {
  const own = turns.findLast(({ prompt }) => prompt !== undefined)?.settings;
  if (!baseline || !own) return settings;
  const names = Object.keys({ ...baseline, ...settings }) as (keyof RequestSettings)[];
  const changes = names.filter((name) => settings[name] !== baseline[name]).map((name) => [name, settings[name]]);
  const merged: RequestSettings = { ...own, ...Object.fromEntries(changes) };
  return changes.length > 0 ? withModel(merged, merged.model) : merged;
}

/** Readies the last turn to be sent under today's settings. A reply that it had is kept as an earlier try. */
export function withSettingsNow(conversation: Conversation, workspace: Workspace): Conversation {
  const { turns } = withRetry(conversation);
  const last = turns.at(-1);
  if (!last) return conversation;
  const now = settingsNow(conversation, workspace);
  const settings = last.prompt === undefined ? unforced(now) : now;
  return { ...conversation, turns: turns.with(-1, { ...last, settings }) };
}

/** Nothing is bound to the tools of a conversation that never got going, so mended ones take their place. */
export function retried(conversation: Conversation, workspace: Workspace): Conversation {
  const ready = withSettingsNow(conversation, workspace);
  return ready.turns.length === 1 ? withToolsNow(ready, workspace) : ready;
}

/** A new conversation that is this one up to a turn, which is ready to be sent again with today's tools. */
export function branchAt(conversation: Conversation, index: number, workspace: Workspace, edit?: Said): Conversation {
  const turn = conversation.turns[index];
  if (!turn) throw new RangeError(`The conversation has no turn ${index}.`);
  const { result: _result, replaced: _replaced, isLeftOut: _isLeftOut, ...unsent } = turn;
  const turns = [...conversation.turns.slice(0, index), { ...unsent, ...edit }];
  const branch = { ...conversation, id: newId(), startedAt: Date.now(), isRecorded: undefined, turns };
  return withToolsNow(withSettingsNow(branch, workspace), workspace);
}

function withToolsNow(conversation: Conversation, workspace: Workspace): Conversation {
  const tools = enabledTools(workspace);
  const { system } = settingsNow(conversation, workspace);
  const isSame = system === conversation.system && !changesSince(conversation, workspace).includes('tools');
  const turns = isSame ? conversation.turns : conversation.turns.map((turn) => rebound(turn, conversation, tools));
  return { ...conversation, system, tools, turns };
}

/** Thinking is bound to the old tools, so it goes. A call follows its tool to a new name. */
function rebound(turn: Turn, conversation: Conversation, tools: readonly ToolEntry[]): Turn {
  if (!turn.result) return turn;
  const { reply } = turn.result;
  const renamed = new Map<Block, Block>();
  for (const call of toolCallsOf(reply)) {
    const id = toolCalled(conversation, call)?.id;
    const tool = tools.find((each) => each.id === id);
    if (tool) renamed.set(call.block, { ...call.block, content: { ...call.block.content, name: labelOf(tool) } });
  }
  const blocks = reply.blocks
    .filter(({ content }) => !asString(content.type)?.endsWith('thinking'))
    .map((block) => renamed.get(block) ?? block);
  return { ...turn, result: { ...turn.result, reply: { ...reply, blocks } } };
}

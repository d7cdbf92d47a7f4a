import { asObject, asString, type Json } from '../document/json';
import { formatCount, listOf } from '../words';
import type { ImportedTool, Loss } from './types';

const NAMES_SHOWN = 3;

export function toolName(tool: Json | undefined): string {
  const { name, type } = asObject(tool) ?? {};
  return asString(name) || asString(type) || 'unnamed';
}

export function lossesOf(tool: Json | undefined, messages: Iterable<string>): Loss[] {
  return Array.from(new Set(messages), (message) => ({ message, tool: toolName(tool) }));
}

/** So that what was not read never passes for known. */
export function unreadLosses({ definition, unread = [] }: Pick<ImportedTool, 'definition' | 'unread'>): Loss[] {
  const messages = unread.map(({ reason, place }) => {
    const where = place ? `${place.file ? `${place.file}:` : 'Line '}${place.line}: ` : '';
    return `Not all of it was read, so it may be incomplete. ${where}${reason}`;
  });
  return lossesOf(definition, messages);
}

/** One line for each kind of loss, with the tools that it concerns. */
export function describeLosses(losses: readonly Loss[]): string[] {
  const toolsByMessage = new Map<string, Set<string>>();
  for (const { message, tool } of losses) {
    const tools = toolsByMessage.get(message) ?? new Set();
    toolsByMessage.set(message, tool === undefined ? tools : tools.add(tool));
  }
  return Array.from(toolsByMessage, ([message, tools]) =>
    tools.size ? `${message} (${someOf([...tools])})` : message,
  );
}

function someOf(names: readonly string[]): string {
  if (names.length <= NAMES_SHOWN + 1) return listOf(names);
  return listOf([...names.slice(0, NAMES_SHOWN), `${formatCount(names.length - NAMES_SHOWN)} more`]);
}

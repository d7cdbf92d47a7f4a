import { CACHE_POINT } from '../../../claude/message-fields';
import { asArray, asObject, asString, isObject, type Json, type JsonObject, type Path } from '../../../document/json';
import { memoize } from '../../../memoize';

export interface Block {
  readonly block: JsonObject;
  /** From the request body. */
  readonly path: Path;
}

/** Messages of one role in a row, which the API joins. */
export interface Turn {
  readonly role: 'user' | 'assistant';
  readonly blocks: Block[];
}

const readTurns = memoize((messages: readonly Json[]): Turn[] => {
  const turns: Turn[] = [];
  for (const [index, message] of messages.entries()) {
    const { role, content } = asObject(message) ?? {};
    if (role !== 'user' && role !== 'assistant') continue;
    if (turns.at(-1)?.role !== role) turns.push({ role, blocks: [] });
    turns.at(-1)?.blocks.push(...blocksIn(content, ['messages', index, 'content']));
  }
  return turns;
});

export function turnsOf(body: JsonObject): readonly Turn[] {
  return readTurns(asArray(body.messages));
}

/** A string is short for one text block. */
export function blocksIn(content: Json | undefined, path: Path): Block[] {
  if (typeof content === 'string') return [{ block: { type: 'text', text: content }, path }];
  return asArray(content).flatMap((block, index) =>
    isObject(block) && block.type !== CACHE_POINT ? { block, path: [...path, index] } : [],
  );
}

export function blocksOfType(turn: Turn | undefined, type: string): Block[] {
  return turn?.blocks.filter(({ block }) => block.type === type) ?? [];
}

/** The id of a call, or of the call that a result answers. */
export function callIdOf({ block }: Block): string | undefined {
  return asString(block.tool_use_id ?? block.id);
}

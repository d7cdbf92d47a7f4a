import { asArray, asString, isArray, isObject, type Json, type JsonObject, valueAt } from '../document/json';
import type { CaseDraft } from '../workspace/cases';

/** Thinking is bound to the tools that it was written under, and an eval is there to change those. */
export function withoutThinking(messages: readonly JsonObject[]): JsonObject[] {
  return messages.flatMap((message) => {
    if (!isArray(message.content)) return [message];
    const content = blocksOf(message).filter(({ type }) => type !== 'thinking' && type !== 'redacted_thinking');
    if (content.length === message.content.length) return [message];
    return content.length > 0 ? [{ ...message, content }] : [];
  });
}

/** What a case sends first. */
export function openingMessages({ history = [], prompt }: CaseDraft): JsonObject[] {
  return [...withoutThinking(history), ...(prompt.trim() ? [{ role: 'user', content: prompt }] : [])];
}

export function blocksOf({ content }: JsonObject): JsonObject[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : asArray(content).filter(isObject);
}

/** The last thing that the user said in these messages. */
export function lastWords(messages: readonly JsonObject[]): string | undefined {
  const said = messages.filter(({ role }) => role === 'user').flatMap(blocksOf);
  return said.map(({ text }) => asString(text)).findLast(Boolean);
}

/** The tools that a result says were found, by the search of the API or by one that the user runs. */
export function referencedTools(block: JsonObject): Json[] {
  return [['content', 'tool_references'], ['content']]
    .flatMap((path) => asArray(valueAt(block, path)))
    .flatMap((reference) => valueAt(reference, ['tool_name']) ?? []);
}

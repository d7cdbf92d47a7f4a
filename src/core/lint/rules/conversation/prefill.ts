import { LAST_PREFILL_VERSION } from '../../../claude/request-fields';
import { SOURCES } from '../../../claude/sources';
import { asArray, asObject, asString } from '../../../document/json';
import { remove } from '../../../document/operations';
import { suggestion } from '../../fixes';
import type { RequestRule } from '../../rule';
import { requestWith } from '../examples';

/** What someone could write by hand. Any other block comes from a turn that the API began. */
const PREFILL_BLOCKS = new Set(['text', 'thinking', 'redacted_thinking', 'tool_use']);

const question = { role: 'user', content: 'Where is parcel PX-8841?' };

export const prefill: RequestRule = {
  id: 'prefill',
  scope: 'request',
  severity: 'error',
  title: 'The request ends with an assistant message',
  reason:
    'Models from 4.6 on refuse a prefilled answer. Use a structured output, or ask for the form in the prompt. A turn that a server tool paused is no prefill: sending it back resumes it.',
  source: SOURCES.errors,
  examples: {
    bad: requestWith({ messages: [question, { role: 'assistant', content: '{' }] }),
    good: requestWith({ messages: [question] }),
  },
  check({ body, tools, model: { id, facts } }) {
    const messages = asArray(body.messages);
    const last = asObject(messages.at(-1));
    if (last?.role !== 'assistant' || !facts || facts.version <= LAST_PREFILL_VERSION) return [];
    const types = asArray(last.content).map((block) => asString(asObject(block)?.type) ?? '');
    if (types.some((type) => !PREFILL_BLOCKS.has(type))) return [];
    const path = ['messages', messages.length - 1];
    const fixes = [suggestion('Remove it', remove(path))];
    const message = `${id} refuses a final assistant message`;
    const mayBePaused = types.length > 0 && tools.some(({ builtin }) => builtin?.side === 'server');
    return mayBePaused
      ? [{ path, message: `${message}, unless it resumes a paused turn.`, severity: 'warning', fixes }]
      : [{ path, message: `${message}.`, fixes }];
  },
};

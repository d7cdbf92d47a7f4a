import type { Conversation, Turn } from '../../core/run/conversation';
import { DRY_RUN_MODEL } from '../../core/run/reply';
import { instructionOf } from '../../core/workspace/request';
import type { RequestSettings } from '../../core/workspace/workspace';

export function responderOf({ isDryRun, turns }: Conversation): string {
  return isDryRun ? 'Dry run' : (turns[0]?.settings.model.replace(/^claude-/, '') ?? '');
}

/** The time of day for a conversation of today, and otherwise the date. */
export function timeOf({ startedAt, isRecorded }: Conversation): string {
  if (isRecorded) return 'recorded';
  const start = new Date(startedAt);
  const isToday = start.toDateString() === new Date().toDateString();
  return start.toLocaleString([], isToday ? { timeStyle: 'short' } : { month: 'short', day: 'numeric' });
}

/** A conversation that was run again from the middle can hold both kinds of turn. */
export function isSimulated({ isDryRun }: Conversation, { result }: Turn): boolean {
  return result?.reply.blocks.length ? result.reply.envelope.model === DRY_RUN_MODEL : isDryRun;
}

export function choiceOf(settings: RequestSettings): string {
  const { toolChoice, forcedTool } = settings;
  if (instructionOf(settings)) return 'auto, with an instruction';
  return toolChoice === 'tool' ? `tool ${forcedTool}` : toolChoice;
}

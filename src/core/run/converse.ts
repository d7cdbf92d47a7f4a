import {
  type Dialogue,
  nextStep,
  openCalls,
  requestOf,
  type ToolResult,
  withFollowUp,
  withResult,
  withRetry,
} from './conversation';
import { stopReasonOf, type ToolCall } from './reply';
import type { Streamer } from './transport';
import { runTurn, type TurnOptions } from './turn';

const MISFIT = 'schema_enforcement_failed';

export interface ConverseOptions<Talk extends Dialogue> extends TurnOptions {
  /**
   * Gives a call's result, or nothing to leave it open. It may wait, for a click or a server, but not past the signal.
   * The calls of one reply are asked for together.
   */
  readonly answer?: (call: ToolCall, dialogue: Talk) => ToolResult | undefined | Promise<ToolResult | undefined>;
  /** The most turns that the dialogue may have, counting those that it came with. */
  readonly maxTurns: number;
  /** How often a reply that failed its strict schema is asked for again. */
  readonly schemaRetries?: number;
  /** Called before and after each request. The loop waits for it, so spending cannot run ahead of saving. */
  readonly onChange?: (dialogue: Talk) => void | Promise<void>;
}

export interface Conversed<Talk extends Dialogue> {
  readonly dialogue: Talk;
  /** `unusable`: the last request failed, or nothing can follow its reply. That turn's result says why. */
  readonly end: 'finished' | 'unanswered' | 'turn-limit' | 'unusable' | 'cancelled';
  /** The calls that `answer` left open. */
  readonly unanswered?: readonly ToolCall[];
}

/**
 * Carries a dialogue on from wherever it stands, until the model stops or something is missing. A last turn with no
 * usable reply is sent; one that has it is never sent again, so a saved dialogue can be resumed at no extra cost.
 */
export async function converse<Talk extends Dialogue>(
  transport: Streamer,
  start: Talk,
  { answer, maxTurns, schemaRetries = 0, onChange, ...options }: ConverseOptions<Talk>,
): Promise<Conversed<Talk>> {
  let dialogue = withRetry(start);
  for (;;) {
    const last = dialogue.turns.at(-1);
    if (!last?.result) {
      await onChange?.(dialogue);
      dialogue = withResult(dialogue, await runTurn(transport, requestOf(dialogue), options));
      await onChange?.(dialogue);
      continue;
    }

    const step = nextStep(last);
    if (step === 'prompt') return { dialogue, end: 'finished' };
    if (options.signal.aborted) return { dialogue, end: 'cancelled' };
    if (step === 'retry') {
      const misfits = [...(last.replaced ?? []), last.result].filter(({ reply }) => stopReasonOf(reply) === MISFIT);
      if (misfits.at(-1) !== last.result || misfits.length > schemaRetries) return { dialogue, end: 'unusable' };
      dialogue = withRetry(dialogue);
      continue;
    }

    // Checked first, so that no tool runs for a result that would not be sent.
    if (dialogue.turns.length >= maxTurns) return { dialogue, end: 'turn-limit' };
    const calls = openCalls(last.result.reply);
    const answers = await Promise.all(calls.map(async (call) => answer?.(call, dialogue)));
    if (options.signal.aborted) return { dialogue, end: 'cancelled' };
    if (!answers.every((result) => result !== undefined)) {
      return { dialogue, end: 'unanswered', unanswered: calls.filter((_, index) => !answers[index]) };
    }
    dialogue = withFollowUp(dialogue, answers);
  }
}

import { equalJson, type Json, type JsonObject, type Path, valueAt } from '../document/json';
import type { CheckInput } from '../schema/check-input';
import { Draft, TooLarge } from './draft';
import { Lessons } from './lessons';
import { mentionsIn } from './mentions';

const MAX_DRAFTS = 30;
/** Values are looked for in this much of a prompt. */
export const PROMPT_WINDOW = 2000;

interface SampleOptions {
  readonly checkInput: CheckInput;
  readonly prompt?: string;
  /** What "tomorrow" and "Friday" count from. */
  readonly today?: Date;
}

export interface Sample {
  readonly input: JsonObject;
  /** The places in it that the prompt gave no value for. */
  readonly madeUp?: readonly Path[];
  /** Why the input is not known to be valid, as a sentence. Absent when it is valid. */
  readonly doubt?: string;
}

/**
 * Input for a schema, with values from the prompt where it has them. Only `checkInput` runs the schema: each draft
 * goes to it, and the next draft avoids what it refused.
 */
export async function sampleInput(schema: Json, options: SampleOptions): Promise<Sample> {
  const { checkInput, today = new Date() } = options;
  const prompt = options.prompt?.trim().slice(0, PROMPT_WINDOW) ?? '';
  const mentions = mentionsIn(prompt, today);
  const lessons = new Lessons();
  let best: Sample = { input: {}, doubt: 'No value could be found that meets the whole schema.' };

  for (let count = 0; count < MAX_DRAFTS; count++) {
    const draft = new Draft(schema, prompt, mentions, lessons);
    let input: JsonObject | undefined;
    try {
      input = draft.build();
    } catch (error) {
      if (error instanceof TooLarge) return { input: {}, doubt: 'The schema expands into too many values.' };
      throw error;
    }
    if (!input || (count > 0 && equalJson(input, best.input))) break;

    const isMadeUp = (value?: Json): boolean => value !== undefined && value !== prompt;
    const sample = { input, madeUp: [...draft.madeUp.values()].filter((path) => isMadeUp(valueAt(input, path))) };
    const check = await checkInput(schema, input);
    if (check.status === 'could-not-check') return { ...sample, doubt: check.reason };
    const violations = check.status === 'valid' ? (check.formatMisses ?? []) : check.violations;
    if (!violations[0]) return sample;
    best = { ...sample, doubt: violations[0].message };
    lessons.learn(input, violations);
  }
  return best;
}

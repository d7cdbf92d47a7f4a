import { asObject, type JsonObject } from '../document/json';
import { type Dialogue, nextStep, openCalls, requestOf } from '../run/conversation';
import type { CaseDraft, CaseMock } from '../workspace/cases';
import { expectationFor } from '../workspace/match';
import { definitionsOf } from '../workspace/tools';
import type { ToolEntry } from '../workspace/workspace';
import { expectationOf } from './calls';
import { withoutThinking } from './history';
import { RUN_LIMITS } from './limits';
import { namesAmong, withToolNames } from './rename';
import { type Step, stepsOf } from './steps';

export interface TurnAsCase {
  /** Expects what the turn's reply did, after all that came before it. */
  readonly reply: CaseDraft;
  /** Expects every call from there until the model stopped. Absent if it did not go on. */
  readonly task?: CaseDraft;
}

/** A turn of a real conversation as a test, in the names that the tools have now. */
export function caseFromTurn(dialogue: Dialogue, index: number, toolsNow: readonly ToolEntry[]): TurnAsCase {
  const { turns } = dialogue;
  // A reply that the API paused is several turns, and is tested from its start.
  const isPaused = (at: number): boolean => turns.slice(at, at + 1).some((turn) => nextStep(turn) === 'resume');
  const start = turns.findLastIndex((_, at) => at <= index && (at === 0 || !isPaused(at - 1)));
  const end = turns.findIndex(
    (turn, at) => at > start && (turn.prompt !== undefined || !(turn.answers || isPaused(at - 1))),
  );
  const steps = stepsOf(turns.slice(start, end === -1 ? undefined : end));

  const messages = withoutThinking(requestOf(dialogue, start).messages as JsonObject[]);
  const last = messages.at(-1);
  const prompt = last?.role === 'user' && typeof last.content === 'string' ? last.content : '';
  const history = prompt ? messages.slice(0, -1) : messages;
  const opening = { ...(history.length > 0 && { history }), prompt };

  const calls = steps.map(({ blocks }) => expectationOf(blocks, definitionsOf(dialogue.tools)));
  const mocks = mocksOf(steps);
  const inNewNames = (draft: CaseDraft): CaseDraft => withToolNames(draft, namesAmong(dialogue.tools, toolsNow));
  const known = { ...opening, ...(mocks.length > 0 && { mocks }) };
  const limit = steps.length > RUN_LIMITS.defaultTurns / 2 && {
    maxTurns: Math.min(2 * steps.length, RUN_LIMITS.turns),
  };
  return {
    reply: inNewNames({ ...known, expect: calls[0] ?? [] }),
    task: steps.length > 1 ? inNewNames({ ...known, eventually: calls.flat(), ...limit }) : undefined,
  };
}

/** A tool that was called once answers any input, so that a model which words its query otherwise can carry on. */
function mocksOf(steps: readonly Step[]): CaseMock[] {
  const answered = steps.flatMap(({ replies, answers }) =>
    replies.flatMap(openCalls).flatMap(({ name, input }, index) => {
      const answer = answers[index];
      return answer ? { tool: name, input, content: answer.content, isError: answer.isError } : [];
    }),
  );
  return answered.map(({ input, ...mock }) => {
    const isOnly = answered.filter(({ tool }) => tool === mock.tool).length === 1;
    return isOnly ? mock : { ...mock, when: expectationFor(asObject(input) ?? {}) };
  });
}

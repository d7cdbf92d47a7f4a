import { asObject, type JsonObject } from '../document/json';
import { type Dialogue, nextStep, openCalls, requestOf, type Turn } from '../run/conversation';
import type { CaseDraft, CaseMock } from '../workspace/cases';
import { expectationFor } from '../workspace/match';
import { definitionOf, definitionsOf, labelOf } from '../workspace/tools';
import type { ToolEntry } from '../workspace/workspace';
import { expectationOf } from './calls';
import { withoutThinking } from './history';
import { RUN_LIMITS } from './limits';
import { namesAmong, withArgumentName, withToolNames } from './rename';
import { renameBetween } from './rename-parameter';
import { type Step, stepsOf } from './steps';

export interface TurnAsCase {
  /** Expects what the turn's reply did, after all that came before it. */
  readonly reply: CaseDraft;
  /** Expects every call from there until the model stopped. Absent if it did not go on. */
  readonly task?: CaseDraft;
}

/** A turn of a real conversation as a test, in the names that the tools have now. */
export function caseFromTurn(dialogue: Dialogue, index: number, toolsNow: readonly ToolEntry[]): TurnAsCase {
  // An eval never forces a call, in words either.
  const turns = dialogue.turns.map((turn) => ({ ...turn, settings: { ...turn.settings, asksInstead: undefined } }));
  // A reply that the API paused is several turns, and is tested from its start.
  const isPaused = (at: number): boolean => turns.slice(at, at + 1).some((turn) => nextStep(turn) === 'resume');
  const start = turns.findLastIndex((_, at) => at <= index && (at === 0 || !isPaused(at - 1)));
  const end = turns.findIndex(
    (turn, at) => at > start && (turn.prompt !== undefined || !(turn.answers || isPaused(at - 1))),
  );
  const steps = stepsOf(turns.slice(start, end === -1 ? undefined : end).map(withoutBrokenReply));

  const messages = withoutThinking(requestOf({ ...dialogue, turns }, start).messages as JsonObject[]);
  const last = messages.at(-1);
  const prompt = last?.role === 'user' && typeof last.content === 'string' ? last.content : '';
  const history = prompt ? messages.slice(0, -1) : messages;
  const opening = { ...(history.length > 0 && { history }), prompt };

  const calls = steps.map(({ blocks }) => expectationOf(blocks, definitionsOf(dialogue.tools)));
  const mocks = mocksOf(steps);
  const inNewNames = (draft: CaseDraft): CaseDraft => followRenames(draft, dialogue.tools, toolsNow);
  const known = { ...opening, ...(mocks.length > 0 && { mocks }) };
  const limit = steps.length > RUN_LIMITS.defaultTurns / 2 && {
    maxTurns: Math.min(2 * steps.length, RUN_LIMITS.turns),
  };
  return {
    reply: inNewNames({ ...known, expect: calls[0] ?? [] }),
    task: steps.length > 1 ? inNewNames({ ...known, eventually: calls.flat(), ...limit }) : undefined,
  };
}

/** A reply that failed or was cut off is nothing to expect, but the results that its turn sent still make mocks. */
function withoutBrokenReply(turn: Turn): Turn {
  return nextStep(turn) === 'retry' ? { ...turn, result: undefined } : turn;
}

function followRenames(draft: CaseDraft, then: readonly ToolEntry[], now: readonly ToolEntry[]): CaseDraft {
  const byId = new Map(now.map((tool) => [tool.id, tool]));
  const withArguments = then.reduce((each, tool) => {
    const later = byId.get(tool.id);
    const isEdited = later && later.text !== tool.text;
    const rename = isEdited && renameBetween(definitionOf(tool) ?? {}, definitionOf(later) ?? {});
    return rename ? withArgumentName(each, labelOf(tool), rename) : each;
  }, draft);
  return withToolNames(withArguments, namesAmong(then, now));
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

import { modelFacts } from '../claude/models';
import type { JsonObject } from '../document/json';
import { type Dialogue, toolCalled, triesOf } from '../run/conversation';
import { type Conversed, converse } from '../run/converse';
import { describeFailure, isRefusal } from '../run/failure';
import { stopReasonOf, type ToolCall, toolCallsOf } from '../run/reply';
import { withModel } from '../run/settings';
import type { Transport } from '../run/transport';
import type { CheckInput } from '../schema/check-input';
import { type EvalCase, expectedCalls, isTask } from '../workspace/cases';
import { UncheckedPattern, withPatterns } from '../workspace/match';
import { type Mock, mockFor } from '../workspace/mocks';
import { requestBody } from '../workspace/request';
import { definitionsOf } from '../workspace/tools';
import type { RequestSettings } from '../workspace/workspace';
import { callsIn } from './calls';
import { withDeferredMisses } from './deferred';
import { type Call, couldNotRun, type Grade, grade } from './grade';
import { gradeTask } from './grade-task';
import { openingMessages } from './history';
import { RUN_LIMITS } from './limits';
import { caseObstacle, isOffered } from './offered';
import { type Attempt, type PoolOptions, runPool, type Slot } from './pool';
import { keyOf, type RunPlan, resultKey, type Trial, type TrialResult } from './run';
import { stepsOf, type TrialTurn } from './steps';

export interface Engine {
  readonly transport: Transport;
  readonly checkInput: CheckInput;
}

export interface TrialOptions extends PoolOptions<TrialResult> {
  /** Tries that have no verdict. Each carries on from its last finished turn. */
  readonly begun?: readonly TrialResult[];
  /** Called after each request, and awaited, with what it would take to carry on from there. */
  readonly onTurn?: (unfinished: TrialResult) => void | Promise<void>;
}

/** For one reply that the API pauses, or cannot fit to a strict schema. */
const MOST_REQUESTS = 4;

/** Stop reasons after which the calls so far are not the model's answer. */
const UNGRADED_STOPS: ReadonlyMap<string | undefined, string> = new Map([
  ['max_tokens', 'The reply was cut off by max_tokens. Raise it and try again.'],
  ['model_context_window_exceeded', 'The reply was cut off by the context window. Switch some tools off.'],
  ['refusal', 'The model declined to answer this prompt.'],
  ['pause_turn', `The API was still pausing the reply after ${MOST_REQUESTS} turns.`],
  ['schema_enforcement_failed', `The API could not make the input fit a strict schema in ${MOST_REQUESTS} tries.`],
]);

/** Sends and grades the trials. It resolves with the reason if the endpoint kept it from sending them all. */
export async function runTrials(
  plan: RunPlan,
  trials: readonly Trial[],
  engine: Engine,
  { begun = [], onTurn, ...options }: TrialOptions,
): Promise<string | undefined> {
  const saved = new Map(begun.map((result) => [resultKey(result), result.turns]));
  const answering = new Set<string>();
  const refusals = new Map<string, string>();

  async function attempt(trial: Trial, { signal, whenFree }: Slot): Promise<Attempt<TrialResult> | undefined> {
    const { evalCase, model } = trial;
    if (refusals.has(model)) return undefined;
    const obstacle = caseObstacle(evalCase, definitionsOf(plan.tools));
    if (obstacle) return { value: unsentResult(trial, obstacle) };

    const start = dialogueOf(plan, trial, saved.get(keyOf(trial)));
    let turns: readonly TrialTurn[] = start.turns;
    const ending = await converse(engine.transport, start, {
      signal,
      maxRetries: 0,
      schemaRetries: MOST_REQUESTS - 1,
      maxTurns: isTask(evalCase) ? turnLimitOf(evalCase) : start.turns.length + MOST_REQUESTS - 1,
      answer: isTask(evalCase) ? (call, dialogue) => mockAnswer(evalCase, call, dialogue, engine) : undefined,
      async onChange(dialogue) {
        turns = dialogue.turns.map(({ answers, result, replaced }) => ({ answers, result, replaced }));
        saved.set(keyOf(trial), turns);
        if (!turns.at(-1)?.result) await whenFree();
        else await onTurn?.({ ...unsentResult(trial, 'It was cut short.'), turns, isUnfinished: true });
      },
    }).catch(unchecked);
    if ('outcome' in ending) return { value: { ...unsentResult(trial, ending.reason), turns } };

    const failure = turns.at(-1)?.result?.failure;
    if (!failure) answering.add(model);
    // Once a model has answered, a refusal can also be about a file that one history refers to.
    else if (isRefusal(failure) && !(evalCase.history && answering.has(model))) {
      refusals.set(model, `${model}: ${describeFailure(failure)}`);
      return undefined;
    }
    const judged = await judge(evalCase, ending, engine).catch(unchecked);
    const value = { ...unsentResult(trial, ''), ...judged, turns };
    return { value, failure, hasAdvanced: turns.length > start.turns.length };
  }

  return (await runPool(trials, attempt, options)) ?? ([...refusals.values()].join(' ') || undefined);
}

export function turnLimitOf({ maxTurns = RUN_LIMITS.defaultTurns }: Pick<EvalCase, 'maxTurns'>): number {
  return maxTurns;
}

export function trialRequest(plan: RunPlan, model: string, messages: readonly JsonObject[]): JsonObject {
  return requestBody(settingsFor(plan.settings, model), definitionsOf(plan.tools), messages);
}

export function unsentResult({ evalCase, model, repeat }: Trial, reason: string): TrialResult {
  return { caseId: evalCase.id, model, repeat, ...couldNotRun(reason), calls: [], turns: [] };
}

/** An eval measures the model's own choice, so it never forces one. Options that this model lacks are left out. */
function settingsFor(settings: RequestSettings, model: string): RequestSettings {
  const maxTokens = Math.min(settings.maxTokens, modelFacts(model)?.maxOutputTokens ?? Infinity);
  return { ...withModel(settings, model), toolChoice: 'auto', maxTokens };
}

function dialogueOf(plan: RunPlan, { evalCase, model }: Trial, saved: readonly TrialTurn[] = []): Dialogue {
  const settings = settingsFor(plan.settings, model);
  const turns = (saved.length > 0 ? saved : [{}]).map((turn: TrialTurn) => ({ ...turn, settings }));
  // The playground carries on from a text that was cut off. A verdict needs the whole of it.
  const last = turns.at(-1);
  if (last?.result?.outcome === 'truncated') {
    turns.splice(-1, 1, { ...last, result: undefined, replaced: triesOf([last]) });
  }
  return { system: settings.system, tools: plan.tools, history: openingMessages(evalCase), turns };
}

function unchecked(error: unknown): Grade {
  if (error instanceof UncheckedPattern) return couldNotRun(error.message);
  throw error;
}

function mockAnswer(
  { mocks = [] }: EvalCase,
  call: ToolCall,
  dialogue: Dialogue,
  { checkInput }: Engine,
): Promise<Mock | undefined> {
  const made = dialogue.turns.flatMap(({ result }) => (result ? toolCallsOf(result.reply) : []));
  const earlier = made
    .slice(
      0,
      made.findLastIndex(({ block }) => block === call.block),
    )
    .flatMap(({ name, input }) => (name === call.name ? [input] : []));
  const lists = [mocks.filter(({ tool }) => tool === call.name), toolCalled(dialogue, call)?.mocks];
  return withPatterns(checkInput, (test) => {
    const mock = lists.map((list) => mockFor(list, call.input, test, earlier)).find(Boolean);
    return mock && { content: mock.content, isError: mock.isError };
  });
}

async function judge(
  evalCase: EvalCase,
  { dialogue, end, unanswered = [] }: Conversed<Dialogue>,
  { checkInput }: Engine,
): Promise<Grade & { calls?: Call[] }> {
  const last = dialogue.turns.at(-1)?.result;
  if (last?.failure) return couldNotRun(describeFailure(last.failure));
  const turnLimit = isTask(evalCase) && end === 'turn-limit' ? turnLimitOf(evalCase) : undefined;
  const stop = last && UNGRADED_STOPS.get(stopReasonOf(last.reply));
  if (stop && !turnLimit) return couldNotRun(stop);
  if (isTask(evalCase) && end === 'unusable') return couldNotRun('The reply ended in a way that no result can follow.');

  const tools = definitionsOf(dialogue.tools);
  const steps = stepsOf(dialogue.turns);
  const { expect = [], never = [] } = evalCase;
  const firstCalls = await callsIn(steps.slice(0, 1), expect, tools, checkInput);
  const named = [...expectedCalls(evalCase), ...never.map((tool) => ({ tool }))];
  const calls = isTask(evalCase) ? await callsIn(steps, named, tools, checkInput) : firstCalls;
  const performance = {
    steps,
    firstCalls,
    calls,
    turnLimit,
    unanswered: unanswered.map(({ name, input }) => ({ tool: name, input: input as JsonObject })),
    isOffered: (tool: string) => isOffered(tool, tools),
  };
  const verdict = await withPatterns(checkInput, (test) =>
    isTask(evalCase) ? gradeTask(evalCase, performance, test) : grade(expect, calls, test),
  );
  return {
    ...withDeferredMisses(verdict, evalCase, performance, tools),
    calls: calls.map(({ tool, input, step, isError }) => ({ tool, input, step, ...(isError && { isError }) })),
  };
}

import { modelFacts } from '../claude/models';
import type { JsonObject } from '../document/json';
import { type Dialogue, triesOf } from '../run/conversation';
import { converse } from '../run/converse';
import { describeFailure } from '../run/failure';
import { stopReasonOf } from '../run/reply';
import { withModel } from '../run/settings';
import type { Transport } from '../run/transport';
import type { TurnResult } from '../run/turn';
import type { CheckInput } from '../schema/check-input';
import { messageOf } from '../words';
import { withPatterns } from '../workspace/match';
import { requestBody } from '../workspace/request';
import { definitionsOf } from '../workspace/tools';
import type { RequestSettings } from '../workspace/workspace';
import { callsIn } from './calls';
import { type Call, couldNotRun, type Grade, grade } from './grade';
import { caseObstacle } from './offered';
import { type Attempt, type PoolOptions, runPool } from './pool';
import { keptTurns, type RunPlan, type Trial, type TrialResult } from './run';

export interface Engine {
  readonly transport: Transport;
  readonly checkInput: CheckInput;
}

const MOST_TURNS = 4;

/** Stop reasons after which the calls so far are not the model's answer. */
const UNGRADED_STOPS: ReadonlyMap<string | undefined, string> = new Map([
  ['max_tokens', 'The reply was cut off by max_tokens. Raise it and run again.'],
  ['model_context_window_exceeded', 'The reply was cut off by the context window. Switch some tools off.'],
  ['refusal', 'The model declined to answer this prompt.'],
  ['pause_turn', `The API was still pausing the reply after ${MOST_TURNS} turns.`],
  ['schema_enforcement_failed', `The API could not make the input fit a strict schema in ${MOST_TURNS} tries.`],
]);

/** Sends and grades the trials. It resolves with the reason if the endpoint made it stop early. */
export function runTrials(
  plan: RunPlan,
  trials: readonly Trial[],
  engine: Engine,
  options: PoolOptions<TrialResult>,
): Promise<string | undefined> {
  return runPool(trials, (trial, signal) => attemptTrial(plan, trial, engine, signal), options);
}

export function trialRequest(plan: RunPlan, model: string, prompt: string): JsonObject {
  return requestBody(settingsFor(plan.settings, model), definitionsOf(plan.tools), [{ role: 'user', content: prompt }]);
}

function openingOf({ tools, settings }: RunPlan, model: string, prompt: string): Dialogue {
  return { system: settings.system, tools, turns: [{ prompt, settings: settingsFor(settings, model) }] };
}

export function unsentResult(trial: Trial, reason: string): TrialResult {
  return resultOf(trial, couldNotRun(reason), [], []);
}

/** An eval measures the model's own choice, so it never forces one. Options that this model lacks are left out. */
function settingsFor(settings: RequestSettings, model: string): RequestSettings {
  const maxTokens = Math.min(settings.maxTokens, modelFacts(model)?.maxOutputTokens ?? Infinity);
  return { ...withModel(settings, model), toolChoice: 'auto', maxTokens };
}

async function attemptTrial(
  plan: RunPlan,
  trial: Trial,
  { transport, checkInput }: Engine,
  signal: AbortSignal,
): Promise<Attempt<TrialResult>> {
  const { evalCase } = trial;
  const tools = definitionsOf(plan.tools);
  const obstacle = caseObstacle(evalCase, tools);
  if (obstacle) return { value: unsentResult(trial, obstacle) };

  const options = { signal, maxTurns: MOST_TURNS, maxRetries: 0, schemaRetries: MOST_TURNS - 1 };
  const { dialogue } = await converse(transport, openingOf(plan, trial.model, evalCase.prompt), options);
  const turns = triesOf(dialogue.turns);
  const last = turns.at(-1);
  const reason = last?.failure ? describeFailure(last.failure) : last && UNGRADED_STOPS.get(stopReasonOf(last.reply));
  if (reason) return { value: resultOf(trial, couldNotRun(reason), [], turns), failure: last?.failure };

  const blocks = keptTurns(turns).flatMap(({ reply }) => reply.blocks);
  const checked = await callsIn(blocks, evalCase.expect, tools, checkInput);
  const calls = checked.map(({ tool, input }) => ({ tool, input }));
  const verdict = await withPatterns(checkInput, (test) => grade(evalCase.expect, checked, test)).catch((error) =>
    couldNotRun(messageOf(error)),
  );
  return { value: resultOf(trial, verdict, calls, turns) };
}

function resultOf({ evalCase, model, repeat }: Trial, verdict: Grade, calls: Call[], turns: TurnResult[]): TrialResult {
  return { caseId: evalCase.id, model, repeat, ...verdict, calls, turns };
}

import { costOfUsage, formatCost, totalCost } from '../budget/cost';
import { estimateRequest } from '../budget/estimate';
import { modelFacts } from '../claude/models';
import type { JsonObject } from '../document/json';
import { memoize } from '../memoize';
import { triesOf } from '../run/conversation';
import { usageOf } from '../run/usage';
import { plural } from '../words';
import { type EvalCase, isTask } from '../workspace/cases';
import type { Mock } from '../workspace/mocks';
import { openingMessages } from './history';
import { entriesByName } from './offered';
import type { RunPlan, TrialResult } from './run';
import { trialRequest, turnLimitOf } from './trial';

/** Assumed lengths in tokens: a sentence and a call, what a model that thinks first adds, and a result. */
const REPLY_TOKENS = 120;
const THINKING_TOKENS = 200;
const RESULT_TOKENS = 50;

export interface Estimate {
  readonly requests: number;
  /** In US dollars, with no discount for caching. Absent if the prices of one of the models are unknown. */
  readonly cost?: number;
  /** How many turns a task takes is up to the model. */
  readonly hasTasks: boolean;
}

/** A task is taken to make the calls that it lists one at a time, or one call, and then to say that it is done. */
function likelyTurns(evalCase: EvalCase): number {
  return isTask(evalCase) ? Math.min(turnLimitOf(evalCase), (evalCase.eventually?.length || 1) + 1) : 1;
}

const tokensByModel = memoize((_part: EvalCase | Mock) => new Map<string, number>());

/** Remembered, since the estimate follows each keystroke in a case. */
function tokensIn(part: EvalCase | Mock, model: string): number {
  const known = tokensByModel(part);
  const messages = (): JsonObject[] =>
    'prompt' in part ? openingMessages(part) : [{ role: 'user', content: part.content }];
  const tokens = known.get(model) ?? estimateRequest({ messages: messages() }, model);
  known.set(model, tokens);
  return tokens;
}

/** For `share` of the plan: 2 for running it twice. */
export function estimateRun(plan: RunPlan, share = 1): Estimate {
  const costs = plan.models.flatMap((model) => {
    const shared = trialRequest(plan, model, []);
    const sharedTokens = estimateRequest(shared, model);
    const thinks = shared.thinking ? plan.settings.thinking !== 'disabled' : modelFacts(model)?.thinksByDefault;
    const output_tokens = REPLY_TOKENS + (thinks ? THINKING_TOKENS : 0);

    return plan.cases.flatMap((evalCase) => {
      let input_tokens = sharedTokens + tokensIn(evalCase, model);
      return Array.from({ length: likelyTurns(evalCase) }, (_, turn) => {
        const cost = costOfUsage({ input_tokens, output_tokens }, model);
        const tool = evalCase.eventually?.[turn]?.tool ?? '';
        const mock =
          evalCase.mocks?.find((each) => each.tool === tool) ?? entriesByName(plan.tools).get(tool)?.mocks?.[0];
        input_tokens += output_tokens + (mock ? tokensIn(mock, model) : RESULT_TOKENS);
        return cost;
      });
    });
  });
  const times = plan.repeat * share;
  const cost = totalCost(costs);
  return { requests: Math.round(costs.length * times), cost: cost && cost * times, hasTasks: plan.cases.some(isTask) };
}

/** "about 12 requests, estimated at $0.04". */
export function describeEstimate({ requests, cost, hasTasks }: Estimate, isDryRun = false): string {
  const price = cost === undefined ? 'at a price that is not known' : `estimated at ${formatCost(cost)}`;
  return `${hasTasks ? 'about ' : ''}${plural(requests, 'request')}, ${isDryRun ? 'simulated and free' : price}`;
}

/** What every reply cost by the usage that it reported, those that were replaced included. */
export function costOfResults(results: readonly TrialResult[]): number | undefined {
  return totalCost(
    results.flatMap(({ turns, model }) => triesOf(turns).map(({ reply }) => costOfUsage(usageOf(reply), model))),
  );
}

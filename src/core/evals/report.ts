import { type JsonObject, toPointer } from '../document/json';
import { printJson } from '../document/print';
import { groupBy } from '../group-by';
import { stopReasonOf, textOf } from '../run/reply';
import { type EvalCase, isTask } from '../workspace/cases';
import { definitionsOf } from '../workspace/tools';
import { fileCall } from './case-fields';
import { confusionOf, toolScores } from './confusion';
import { costOfResults } from './cost';
import { DETOURS, type Detour, detoursOf, type Effort, effortOf, tokensOf } from './effort';
import type { ArgumentDifference } from './grade';
import type { RunPlan, TrialResult } from './run';
import { stepsOf } from './steps';
import { summarize, tally } from './summary';

export interface ReportRow {
  /** The position of the case in the run, from 1. */
  readonly number: number;
  readonly evalCase: EvalCase;
  readonly result: TrialResult;
}

/** Results in the order of the models and cases, whatever order they arrived in. */
export function reportRows(plan: RunPlan, results: readonly TrialResult[], models = plan.models): ReportRow[] {
  return models.flatMap((model) =>
    summarize(plan.cases, results, model).cases.flatMap(({ evalCase, results: tries }, index) =>
      tries.map((result) => ({ number: index + 1, evalCase, result })),
    ),
  );
}

export function replyText({ turns }: TrialResult): string {
  return stepsOf(turns).at(-1)?.replies.map(textOf).join('') ?? '';
}

/** The page's export and the command's `--format json`. Fields may be added, but none is renamed or removed. */
export function jsonReport(plan: RunPlan, results: readonly TrialResult[], dryRun = false): string {
  return `${printJson(reportOf(plan, results, dryRun))}\n`;
}

export function reportOf(plan: RunPlan, results: readonly TrialResult[], dryRun = false): JsonObject {
  return {
    summary: { ...tally(results) },
    dry_run: dryRun,
    models: plan.models.map((model) => modelReport(plan, results, model)),
    results: reportRows(plan, results).map(resultReport),
    tools: definitionsOf(plan.tools),
  };
}

function modelReport(plan: RunPlan, results: readonly TrialResult[], model: string): JsonObject {
  const { passed, failed, errored, passRate, cases } = summarize(plan.cases, results, model);
  return {
    model,
    passed,
    failed,
    errored,
    pass_rate: passRate?.rate ?? null,
    interval: passRate ? [passRate.interval.low, passRate.interval.high] : null,
    per_try: effortReport(effortOf(cases)),
    flaky_cases: cases.flatMap(({ isFlaky }, index) => (isFlaky ? [index + 1] : [])),
    tools: toolScores(confusionOf(cases)).map(({ precision = null, recall = null, ...counts }) => ({
      ...counts,
      precision,
      recall,
    })),
  };
}

export function effortReport(effort: Effort | undefined): JsonObject | null {
  if (!effort) return null;
  const { detours, cost = null, ...means } = effort;
  const counts = (kind: Detour): JsonObject =>
    Object.fromEntries(
      [...groupBy(detours.get(kind) ?? [], ({ tool }) => tool)].map(([tool, { length }]) => [tool, length]),
    );
  return {
    ...means,
    cost_usd: cost,
    ...Object.fromEntries(DETOURS.map((kind) => [kind, counts(kind)])),
  };
}

function resultReport({ number, evalCase, result }: ReportRow): JsonObject {
  const lastReply = result.turns.at(-1)?.result?.reply;
  const detours = detoursOf(evalCase, result.calls);
  return {
    case: number,
    name: evalCase.name ?? null,
    prompt: evalCase.prompt,
    expect: (evalCase.expect ?? []).map(fileCall),
    ...(isTask(evalCase) && { task: taskReport(evalCase) }),
    model_written: evalCase.modelWritten === true,
    model: result.model,
    repeat: result.repeat,
    outcome: result.outcome,
    reason: result.reason,
    failed_step: result.step ?? null,
    deferred: result.deferred?.map((miss) => ({ ...miss })) ?? [],
    calls: result.calls.map(({ tool, input, step = 1, isError = false }, index) => ({
      tool,
      input,
      ...(isTask(evalCase) && { step, is_error: isError, detour: detours[index] ?? null }),
    })),
    differences: result.differences.map(differenceReport),
    text: replyText(result),
    stop_reason: (lastReply && stopReasonOf(lastReply)) ?? null,
    usage: tokensOf(result),
    turns: result.turns.length,
    cost_usd: costOfResults([result]) ?? null,
  };
}

function taskReport({ expect, eventually = [], never = [], reply = null }: EvalCase): JsonObject {
  return { checks_first_reply: expect !== undefined, eventually: eventually.map(fileCall), never, reply };
}

function differenceReport({ tool, path, ...values }: ArgumentDifference): JsonObject {
  return { tool, pointer: toPointer(path), ...values };
}

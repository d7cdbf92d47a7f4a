import { type JsonObject, toPointer } from '../document/json';
import { printJson } from '../document/print';
import { stopReasonOf, textOf } from '../run/reply';
import { usageOf } from '../run/usage';
import { sum } from '../sum';
import type { EvalCase } from '../workspace/cases';
import { definitionsOf } from '../workspace/tools';
import { confusionOf, toolScores } from './confusion';
import type { ArgumentDifference } from './grade';
import { keptTurns, type RunPlan, type TrialResult } from './run';
import { summarize, tally } from './summary';
import { fileCall } from './write-cases';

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

export function tokensOf({ turns }: TrialResult): { input_tokens: number; output_tokens: number } {
  const usages = turns.map(({ reply }) => usageOf(reply));
  const inputs = usages.flatMap((usage) => [
    usage.input_tokens,
    usage.cache_read_input_tokens,
    usage.cache_creation_input_tokens,
  ]);
  return { input_tokens: sum(inputs), output_tokens: sum(usages.map((usage) => usage.output_tokens)) };
}

export function replyText({ turns }: TrialResult): string {
  return keptTurns(turns)
    .map(({ reply }) => textOf(reply))
    .join('');
}

/** The page's export and the command's `--format json`. Fields may be added, but none is renamed or removed. */
export function jsonReport(plan: RunPlan, results: readonly TrialResult[], dryRun = false): string {
  const report: JsonObject = {
    summary: { ...tally(results) },
    dry_run: dryRun,
    models: plan.models.map((model) => modelReport(plan, results, model)),
    results: reportRows(plan, results).map(resultReport),
    tools: definitionsOf(plan.tools),
  };
  return `${printJson(report)}\n`;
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
    flaky_cases: cases.flatMap(({ isFlaky }, index) => (isFlaky ? [index + 1] : [])),
    tools: toolScores(confusionOf(cases)).map(({ precision = null, recall = null, ...counts }) => ({
      ...counts,
      precision,
      recall,
    })),
  };
}

function resultReport({ number, evalCase, result }: ReportRow): JsonObject {
  const lastReply = result.turns.at(-1)?.reply;
  return {
    case: number,
    prompt: evalCase.prompt,
    expect: evalCase.expect.map(fileCall),
    model_written: evalCase.modelWritten === true,
    model: result.model,
    repeat: result.repeat,
    outcome: result.outcome,
    reason: result.reason,
    calls: result.calls.map((call) => ({ ...call })),
    differences: result.differences.map(differenceReport),
    text: replyText(result),
    stop_reason: (lastReply && stopReasonOf(lastReply)) ?? null,
    usage: tokensOf(result),
  };
}

function differenceReport({ tool, path, ...values }: ArgumentDifference): JsonObject {
  return { tool, pointer: toPointer(path), ...values };
}

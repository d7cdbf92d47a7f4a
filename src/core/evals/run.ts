import type { EvalCase } from '../workspace/cases';
import type { RequestSettings, ToolEntry } from '../workspace/workspace';
import type { Call, Grade } from './grade';
import type { TrialTurn } from './steps';

/** What a run will do. It is frozen when the run starts, so later edits change neither it nor a resumed run. */
export interface RunPlan {
  /** The tools that were switched on. */
  readonly tools: readonly ToolEntry[];
  readonly settings: RequestSettings;
  readonly cases: readonly EvalCase[];
  readonly models: readonly string[];
  readonly repeat: number;
}

/** One case, tried once, on one model. */
export interface Trial {
  readonly evalCase: EvalCase;
  readonly model: string;
  /** Counts from 1. */
  readonly repeat: number;
}

export interface TrialResult extends Grade {
  readonly caseId: string;
  readonly model: string;
  readonly repeat: number;
  readonly calls: readonly Call[];
  /** None when nothing was sent. */
  readonly turns: readonly TrialTurn[];
  /** It is no result yet, and is saved only so that its finished turns are not paid for again. */
  readonly isUnfinished?: boolean;
}

/** A run as the page keeps it. */
export interface EvalRun extends RunPlan {
  readonly id: string;
  /** Counts from 1 in each workspace. */
  readonly number: number;
  readonly startedAt: number;
  /** Answered by the local responder, so it says nothing about Claude. */
  readonly dryRun: boolean;
  /** What it was for, when it was not an ordinary run. */
  readonly note?: string;
}

export interface RunRecord {
  readonly run: EvalRun;
  readonly results: readonly TrialResult[];
  readonly unfinished?: readonly TrialResult[];
}

/** Every case has its first try before any has its second, so a run that is cut short still covers the most. */
export function trialsOf({ cases, models, repeat }: RunPlan): Trial[] {
  return Array.from({ length: repeat }, (_, index) => index + 1).flatMap((round) =>
    cases.flatMap((evalCase) => models.map((model) => ({ evalCase, model, repeat: round }))),
  );
}

export function trialCount({ cases, models, repeat }: RunPlan): number {
  return cases.length * models.length * repeat;
}

/** Names a trial within its run. A later result under the same key replaces the earlier, so none counts twice. */
export function resultKey({ caseId, model, repeat }: Pick<TrialResult, 'caseId' | 'model' | 'repeat'>): string {
  return `${caseId} ${repeat} ${model}`;
}

export function keyOf(trial: Trial): string {
  return resultKey({ ...trial, caseId: trial.evalCase.id });
}

/** All that was paid for, with a verdict or without. */
export function triesIn({ results, unfinished = [] }: Omit<RunRecord, 'run'>): TrialResult[] {
  return [...results, ...unfinished];
}

export function withResults(record: RunRecord, arrived: readonly TrialResult[]): RunRecord {
  const tries = [...new Map([...triesIn(record), ...arrived].map((result) => [resultKey(result), result])).values()];
  const unfinished = tries.filter(({ isUnfinished }) => isUnfinished);
  const results = tries.filter(({ isUnfinished }) => !isUnfinished);
  return { run: record.run, results, ...(unfinished.length > 0 && { unfinished }) };
}

/** The trials that are worth sending: those with no result, and those that were sent but could not run. */
export function openTrials(plan: RunPlan, results: readonly TrialResult[]): Trial[] {
  const isSettled = ({ outcome, turns }: TrialResult): boolean => outcome !== 'could-not-run' || turns.length === 0;
  const settled = new Set(results.filter(isSettled).map(resultKey));
  return trialsOf(plan).filter((trial) => !settled.has(keyOf(trial)));
}

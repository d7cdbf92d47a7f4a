import * as v from 'valibot';
import type { Json } from '../document/json';
import { savedTurnResult } from '../run/saved-conversation';
import { DETAIL_FIELDS, RESULT_FIELDS, savedCase, savedTool } from '../workspace/saved-fields';
import { absentOr, anyJson, ifValid, objectOf, type Schema } from '../workspace/validate';
import { type DeferredMiss, SEARCH_CAUSES } from './deferred';
import type { ArgumentDifference, Call } from './grade';
import { OUTCOMES } from './outcome';
import { type EvalRun, type RunRecord, resultKey, type TrialResult, withResults } from './run';
import type { TrialTurn } from './steps';

/** Each result is a record of its own, saved after each turn, so a reload loses only the requests in flight. */
export interface SavedResult {
  readonly runId: string;
  readonly result: TrialResult;
}

const pathKey = v.union([v.string(), v.number()]);

const savedRun = objectOf<EvalRun>({
  id: v.string(),
  number: v.number(),
  startedAt: v.number(),
  dryRun: v.boolean(),
  note: absentOr(v.string()),
  tools: v.array(savedTool),
  settings: DETAIL_FIELDS.settings,
  cases: v.array(savedCase),
  models: v.array(v.string()),
  repeat: v.number(),
});

const savedResult = objectOf<SavedResult>({
  runId: v.string(),
  result: objectOf<TrialResult>({
    caseId: v.string(),
    model: v.string(),
    repeat: v.number(),
    outcome: v.picklist(OUTCOMES),
    reason: v.string(),
    differences: v.array(
      objectOf<ArgumentDifference>({ tool: v.string(), path: v.array(pathKey), expected: anyJson, actual: anyJson }),
    ),
    step: absentOr(v.number()),
    tools: absentOr(v.array(v.string())),
    deferred: absentOr(v.array(objectOf<DeferredMiss>({ tool: v.string(), cause: v.picklist(SEARCH_CAUSES) }))),
    calls: v.array(
      objectOf<Call>({ tool: v.string(), input: anyJson, step: absentOr(v.number()), isError: absentOr(v.boolean()) }),
    ),
    turns: v.array(
      objectOf<TrialTurn>({
        answers: absentOr(v.array(objectOf(RESULT_FIELDS))),
        result: absentOr(savedTurnResult),
        replaced: absentOr(v.array(savedTurnResult)),
      }),
    ),
    isUnfinished: absentOr(v.boolean()),
  }),
});

export function savedResultId({ runId, result }: SavedResult): string {
  return `${runId} ${resultKey(result)}`;
}

/** Newest first. A damaged record is passed over, and stays in storage as it is. */
export function loadRuns(runs: readonly Json[], results: readonly Json[]): RunRecord[] {
  const records = new Map(readable(runs, savedRun).map((run) => [run.id, { run, results: [] as TrialResult[] }]));
  for (const { runId, result } of readable(results, savedResult)) records.get(runId)?.results.push(result);
  return [...records.values()]
    .map((record) => withResults(record, []))
    .sort((a, b) => b.run.startedAt - a.run.startedAt);
}

function readable<T>(records: readonly Json[], schema: Schema<T>): T[] {
  return records.flatMap((record) => ifValid(schema, record) ?? []);
}

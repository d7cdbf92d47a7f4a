import { useStore } from 'zustand';
import { createStore, type StoreApi } from 'zustand/vanilla';
import { asString, valueAt } from '../../core/document/json';
import {
  type EvalRun,
  openTrials,
  type RunPlan,
  type RunRecord,
  type TrialResult,
  triesIn,
  withResults,
} from '../../core/evals/run';
import { loadRuns, savedResultId } from '../../core/evals/saved-run';
import { runTrials } from '../../core/evals/trial';
import { sleep } from '../../core/run/retry';
import { messageOf } from '../../core/words';
import { newId } from '../../core/workspace/workspace';
import type { App } from '../app';
import { usePart } from '../hooks';
import { type Lifetime, type Part, workspacePart } from '../parts';

export interface RunsState {
  /** Newest first. Absent while they load. */
  readonly records?: readonly RunRecord[];
  readonly active?: {
    readonly runId: string;
    /** Whether a rate limit is holding it up. */
    readonly isPaused: boolean;
  };
  /** The ids of the runs that another tab is sending. */
  readonly elsewhere?: readonly string[];
  /** Why the latest run gave up, if it did. */
  readonly stopped?: { readonly runId: string; readonly reason: string };
}

/** One workspace's eval runs. One goes at a time, and carries on while another view is showing. */
export interface Runs {
  readonly store: StoreApi<RunsState>;
  /** Resolves with the run's id once it has ended, or with nothing if it was cut short. */
  start: (plan: RunPlan, options?: { readonly note?: string }) => Promise<string | undefined>;
  /** Sends only the trials that have no verdict yet, with the definitions that the run began with. Says whether it ended. */
  resume: (runId: string) => Promise<boolean>;
  cancel: () => void;
  /** Looks at what other tabs have done to a run that this one holds as stopped. */
  refresh: (runId: string) => Promise<void>;
  remove: (runId: string) => void;
}

/** Of each kind, so that Dry runs never push out a run that was paid for. */
const RUNS_KEPT = 20;
/** Results can arrive far faster than anyone reads. */
const PAINT_EVERY_MS = 150;
const LOOK_ELSEWHERE_EVERY_MS = 1000;

export const RUNS: Part<Runs> = workspacePart(createRuns);

export function useRuns(): Runs {
  return usePart(RUNS);
}

export function useRunsState<Value>(selector: (state: RunsState) => Value): Value {
  return useStore(useRuns().store, selector);
}

function createRuns({ store: appStore, services, actions }: App, lifetime: Lifetime): Runs {
  const workspaceId = appStore.getState().workspace.id;
  const { history, checkInput } = services;
  const store = createStore<RunsState>(() => ({}));
  const records = (): readonly RunRecord[] => store.getState().records ?? [];
  const recordOf = (runId: string): RunRecord | undefined => records().find(({ run }) => run.id === runId);
  let cancelling = new AbortController();

  async function readSaved(): Promise<RunRecord[]> {
    return loadRuns(await history.list(workspaceId, 'eval-run'), await history.list(workspaceId, 'eval-result'));
  }
  const loaded = catchUp();
  void loaded.then(followOtherTabs);

  // Nothing is spent out of sight: leaving the workspace or the connection stops its run, which can be resumed.
  lifetime.signal.addEventListener('abort', () => cancelling.abort());
  lifetime.watch(({ connection }, previous) => {
    if (connection !== previous.connection) cancelling.abort();
  });

  function addResults(runId: string, arrived: readonly TrialResult[]): void {
    if (arrived.length === 0) return;
    const next = records().map((record) => (record.run.id === runId ? withResults(record, arrived) : record));
    store.setState({ records: next });
  }

  /** Takes in the runs that other tabs have made or are sending, and what they have added to `runId`. */
  async function catchUp(runId?: string): Promise<void> {
    const wereElsewhere = store.getState().elsewhere ?? [];
    // Asked before the results are read, so that a run which ends in between is not shown as stopped half-way.
    const ids = (await history.list(workspaceId, 'eval-run')).flatMap((run) => asString(valueAt(run, ['id'])) ?? []);
    const elsewhere: string[] = [];
    for (const id of ids.filter((each) => each !== store.getState().active?.runId)) {
      if (!(await services.unlessInAnotherTab(lockOf(id), async () => {}))) elsewhere.push(id);
    }
    const saved = await readSaved();
    const outdated = new Set([runId, ...wereElsewhere, ...elsewhere]);
    const added = saved.filter(({ run }) => !recordOf(run.id));
    const known = records().map((record) => {
      const stored = outdated.has(record.run.id) && saved.find(({ run }) => run.id === record.run.id);
      return stored ? withResults(record, triesIn(stored)) : record;
    });
    store.setState({ records: newestFirst([...known, ...added]), elsewhere });
  }

  async function followOtherTabs(): Promise<void> {
    while (store.getState().elsewhere?.length && !lifetime.signal.aborted) {
      await sleep(LOOK_ELSEWHERE_EVERY_MS, lifetime.signal);
      await catchUp();
    }
  }

  /** Resolves with whether it reached the end. */
  async function send(run: EvalRun, signal: AbortSignal, { isResumed = false } = {}): Promise<boolean> {
    const runId = run.id;
    const { connection } = appStore.getState();
    const arrived: TrialResult[] = [];
    let pausedUntil = 0;
    const painting = setInterval(() => {
      addResults(runId, arrived.splice(0));
      const isPaused = Date.now() < pausedUntil;
      if (isPaused !== store.getState().active?.isPaused) store.setState({ active: { runId, isPaused } });
    }, PAINT_EVERY_MS);

    async function save(result: TrialResult): Promise<void> {
      await history.put(workspaceId, 'eval-result', savedResultId({ runId, result }), { runId, result });
      arrived.push(result);
    }

    async function sendOpenTrials(): Promise<string | undefined> {
      if (run.dryRun !== (connection.kind === 'dry-run')) return 'A run cannot mix Dry run and real results.';
      const engine = { transport: await services.connect(connection), checkInput };
      const record = recordOf(runId) ?? { results: [] };
      return runTrials(run, openTrials(run, record.results), engine, {
        signal,
        begun: triesIn(record),
        // A Dry run costs nothing to do again.
        onTurn: run.dryRun ? undefined : save,
        onResult: save,
        onPause(until) {
          pausedUntil = until;
        },
      });
    }

    let reason: string | undefined;
    // Two tabs sending one run would pay for each trial twice.
    const hasSent = await services.unlessInAnotherTab(lockOf(runId), async () => {
      if (isResumed) {
        await catchUp(runId);
        saveRun(run);
      }
      reason = await sendOpenTrials().catch(messageOf);
    });
    if (!hasSent) {
      actions.notify(`Run ${run.number} is going in another tab, so nothing was sent from this one.`);
    }
    clearInterval(painting);
    addResults(runId, arrived);
    store.setState({ active: undefined, stopped: reason ? { runId, reason } : undefined });
    if (!hasSent) void catchUp().then(followOtherTabs);
    return hasSent && !reason && !signal.aborted;
  }

  /** Claims the one place for an active run. */
  function begin(runId: string): AbortSignal | undefined {
    if (store.getState().active) return undefined;
    cancelling = new AbortController();
    store.setState({ active: { runId, isPaused: false }, stopped: undefined });
    return cancelling.signal;
  }

  function forget(record: RunRecord): void {
    const { run } = record;
    store.setState({ records: records().filter((other) => other.run.id !== run.id) });
    const resultIds = triesIn(record).map((result) => savedResultId({ runId: run.id, result }));
    void history.remove(workspaceId, 'eval-run', [run.id]);
    void history.remove(workspaceId, 'eval-result', resultIds);
  }

  function saveRun(run: EvalRun): void {
    store.setState({ records: records().map((record) => (record.run.id === run.id ? { ...record, run } : record)) });
    void history.put(workspaceId, 'eval-run', run.id, run);
  }

  function keep(record: RunRecord): void {
    const { run } = record;
    store.setState({ records: newestFirst([record, ...records()]) });
    saveRun(run);
    for (const saved of triesIn(record).map((result) => ({ runId: run.id, result }))) {
      void history.put(workspaceId, 'eval-result', savedResultId(saved), saved);
    }
  }

  return {
    store,
    cancel: () => cancelling.abort(),

    async refresh(runId) {
      if (store.getState().active || store.getState().elsewhere?.length) return;
      await catchUp(runId);
      void followOtherTabs();
    },

    async start(plan, { note } = {}) {
      const id = newId();
      const signal = begin(id);
      if (!signal) return undefined;
      await loaded;
      await catchUp();
      const dryRun = appStore.getState().connection.kind === 'dry-run';
      const number = Math.max(0, ...records().map((record) => record.run.number)) + 1;
      const run: EvalRun = { ...plan, id, number, startedAt: Date.now(), dryRun, note };
      keep({ run, results: [] });
      const ofItsKind = records().filter((record) => record.run.dryRun === dryRun);
      for (const old of ofItsKind.slice(RUNS_KEPT)) forget(old);
      return (await send(run, signal)) ? id : undefined;
    },

    async resume(runId) {
      const record = recordOf(runId);
      const signal = record && begin(runId);
      if (!signal) return false;
      // A reply that was cut off says to raise max_tokens. A higher limit changes no reply that fitted the old one.
      const maxTokens = Math.max(record.run.settings.maxTokens, appStore.getState().workspace.settings.maxTokens);
      return send({ ...record.run, settings: { ...record.run.settings, maxTokens } }, signal, { isResumed: true });
    },

    remove(runId) {
      const record = recordOf(runId);
      if (!record || store.getState().active?.runId === runId || store.getState().elsewhere?.includes(runId)) return;
      forget(record);
      actions.notify(`Deleted run ${record.run.number}.`, { label: 'Undo', run: () => keep(record) });
    },
  };
}

function lockOf(runId: string): string {
  return `eval-run/${runId}`;
}

function newestFirst(records: readonly RunRecord[]): RunRecord[] {
  return records.toSorted((a, b) => b.run.startedAt - a.run.startedAt);
}

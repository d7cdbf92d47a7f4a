import { useStore } from 'zustand';
import { createStore, type StoreApi } from 'zustand/vanilla';
import {
  type EvalRun,
  openTrials,
  type RunPlan,
  type RunRecord,
  type TrialResult,
  withResults,
} from '../../core/evals/run';
import { loadRuns, savedResultId } from '../../core/evals/saved-run';
import { runTrials } from '../../core/evals/trial';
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
  /** Why the latest run gave up, if it did. */
  readonly stopped?: { readonly runId: string; readonly reason: string };
}

/** One workspace's eval runs. One goes at a time, and carries on while another view is showing. */
export interface Runs {
  readonly store: StoreApi<RunsState>;
  /** Resolves with the run's id once it has ended, or with nothing if it was cut short. */
  start: (
    plan: RunPlan,
    options?: { readonly note?: string; readonly signal?: AbortSignal },
  ) => Promise<string | undefined>;
  /** Sends only the trials that have no verdict yet, with the definitions that the run began with. */
  resume: (runId: string) => Promise<void>;
  cancel: () => void;
  remove: (runId: string) => void;
}

/** Of each kind, so that Dry runs never push out a run that was paid for. */
const RUNS_KEPT = 20;
/** Results can arrive far faster than anyone reads. */
const PAINT_EVERY_MS = 150;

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
  const loaded = readSaved().then((saved) => store.setState({ records: saved }));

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

  /** Takes in the runs that other tabs have made, and the verdicts that they have added to one. */
  async function catchUp(runId?: string): Promise<void> {
    await loaded;
    const saved = await readSaved();
    store.setState({ records: newestFirst([...records(), ...saved.filter(({ run }) => !recordOf(run.id))]) });
    const results = saved.find(({ run }) => run.id === runId)?.results ?? [];
    if (runId) {
      addResults(
        runId,
        results.filter(({ outcome }) => outcome !== 'could-not-run'),
      );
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

    async function sendOpenTrials(): Promise<string | undefined> {
      if (run.dryRun !== (connection.kind === 'dry-run')) return 'A run cannot mix Dry run and real results.';
      const engine = { transport: await services.connect(connection), checkInput };
      return runTrials(run, openTrials(run, recordOf(runId)?.results ?? []), engine, {
        signal,
        onPause(until) {
          pausedUntil = until;
        },
        async onResult(result) {
          await history.put(workspaceId, 'eval-result', savedResultId({ runId, result }), { runId, result });
          arrived.push(result);
        },
      });
    }

    let reason: string | undefined;
    // Two tabs sending one run would pay for each trial twice.
    const hasSent = await services.unlessInAnotherTab(`eval-run/${runId}`, async () => {
      if (isResumed) await catchUp(runId);
      reason = await sendOpenTrials().catch(messageOf);
    });
    if (!hasSent) {
      await catchUp(runId);
      actions.notify(`Run ${run.number} is going in another tab, so nothing was sent from this one.`);
    }
    clearInterval(painting);
    addResults(runId, arrived);
    store.setState({ active: undefined, stopped: reason ? { runId, reason } : undefined });
    return hasSent && !reason && !signal.aborted;
  }

  /** Claims the one place for an active run. */
  function begin(runId: string): AbortSignal | undefined {
    if (store.getState().active) return undefined;
    cancelling = new AbortController();
    store.setState({ active: { runId, isPaused: false }, stopped: undefined });
    return cancelling.signal;
  }

  function forget({ run, results }: RunRecord): void {
    store.setState({ records: records().filter((record) => record.run.id !== run.id) });
    const resultIds = results.map((result) => savedResultId({ runId: run.id, result }));
    void history.remove(workspaceId, 'eval-run', [run.id]);
    void history.remove(workspaceId, 'eval-result', resultIds);
  }

  function keep(record: RunRecord): void {
    const { run, results } = record;
    store.setState({ records: newestFirst([record, ...records()]) });
    void history.put(workspaceId, 'eval-run', run.id, run);
    for (const saved of results.map((result) => ({ runId: run.id, result }))) {
      void history.put(workspaceId, 'eval-result', savedResultId(saved), saved);
    }
  }

  return {
    store,
    cancel: () => cancelling.abort(),

    async start(plan, { note, signal: callerSignal } = {}) {
      const id = newId();
      const signal = begin(id);
      if (!signal) return undefined;
      await catchUp();
      const dryRun = appStore.getState().connection.kind === 'dry-run';
      const number = Math.max(0, ...records().map((record) => record.run.number)) + 1;
      const run: EvalRun = { ...plan, id, number, startedAt: Date.now(), dryRun, note };
      keep({ run, results: [] });
      const ofItsKind = records().filter((record) => record.run.dryRun === dryRun);
      for (const old of ofItsKind.slice(RUNS_KEPT)) forget(old);
      return (await send(run, callerSignal ? AbortSignal.any([signal, callerSignal]) : signal)) ? id : undefined;
    },

    async resume(runId) {
      const record = recordOf(runId);
      const signal = record && begin(runId);
      if (signal) await send(record.run, signal, { isResumed: true });
    },

    remove(runId) {
      const record = recordOf(runId);
      if (!record || store.getState().active?.runId === runId) return;
      forget(record);
      actions.notify(`Deleted run ${record.run.number}.`, { label: 'Undo', run: () => keep(record) });
    },
  };
}

function newestFirst(records: readonly RunRecord[]): RunRecord[] {
  return records.toSorted((a, b) => b.run.startedAt - a.run.startedAt);
}

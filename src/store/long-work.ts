import { useEffect, useState } from 'react';
import type { Pause, Steps } from '../core/steps';
import type { App } from './app';

/** Half a frame, so that a key that arrives meanwhile is still drawn in time. */
const SLICE_MS = 8;
/** Shorter work shows no progress, which would only flicker. */
const PROGRESS_EVERY_MS = 150;

export interface SliceOptions {
  readonly signal?: AbortSignal;
  /** Told the share that is done, from 0 to 1, a few times a second. */
  readonly onProgress?: (share: number) => void;
}

/** Lets the page paint and take input. Not a timer: a hidden tab gets only one of those each second. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.addEventListener('message', () => resolve(port1.close()));
    port1.start();
    port2.postMessage(null);
  });
}

/** Pauses whenever a slice of time is used up. */
export function slicer(): Pause {
  let sliceStart = performance.now();
  const restart = (): void => {
    sliceStart = performance.now();
  };
  return () => (performance.now() - sliceStart > SLICE_MS ? nextTask().then(restart) : undefined);
}

/** Takes the steps in slices of time. Resolves with nothing if it is aborted. */
export async function inSlices<Result>(steps: Steps<Result>, signal?: AbortSignal): Promise<Result | undefined> {
  const pause = slicer();
  while (!signal?.aborted) {
    const step = steps.next();
    if (step.done) return step.value;
    const paused = pause();
    if (paused) await paused;
  }
  return undefined;
}

/** `map` in slices of time, for items of which a single one may take long. */
export function mapInSlices<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Result,
  { signal, onProgress }: SliceOptions = {},
): Promise<Result[] | undefined> {
  function* steps(): Steps<Result[]> {
    const results: Result[] = [];
    let reportedAt = performance.now();
    for (const item of items) {
      if (onProgress && performance.now() - reportedAt > PROGRESS_EVERY_MS) {
        reportedAt = performance.now();
        onProgress(results.length / items.length);
      }
      yield;
      results.push(work(item));
    }
    return results;
  }
  return inSlices(steps(), signal);
}

/**
 * For work that the user asked for: the page shows its progress with a Cancel button. Other such work, or opening
 * another workspace, cancels it. The user can go on editing, so check the results against the state before using them.
 */
export async function mapWithProgress<Item, Result>(
  { store }: Pick<App, 'store'>,
  label: string,
  items: readonly Item[],
  work: (item: Item) => Result,
): Promise<Result[] | undefined> {
  const stop = new AbortController();
  const cancel = (): void => stop.abort();
  const show = (share?: number): void => store.setState({ work: { label, share, cancel } });
  store.getState().work?.cancel();
  show();
  const unsubscribe = store.subscribe(({ workspace }, before) => workspace.id === before.workspace.id || cancel());
  try {
    return await mapInSlices(items, work, { signal: stop.signal, onProgress: show });
  } finally {
    unsubscribe();
    if (store.getState().work?.cancel === cancel) store.setState({ work: undefined });
  }
}

export interface Mapped<Result> {
  /** Until `isDone`, those of the last run that finished. */
  readonly results: readonly Result[];
  readonly isDone: boolean;
  readonly share: number;
}

/** `useMemo` for a long `map`. It starts again when `items` or `work` is a new object. */
export function useMapInSlices<Item, Result>(items: readonly Item[], work: (item: Item) => Result): Mapped<Result> {
  const [finished, setFinished] = useState<{ items?: unknown; work?: unknown; results: Result[] }>({ results: [] });
  const [share, setShare] = useState(0);
  useEffect(() => {
    const stop = new AbortController();
    void mapInSlices(items, work, { signal: stop.signal, onProgress: setShare }).then(
      (results) => {
        setShare(0);
        if (results && !stop.signal.aborted) setFinished({ items, work, results });
      },
      // Thrown while rendering, it reaches the error boundary.
      (error: unknown) =>
        setShare(() => {
          throw error;
        }),
    );
    return () => stop.abort();
  }, [items, work]);
  return { results: finished.results, isDone: finished.items === items && finished.work === work, share };
}

const TYPING_PAUSE_MS = 200;

/** The value as it was at the last pause in typing, for figures that are not worth holding up a key. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

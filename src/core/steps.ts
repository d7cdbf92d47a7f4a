/** Long work that yields wherever it can be paused. The page runs it in slices of time, and the command all at once. */
export type Steps<Result> = Generator<void, Result>;

/** Gives a promise when it is time to let others run. */
export type Pause = () => Promise<void> | undefined;

export function allAtOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export async function withPauses<Result>(steps: Steps<Result>, pause?: Pause): Promise<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    const paused = pause?.();
    if (paused) await paused;
  }
}

/** A step for each item would cost more than most items do. */
const ITEMS_PER_STEP = 16;

export function* mapInSteps<Item, Result>(
  items: readonly Item[],
  work: (item: Item, index: number) => Result,
): Steps<Result[]> {
  const results: Result[] = [];
  for (let index = 0; index < items.length; index++) {
    if (results.push(work(items[index] as Item, index)) % ITEMS_PER_STEP === 0) yield;
  }
  return results;
}

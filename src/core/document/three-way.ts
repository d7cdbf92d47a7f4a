import { equalJson, isArray, isObject, type Json, type Path, valueAt } from './json';
import { type Operation, remove, set } from './operations';

/** A field in which two descendants of one value differ. A side that lacks the field has `undefined`. */
export interface Difference {
  readonly path: Path;
  readonly ours?: Json;
  readonly theirs?: Json;
  /** `both` is a conflict. */
  readonly changedBy: 'ours' | 'theirs' | 'both';
}

type Side = Json | undefined;

/** Lists whose members each side can add and remove without disturbing the other's. */
const SETS = new Set<Path[number] | undefined>(['required', 'enum']);

/** Compares objects by field, and anything else whole. What both sides changed alike is no difference. */
export function compareThreeWay(base: Side, ours: Side, theirs: Side, path: Path = []): Difference[] {
  if (equalJson(ours, theirs)) return [];
  if (isObject(ours) && isObject(theirs)) {
    return Object.keys({ ...ours, ...theirs }).flatMap((key) =>
      compareThreeWay(valueAt(base, [key]), valueAt(ours, [key]), valueAt(theirs, [key]), [...path, key]),
    );
  }
  if (equalJson(base, theirs)) return [{ path, ours, theirs, changedBy: 'ours' }];
  if (equalJson(base, ours)) return [{ path, ours, theirs, changedBy: 'theirs' }];
  const [before = [], mine = [], other = []] = [base, ours, theirs];
  if (!SETS.has(path.at(-1)) || !isArray(before) || !isArray(mine) || !isArray(other)) {
    return [{ path, ours, theirs, changedBy: 'both' }];
  }

  const merged = [
    ...mine.filter((item) => has(other, item) || !has(before, item)),
    ...other.filter((item) => !has(mine, item) && !has(before, item)),
  ];
  // Each side's change is then the step from the other's list to the merged one.
  const steps: Difference[] = [
    { path, ours: merged, theirs, changedBy: 'ours' },
    { path, ours, theirs: merged, changedBy: 'theirs' },
  ];
  return steps.filter((step) => !equalJson(step.ours ?? [], step.theirs ?? []));
}

const has = (list: readonly Json[], item: Json): boolean => list.some((other) => equalJson(other, item));

/** Gives the other side one side's value. */
export function toTake(side: 'ours' | 'theirs', difference: Difference): Operation {
  const value = difference[side];
  return value === undefined ? remove(difference.path) : set(difference.path, value);
}

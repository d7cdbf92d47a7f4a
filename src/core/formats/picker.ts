import { entriesOf, type Json, type JsonObject, type Path, valueAt } from '../document/json';

/** Takes fields from an object and remembers which, so that whatever a reader does not know is reported as lost. */
export class Picker {
  private readonly taken: Path[] = [];

  constructor(private readonly object: JsonObject) {}

  /** Null counts as absent: clients write it for every field that was not set. */
  peek(...path: Path): Json | undefined {
    return valueAt(this.object, path) ?? undefined;
  }

  take(...path: Path): Json | undefined {
    this.taken.push(path);
    return this.peek(...path);
  }

  /** Leaves a value of any other kind behind. */
  takeIf<T extends Json>(fits: (value: Json | undefined) => value is T, ...path: Path): T | undefined {
    const value = this.peek(...path);
    if (!fits(value)) return undefined;
    this.taken.push(path);
    return value;
  }

  /** The fields that hold something and were not taken. */
  leftovers(): Path[] {
    return leftoversIn(this.object, this.taken);
  }
}

function leftoversIn(value: Json, taken: readonly Path[]): Path[] {
  return entriesOf(value).flatMap(([key, member]) => {
    const below = taken.filter((path) => path[0] === key).map((path) => path.slice(1));
    if (below.some((path) => path.length === 0) || isEmpty(member)) return [];
    if (below.length === 0 || entriesOf(member).length === 0) return [[key]];
    return leftoversIn(member, below).map((path) => [key, ...path]);
  });
}

function isEmpty(value: Json): boolean {
  return value === null || (typeof value === 'object' && Object.keys(value).length === 0);
}

export const isText = (value: unknown): value is string => typeof value === 'string';
export const isNumber = (value: unknown): value is number => typeof value === 'number';
export const isFlag = (value: unknown): value is boolean => typeof value === 'boolean';

export function isOneOf<const T extends string>(choices: readonly T[]): (value: unknown) => value is T {
  return (value): value is T => choices.some((choice) => choice === value);
}

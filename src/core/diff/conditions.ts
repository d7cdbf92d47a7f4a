import { entriesOf, isArray, type Json } from '../document/json';
import { memoize } from '../memoize';
import type { Branch } from './branches';

/** `if`, `then` and `else`, or a dependency written as those. */
export interface Condition {
  readonly keyword: string;
  readonly test: Json;
  readonly met: Json;
  readonly unmet: Json;
}

const DEPENDENCIES = ['dependentRequired', 'dependentSchemas', 'dependencies'];

export const conditionsOf: (branch: Branch) => readonly Condition[] = memoize(({ parts, kind }: Branch) =>
  parts.flatMap((part) => [
    ...(part.if === undefined
      ? []
      : [{ keyword: 'if', test: part.if, met: part.then ?? true, unmet: part.else ?? true }]),
    ...(kind === 'object' ? DEPENDENCIES : []).flatMap((keyword) =>
      entriesOf(part[keyword]).map(([name, needs]) => ({
        keyword,
        test: { required: [name] },
        met: isArray(needs) ? { required: needs } : needs,
        unmet: true,
      })),
    ),
  ]),
);

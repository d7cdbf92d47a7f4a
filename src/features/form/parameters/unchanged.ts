import { equalData, isArray, type Json, type JsonObject } from '../../../core/document/json';
import { printCompact } from '../../../core/document/print';
import { spellingOf } from '../../../core/document/spelling';
import type { Problem } from '../../../core/lint/report';

interface Shown {
  readonly schema: JsonObject;
  readonly problems: readonly Problem[];
}

/** A key in the JSON editor parses the tool anew, so parts of the form compare what they show rather than object identity. */
export function showsTheSame(a: Shown, b: Shown): boolean {
  return isWrittenAlike(a.schema, b.schema) && equalData(a.problems, b.problems);
}

/** Equal, with keys in the same order and numbers spelled the same. */
function isWrittenAlike(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b || !a || !b || typeof a !== 'object' || typeof b !== 'object') return a === b;
  if (spellingOf(a) || spellingOf(b)) return printCompact(a) === printCompact(b);
  if (isArray(a) || isArray(b)) {
    return isArray(a) && isArray(b) && a.length === b.length && a.every((item, at) => isWrittenAlike(item, b[at]));
  }
  const [keys, others] = [Object.keys(a), Object.keys(b)];
  return keys.length === others.length && keys.every((key, at) => key === others[at] && isWrittenAlike(a[key], b[key]));
}

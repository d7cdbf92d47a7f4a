import type { Json, Path } from '../document/json';

export interface InputViolation {
  /** The argument at fault. A missing argument has the path it would have had. */
  readonly path: Path;
  readonly message: string;
}

export type InputCheck =
  /** In 2020-12 a `format` only annotates, so a value that misses its format is still valid. */
  | { readonly status: 'valid'; readonly formatMisses?: readonly InputViolation[] }
  | {
      readonly status: 'invalid';
      readonly violations: readonly InputViolation[];
      readonly formatMisses?: readonly InputViolation[];
    }
  | { readonly status: 'could-not-check'; readonly reason: string };

/**
 * Checks an input against a user's schema. That runs the schema as code, and a pattern can hang, so the page and
 * the command each supply one that works in a worker under a deadline. It never rejects.
 */
export type CheckInput = (schema: Json, input: Json) => Promise<InputCheck>;

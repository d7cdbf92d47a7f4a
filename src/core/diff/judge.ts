import type { Schemas } from './branches';
import type { Gap } from './gap';

/** Compares two schemas, in one of a few senses. */
export interface Judge {
  /** Whether a value may have keys that its schema does not name. */
  readonly countsUndeclared: boolean;
  /** Whether it is a gap that the second schema does not name a key, although it would let it pass. */
  readonly countsLostNames: boolean;
  /** What fits `own` and may not fit `other`. None means that everything does. */
  gaps(own: Schemas, other: Schemas): readonly Gap[];
  /** Whether exactly the same values fit both. */
  areSame(first: Schemas, second: Schemas): boolean;
}

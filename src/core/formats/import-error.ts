import type { Position } from '../document/locate';
import { INPUT_LIMITS } from '../input-limits';
import { formatCount } from '../words';

/** The only error that reading throws. Its message is written for the user, and starts with the line if it has one. */
export class ImportError extends Error {
  constructor(
    readonly reason: string,
    readonly position?: Position,
  ) {
    super(position ? `Line ${position.line}, column ${position.column}: ${reason}` : reason);
  }
}

/** The input was read in whole, and is about something else. */
export class NoTools extends ImportError {}

export function checkToolCount(count: number): void {
  if (count <= INPUT_LIMITS.tools) return;
  throw new ImportError(`This holds ${formatCount(count)} tools, and the limit is ${formatCount(INPUT_LIMITS.tools)}.`);
}

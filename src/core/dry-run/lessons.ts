import { type Json, type Path, toPointer, valueAt } from '../document/json';
import { printCompact } from '../document/print';
import type { InputViolation } from '../schema/check-input';

/** What the checker has said about earlier drafts of one input. */
export class Lessons {
  private readonly refused = new Set<string>();
  private readonly missing = new Map<string, string[]>();

  learn(input: Json, violations: readonly InputViolation[]): void {
    for (const { path } of violations) {
      const value = valueAt(input, path);
      const parent = path.slice(0, -1);
      if (value !== undefined) this.refused.add(keyOf(path, value));
      else this.missing.set(toPointer(parent), [...this.missingFrom(parent), String(path.at(-1))]);
    }
  }

  refuses(path: Path, value: Json): boolean {
    return this.refused.size > 0 && this.refused.has(keyOf(path, value));
  }

  /** Members that turned out to be needed, through `if` or `dependentRequired` for example. */
  missingFrom(path: Path): readonly string[] {
    return this.missing.get(toPointer(path)) ?? [];
  }
}

function keyOf(path: Path, value: Json): string {
  return printCompact([toPointer(path), value]);
}

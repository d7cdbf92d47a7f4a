import type { Subject } from '../lint/target';
import { type Change, isBreaking } from './change';
import { nameOf, type Pair, pairTools } from './pairs';
import { toolChanges } from './tool-changes';

export interface ToolDiff extends Pair {
  readonly status: 'added' | 'removed' | 'renamed' | 'changed' | 'unchanged';
  /** Its name now, or its last one. */
  readonly name: string;
  /** The gravest first. */
  readonly changes: readonly Change[];
}

const GRAVITY: readonly Change['kind'][] = ['breaking', 'unsure', 'less-safe', 'meaning', 'wording'];

/** How one set of tools became another. `idsLast` says that a tool has the same id in both. */
export function diffTools(base: readonly Subject[], head: readonly Subject[], idsLast = false): ToolDiff[] {
  return pairTools(base, head, idsLast).map(diffPair);
}

export function diffPair({ base, head }: Pair): ToolDiff {
  const [was = '', name = was] = [base && nameOf(base), head && nameOf(head)];
  const gone = (message: string): Change => ({ kind: 'breaking', parameter: '', message });
  if (!base) return { status: 'added', name, head, changes: [] };
  if (!head) return { status: 'removed', name, base, changes: [gone('The tool is gone.')] };

  const changes = toolChanges(base, head).sort((a, b) => GRAVITY.indexOf(a.kind) - GRAVITY.indexOf(b.kind));
  if (was === name) return { status: changes.length > 0 ? 'changed' : 'unchanged', name, base, head, changes };
  return { status: 'renamed', name, base, head, changes: [gone(`Calls to \`${was}\` now fail.`), ...changes] };
}

export function countBreaking(diffs: readonly ToolDiff[]): number {
  return diffs.reduce((count, { changes }) => count + changes.filter(isBreaking).length, 0);
}

/** The tools with a breaking change, and then the rest, each in their own order. */
export function breakingFirst(diffs: readonly ToolDiff[]): ToolDiff[] {
  const rankOf = ({ changes }: ToolDiff): number => (changes.some(isBreaking) ? 0 : 1);
  return diffs.toSorted((a, b) => rankOf(a) - rankOf(b));
}

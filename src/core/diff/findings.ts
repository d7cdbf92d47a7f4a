import { groupBy } from '../group-by';
import type { Finding } from '../lint/rule';

type Said = Pick<Finding, 'rule' | 'severity' | 'message'>;

/** It names the largest tools, which may be others now. */
const CEILING = 'token-ceiling';

export interface FindingChanges<Found> {
  readonly added: readonly Found[];
  readonly gone: readonly Found[];
}

/**
 * The findings that only one side has. `toolOf` gives a tool the same key on both sides. A finding that only changed a
 * figure is on both, and so is a hint of the same rule, or a ceiling that is still passed.
 */
export function findingChanges<Found extends Said>(
  before: readonly Found[],
  after: readonly Found[],
  toolOf: (finding: Found, side: 'base' | 'head') => string | number | undefined,
): FindingChanges<Found> {
  const keyOf = (finding: Found, side: 'base' | 'head'): string => {
    const { rule, severity, message } = finding;
    const words = severity === 'hint' || rule === CEILING ? '' : message.replace(/\b\d[\d,.]*\b/g, '');
    return [toolOf(finding, side), rule, severity, words].join('\n');
  };
  const old = groupBy(before, (finding) => keyOf(finding, 'base'));
  const added = after.filter((finding) => !old.get(keyOf(finding, 'head'))?.pop());
  return { added, gone: [...old.values()].flat() };
}

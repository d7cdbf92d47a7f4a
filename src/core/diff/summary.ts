import { PRICED_REQUESTS } from '../budget/budget';
import { formatCost } from '../budget/cost';
import { formatCount, listOf, plural } from '../words';
import type { Change } from './change';
import { countBreaking, type ToolDiff } from './diff';
import type { Impact } from './impact';

export const CHANGE_LABELS: Readonly<Record<Change['kind'], string>> = {
  breaking: 'breaking',
  unsure: 'may break',
  'less-safe': 'less safe',
  meaning: 'changed',
  wording: 'wording',
};

const STATUSES = ['added', 'removed', 'renamed', 'changed', 'unchanged'] as const;

/** "2 breaking changes." */
export function describeVerdict(diffs: readonly ToolDiff[]): string {
  const breaking = countBreaking(diffs);
  if (breaking > 0) return `${plural(breaking, 'breaking change')}.`;
  return diffs.every(({ status }) => status === 'unchanged') ? 'No change of meaning or wording.' : 'Nothing breaks.';
}

/** "Tools: 1 added, 2 changed and 40 unchanged." */
export function describeCounts(diffs: readonly ToolDiff[]): string {
  const counts = STATUSES.map((status) => [diffs.filter((diff) => diff.status === status).length, status] as const);
  return `Tools: ${listOf(counts.flatMap(([count, status]) => (count > 0 ? `${formatCount(count)} ${status}` : []))) || 'none'}.`;
}

export function describeImpact({ tokens: { before, after }, cost, cacheLostAt }: Impact): string[] {
  const [tokens, dollars] = after > before ? ['more', 'more'] : ['fewer', 'less'];
  const price = cost
    ? `, or ${formatCost(Math.abs(cost))} ${dollars} per ${formatCount(PRICED_REQUESTS)} uncached requests`
    : '';
  return [
    after === before
      ? `Estimated tokens a request stay at ${formatCount(after)}.`
      : `Estimated tokens a request go from ${formatCount(before)} to ${formatCount(after)}: ${formatCount(Math.abs(after - before))} ${tokens}${price}.`,
    cacheLostAt === undefined ? 'A cached prefix is kept.' : `A cached prefix is lost, from \`${cacheLostAt}\` on.`,
  ];
}

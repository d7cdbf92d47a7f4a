import type { ReactNode } from 'react';
import { type Budget, cachingOf, costsOf, PRICED_REQUESTS } from '../../core/budget/budget';
import { formatCost } from '../../core/budget/cost';
import { formatCount } from '../../core/words';
import type { RequestSettings } from '../../core/workspace/workspace';
import cardStyles from './Card.module.css';
import { ExactCount } from './ExactCount';
import styles from './Summary.module.css';

export function Summary({ budget, settings }: { budget: Budget; settings: RequestSettings }): ReactNode {
  const costs = costsOf(budget);
  const noPrices = `No prices are known for ${budget.model}`;
  const whenCached = cachingOf(budget).breakpoint ? 'One write, then reads' : 'Once a breakpoint is set';
  const cachedNote = costs?.cached === undefined ? 'Too short to cache' : whenCached;
  return (
    <section aria-label="Cost" className={cardStyles.card}>
      <dl className={styles.tiles}>
        <Tile label="Estimated tokens per request" value={`~${formatCount(budget.total)}`}>
          Input to {budget.model}, before any message
        </Tile>
        <Tile label="Uncached" value={roughly(costs?.uncached)}>
          {costs ? `Per ${formatCount(PRICED_REQUESTS)} requests` : noPrices}
        </Tile>
        <Tile label="Cached" value={roughly(costs?.cached)}>
          {costs ? cachedNote : noPrices}
        </Tile>
      </dl>
      <ExactCount budget={budget} settings={settings} />
    </section>
  );
}

function roughly(dollars: number | undefined): string {
  return dollars === undefined ? '–' : `~${formatCost(dollars)}`;
}

function Tile({ label, value, children }: { label: string; value: string; children: ReactNode }): ReactNode {
  return (
    <div className={styles.tile}>
      <dt>{label}</dt>
      <dd className={styles.value}>{value}</dd>
      <dd className={styles.note}>{children}</dd>
    </div>
  );
}

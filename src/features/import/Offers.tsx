import type { ReactNode } from 'react';
import { clipped } from '../../core/words';
import { Checkbox } from '../../ui/controls';
import styles from './Preview.module.css';
import type { Offer } from './stated';

interface OffersProps {
  offers: readonly Offer[];
  taken: readonly Offer[];
  onTake: (offer: Offer, isWanted: boolean) => void;
}

const LONGEST_SHOWN = 70;

export function Offers({ offers, taken, onTake }: OffersProps): ReactNode {
  if (offers.length === 0) return null;
  return (
    <div role="group" aria-label="Also take" className={styles.offers}>
      <span className={styles.muted}>Also take</span>
      {offers.map((offer) => (
        <Checkbox key={offer.label} checked={taken.includes(offer)} onValue={(isWanted) => onTake(offer, isWanted)}>
          <span title={offer.value}>
            {offer.label}: <code>{clipped(offer.value, LONGEST_SHOWN)}</code>
            {offer.replaces && (
              <span className={styles.muted}> in place of “{clipped(offer.replaces, LONGEST_SHOWN)}”</span>
            )}
          </span>
        </Checkbox>
      ))}
    </div>
  );
}

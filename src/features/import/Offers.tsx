import type { ReactNode } from 'react';
import { Checkbox } from '../../ui/controls';
import styles from './Preview.module.css';
import type { Offer } from './stated';

interface OffersProps {
  offers: readonly Offer[];
  taken: readonly Offer[];
  onTake: (offer: Offer, isWanted: boolean) => void;
}

const LONGEST_SHOWN = 70;

const shortened = (text: string): string => (text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text);

export function Offers({ offers, taken, onTake }: OffersProps): ReactNode {
  if (offers.length === 0) return null;
  return (
    <div role="group" aria-label="Also take" className={styles.offers}>
      <span className={styles.muted}>Also take</span>
      {offers.map((offer) => (
        <Checkbox key={offer.label} checked={taken.includes(offer)} onValue={(isWanted) => onTake(offer, isWanted)}>
          <span title={offer.value}>
            {offer.label}: <code>{shortened(offer.value)}</code>
            {offer.replaces && <span className={styles.muted}> in place of “{shortened(offer.replaces)}”</span>}
          </span>
        </Checkbox>
      ))}
    </div>
  );
}

import type { ReactNode } from 'react';
import type { Json } from '../../core/document/json';
import { printJson } from '../../core/document/print';
import { type Candidate, type Choices, conflictKey } from '../../core/formats/plan';
import { withIncoming } from '../../core/workspace/upstream';
import { Badge } from '../../ui/Badge';
import { DiffView } from '../../ui/DiffView';
import { Segmented } from '../../ui/Segmented';
import { MeaningChanges } from '../../widgets/changes/MeaningChanges';
import styles from './Preview.module.css';

interface UpdateDetailProps {
  candidate: Candidate;
  choices: Choices;
  onChoices: (choices: Choices) => void;
}

const SIDES = [
  { value: 'ours', label: 'Keep mine' },
  { value: 'theirs', label: 'Take theirs' },
] as const;

/** What became of a tool upstream, field by field, with a choice where the user changed the same field. */
export function UpdateDetail({ candidate, choices, onChoices }: UpdateDetailProps): ReactNode {
  const { status, held, changes, isContested, arrival } = candidate;
  if (status === 'unchanged') return <p className={styles.muted}>Nothing is new in it. It stays as you have it.</p>;
  if (status === 'removed') {
    const advice = isContested ? 'You have worked on it, so it stays unless you tick it.' : 'Untick it to keep it.';
    return <p>{`It is no longer in ${arrival.label}. ${advice}`}</p>;
  }

  function concede(key: string, isConceded: boolean): void {
    const conceded = new Set(choices.conceded);
    if (isConceded) conceded.add(key);
    else conceded.delete(key);
    onChoices({ ...choices, conceded });
  }

  const fields = changes.map((change) => {
    const key = conflictKey(candidate, change);
    const field = change.path.slice(1).join('.') || 'The whole tool';
    return (
      <div key={key} className={styles.change}>
        <div className={styles.line}>
          <code>{field}</code>
          {change.changedBy === 'both' && (
            <>
              <Badge tone="warning">you changed it too</Badge>
              <span className={styles.muted}>− yours, + theirs</span>
              <Segmented
                label={`Which ${field} to keep`}
                value={choices.conceded.has(key) ? 'theirs' : 'ours'}
                options={SIDES}
                onValue={(side) => concede(key, side === 'theirs')}
              />
            </>
          )}
        </div>
        <DiffView label={`${field}: yours, then theirs`} before={shown(change.ours)} after={shown(change.theirs)} />
      </div>
    );
  });
  const taken = changes.filter(
    (change) => change.changedBy !== 'both' || choices.conceded.has(conflictKey(candidate, change)),
  );
  return (
    <>
      <MeaningChanges before={held} after={held && withIncoming(held, taken)} />
      {fields}
    </>
  );
}

function shown(value: Json | undefined): string {
  if (value === undefined) return '(absent)';
  return typeof value === 'string' ? value : printJson(value);
}

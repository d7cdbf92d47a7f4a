import type { ReactNode } from 'react';
import { type Candidate, type Choices, changesTaken, conflictKey } from '../../core/formats/plan';
import { toggled } from '../../core/toggled';
import { withIncoming } from '../../core/workspace/upstream';
import { Badge } from '../../ui/Badge';
import { Segmented } from '../../ui/Segmented';
import { ConflictDiff } from '../../widgets/changes/ConflictDiff';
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
    onChoices({ ...choices, conceded: toggled(choices.conceded, [key], isConceded) });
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
        <ConflictDiff field={field} ours={change.ours} theirs={change.theirs} />
      </div>
    );
  });
  const taken = changesTaken(candidate, choices);
  return (
    <>
      <MeaningChanges before={held} after={held && withIncoming(held, taken)} />
      {fields}
    </>
  );
}

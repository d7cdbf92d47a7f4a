import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { asObject, asString } from '../../core/document/json';
import { type Candidate, type Choices, isTaken, resolutionOf, withTaken } from '../../core/formats/plan';
import { plural } from '../../core/words';
import { Badge } from '../../ui/Badge';
import { Checkbox, FilterInput } from '../../ui/controls';
import { EmptyState } from '../../ui/notices';
import { VirtualList } from '../../ui/VirtualList';
import styles from './CandidateList.module.css';
import { useErrors } from './use-errors';

interface CandidateListProps {
  candidates: readonly Candidate[];
  choices: Choices;
  shownIndex?: number;
  onShow: (index: number) => void;
  onChoices: (choices: Choices) => void;
}

const KEY_STEPS = new Map([
  ['ArrowDown', 1],
  ['ArrowUp', -1],
  ['PageDown', 10],
  ['PageUp', -10],
  ['End', Infinity],
  ['Home', -Infinity],
]);
const CLASH_LABELS = { 'keep-both': 'name taken', replace: 'replaces', skip: 'skipped' };
const ACTIONS = { new: 'Import', declined: 'Import', changed: 'Update', unchanged: 'Update', removed: 'Remove' };
const STATUS_LABELS = {
  new: 'added',
  declined: 'left out',
  changed: 'changed',
  unchanged: 'unchanged',
  removed: 'removed',
};
const STATUS_TONES = {
  new: 'accent',
  declined: 'neutral',
  changed: 'accent',
  unchanged: 'neutral',
  removed: 'accent',
} as const;

export function CandidateList({ candidates, choices, shownIndex, onShow, onChoices }: CandidateListProps): ReactNode {
  const [filter, setFilter] = useState('');
  const [focusIndex, setFocusIndex] = useState<number>();
  const matches = useMemo(() => matching(candidates, filter), [candidates, filter]);
  const active = Math.max(
    0,
    matches.findIndex(({ index }) => index === shownIndex),
  );
  const open = matches.filter(({ status }) => status !== 'unchanged').length;
  const taken = matches.filter((candidate) => isTaken(candidate, choices)).length;

  function onKeyDown(event: KeyboardEvent): void {
    const step = KEY_STEPS.get(event.key);
    const next = step && matches[Math.max(0, Math.min(matches.length - 1, active + step))];
    if (!next) return;
    event.preventDefault();
    onShow(next.index);
    setFocusIndex(next.index);
  }

  return (
    <div className={styles.pane}>
      <div className={styles.bar}>
        <Checkbox
          aria-label={filter ? 'Import every matching tool' : 'Import every tool'}
          title={filter ? 'Tick or untick the tools that match' : 'Tick or untick every tool'}
          checked={taken > 0 && taken === open}
          ref={(box) => {
            if (box) box.indeterminate = taken > 0 && taken < open;
          }}
          onValue={() => onChoices(withTaken(choices, matches, taken === 0))}
        />
        <FilterInput
          label="Filter the tools to import"
          placeholder={`Filter ${plural(candidates.length, 'tool')}`}
          value={filter}
          onValue={setFilter}
        />
      </div>
      {matches.length === 0 ? (
        <EmptyState title="No tool matches">{filter && 'Try a shorter filter.'}</EmptyState>
      ) : (
        <VirtualList
          label="Tools to import"
          items={matches}
          rowHeight={46}
          keyOf={({ index }) => index}
          activeIndex={active}
          onKeyDown={onKeyDown}
        >
          {(candidate, position) => (
            <Row
              candidate={candidate}
              choices={choices}
              isShown={candidate.index === shownIndex}
              isTabStop={position === active}
              wantsFocus={candidate.index === focusIndex}
              onFocused={() => setFocusIndex(undefined)}
              onShow={() => onShow(candidate.index)}
              onTake={(isWanted) => onChoices(withTaken(choices, [candidate], isWanted))}
            />
          )}
        </VirtualList>
      )}
    </div>
  );
}

interface RowProps {
  candidate: Candidate;
  choices: Choices;
  isShown: boolean;
  /** The list is one stop for Tab, however long it is. The arrow keys move within it. */
  isTabStop: boolean;
  wantsFocus: boolean;
  onFocused: () => void;
  onShow: () => void;
  onTake: (isWanted: boolean) => void;
}

function Row({ candidate, choices, isShown, isTabStop, wantsFocus, onFocused, onShow, onTake }: RowProps): ReactNode {
  const box = useRef<HTMLInputElement>(null);
  const errors = useErrors(candidate);
  const { name, clash, status, isContested, arrival } = candidate;
  const resolution = resolutionOf(candidate, choices);

  useEffect(() => {
    if (!wantsFocus) return;
    box.current?.focus();
    onFocused();
  }, [wantsFocus, onFocused]);

  return (
    <div className={styles.row} data-shown={isShown || undefined}>
      <Checkbox
        ref={box}
        className={styles.tick}
        aria-label={`${ACTIONS[status]} ${name}`}
        {...(status === 'unchanged' && { 'aria-disabled': true, title: 'There is nothing to update' })}
        tabIndex={isTabStop ? 0 : -1}
        checked={isTaken(candidate, choices)}
        onFocus={onShow}
        onValue={onTake}
      />
      <button type="button" className={styles.show} tabIndex={-1} aria-current={isShown || undefined} onClick={onShow}>
        <span className={styles.text}>
          <span className={styles.name}>{name}</span>
          <span className={styles.about}>{aboutOf(candidate).slice(0, 120) || 'No description'}</span>
        </span>
        {arrival.isUpdate && (
          <Badge tone={isContested ? 'warning' : STATUS_TONES[status]}>
            {isContested ? `${status}, edited here` : STATUS_LABELS[status]}
          </Badge>
        )}
        {clash && <Badge tone={resolution === 'skip' ? 'neutral' : 'warning'}>{CLASH_LABELS[resolution]}</Badge>}
        {errors.length > 0 && <Badge tone="error">{plural(errors.length, 'error')}</Badge>}
      </button>
    </div>
  );
}

function aboutOf({ tool }: Candidate): string {
  return tool.detail ?? asString(asObject(tool.definition)?.description) ?? '';
}

function matching(candidates: readonly Candidate[], filter: string): readonly Candidate[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return candidates;
  return candidates.filter((candidate) => {
    const text = `${candidate.name} ${aboutOf(candidate)}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

import type { ReactNode } from 'react';
import { type Budget, cachingOf } from '../../core/budget/budget';
import { cacheAllTools } from '../../core/budget/edits';
import { formatCount } from '../../core/words';
import { useApp } from '../../store/hooks';
import { Button } from '../../ui/Button';
import { Card, Meter } from './Card';
import styles from './Card.module.css';
import { changeTools } from './change-tools';

/** An estimate within this share of the minimum may fall on either side of it. */
const TOO_CLOSE_TO_CALL = 0.1;

export function CachingCard({ budget }: { budget: Budget }): ReactNode {
  const app = useApp();
  const { minimum, breakpoint, prefix, longestPrefix } = cachingOf(budget);
  const last = budget.loaded.at(-1);
  const kept = breakpoint ? prefix : longestPrefix;
  const isLongEnough = kept >= minimum.tokens;
  const whenLong = breakpoint ? 'On' : 'Not set';
  const toneWhenSet = isLongEnough ? 'ok' : 'warning';

  return (
    <Card title="Caching" status={isLongEnough ? whenLong : 'Too short'} tone={breakpoint ? toneWhenSet : 'neutral'}>
      <Meter
        label={breakpoint ? 'Tools up to the breakpoint' : 'Loaded tools'}
        value={kept}
        max={minimum.tokens}
        reading={`~${formatCount(kept)} tokens`}
        tone="accent"
      />
      <p>
        {isLongEnough
          ? `Long enough to cache: the minimum is ${formatCount(minimum.tokens)} tokens.`
          : `The API silently skips a prefix under ${formatCount(minimum.tokens)} tokens.`}
        {Math.abs(kept / minimum.tokens - 1) < TOO_CLOSE_TO_CALL && ' It is close, so count exactly to be sure.'}
        {breakpoint && breakpoint !== last && (
          <>
            {' '}
            About {formatCount(longestPrefix - prefix)} tokens follow the breakpoint on <code>{breakpoint.name}</code>{' '}
            and are paid in full.
          </>
        )}
        {longestPrefix < minimum.tokens && ' A breakpoint on a longer system prompt would cover the tools too.'}
      </p>
      {minimum.borrowedFrom && (
        <p className="muted-small">
          The minimum is unpublished for {budget.model}, so this is the figure for {minimum.borrowedFrom}.
        </p>
      )}
      {last && (
        <div className={styles.actions}>
          <Button
            small
            disabledBecause={breakpoint === last && 'The breakpoint is on the last loaded tool already.'}
            onClick={() => changeTools(app, 'Set the cache breakpoint', `Cached up to ${last.name}.`, cacheAllTools)}
          >
            {breakpoint && breakpoint !== last ? 'Move the breakpoint to the last tool' : 'Set the cache breakpoint'}
          </Button>
        </div>
      )}
    </Card>
  );
}

import { Calculator } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Budget } from '../../core/budget/budget';
import { countRequestOf } from '../../core/budget/count-request';
import { describeFailure, failureOf } from '../../core/run/failure';
import { formatCount, listOf } from '../../core/words';
import type { RequestSettings } from '../../core/workspace/workspace';
import { useApp, useAppState } from '../../store/hooks';
import { Button, LinkButton } from '../../ui/Button';
import { Notice, Spinner } from '../../ui/notices';
import styles from './Summary.module.css';

type Outcome =
  | { readonly state: 'counting' }
  | { readonly state: 'counted'; readonly tokens: number; readonly omitted: readonly string[] }
  | { readonly state: 'failed'; readonly message: string };

export function ExactCount({ budget, settings }: { budget: Budget; settings: RequestSettings }): ReactNode {
  const { services, actions } = useApp();
  const connection = useAppState((state) => state.connection);
  // A count describes the budget that it was made for, and goes when the tools or settings change.
  const [latest, setLatest] = useState<{ budget: Budget; outcome: Outcome }>();
  const outcome = latest?.budget === budget ? latest.outcome : undefined;
  const pending = useRef<AbortController>(undefined);
  useEffect(() => () => pending.current?.abort(), [budget]);

  async function count(): Promise<void> {
    pending.current = new AbortController();
    const { signal } = pending.current;
    const { body, omitted } = countRequestOf(budget, settings);
    setLatest({ budget, outcome: { state: 'counting' } });
    try {
      const tokens = await (await services.connect(connection)).countTokens(body, { signal });
      if (!signal.aborted) setLatest({ budget, outcome: { state: 'counted', tokens, omitted } });
    } catch (error) {
      if (signal.aborted) return;
      setLatest({ budget, outcome: { state: 'failed', message: describeFailure(failureOf(error)) } });
    }
  }

  const isDryRun = connection.kind === 'dry-run';
  const isCounting = outcome?.state === 'counting';
  return (
    <>
      <div className={styles.count}>
        <Button
          small
          icon={Calculator}
          disabledBecause={(isDryRun && 'Dry run cannot count tokens.') || (isCounting && 'Counting already.')}
          onClick={() => void count()}
        >
          Count exactly
        </Button>
        {isCounting && <Spinner>Counting…</Spinner>}
        <p role="status">
          {outcome?.state === 'counted' && <Counted {...outcome} />}
          {!outcome && !isDryRun && 'Sends the loaded tools and the system prompt to count_tokens, which is free.'}
          {!outcome && isDryRun && (
            <>
              These are offline estimates.{' '}
              <LinkButton onClick={() => actions.openDialog({ kind: 'connection' })}>Connect to count them</LinkButton>
            </>
          )}
        </p>
      </div>
      {outcome?.state === 'failed' && <Notice tone="error">Could not count. {outcome.message}</Notice>}
    </>
  );
}

function Counted({ tokens, omitted }: { tokens: number; omitted: readonly string[] }): ReactNode {
  return (
    <>
      The API counts <strong>{formatCount(tokens)} tokens</strong>, with a one-character message.
      {omitted.length > 0 && ` This count is partial: it cannot include ${listOf(omitted)}.`}
    </>
  );
}

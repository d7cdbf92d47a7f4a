import { type ReactNode, useEffect } from 'react';
import { describeEstimate, estimateRun } from '../../../core/evals/cost';
import { openTrials, trialCount } from '../../../core/evals/run';
import type { RunSide } from '../../../core/evals/summary';
import { isReordered, toolChanges } from '../../../core/evals/tool-changes';
import { describeFailure } from '../../../core/run/failure';
import { formatCount, listOf, plural } from '../../../core/words';
import { useEnabledTools } from '../../../store/evals/cases';
import { useRuns, useRunsState } from '../../../store/evals/runs';
import { useActions, useAppState } from '../../../store/hooks';
import { LinkButton } from '../../../ui/Button';
import { Notice } from '../../../ui/notices';

const NAMES_SHOWN = 3;

/** Whatever stands between these results and the truth about the tools as they are now. */
export function RunNotices({ viewed }: { viewed: RunSide }): ReactNode {
  const { openDialog } = useActions();
  const isActive = useRunsState(({ active }) => active?.runId === viewed.run.id);
  const isElsewhere = useRunsState(({ elsewhere }) => elsewhere?.includes(viewed.run.id));
  const isConnected = useAppState(({ connection }) => connection.kind !== 'dry-run');
  return (
    <>
      {viewed.run.dryRun && (
        <Notice>
          This is a Dry run: a local word matcher answered, not Claude. It says nothing about your descriptions.{' '}
          {!isConnected && (
            <LinkButton onClick={() => openDialog({ kind: 'connection' })}>Connect for real results</LinkButton>
          )}
        </Notice>
      )}
      {isElsewhere && (
        <Notice>
          This run is going on in another tab: {formatCount(viewed.results.length)} of{' '}
          {formatCount(trialCount(viewed.run))} so far.
        </Notice>
      )}
      {!isActive && !isElsewhere && <Unfinished viewed={viewed} isConnected={isConnected} />}
      <Outdated viewed={viewed} />
    </>
  );
}

function Unfinished({
  viewed: { run, results, unfinished },
  isConnected,
}: {
  viewed: RunSide;
  isConnected: boolean;
}): ReactNode {
  const { openDialog } = useActions();
  const { resume, refresh } = useRuns();
  const isBusy = useRunsState(({ active }) => active !== undefined);
  const reason = useRunsState(({ stopped }) => (stopped?.runId === run.id ? stopped.reason : undefined));
  const total = trialCount(run);
  const open = openTrials(run, results).length;
  const isOpen = open > 0;
  useEffect(() => {
    // Another tab may have carried it on meanwhile.
    const look = (): void => void refresh(run.id);
    if (isOpen) window.addEventListener('focus', look);
    return () => window.removeEventListener('focus', look);
  }, [isOpen, refresh, run.id]);
  if (!isOpen) return null;

  const isCutShort = results.length < total;
  const fitsConnection = run.dryRun !== isConnected;
  const estimate = estimateRun(run, open / total);
  const cause = results.find(({ outcome, turns }) => outcome === 'could-not-run' && turns.length > 0)?.reason;
  const refusal = unfinished
    ?.map(({ turns }) => turns.at(-1)?.result?.failure)
    .find((failure) => failure?.retryable === false);
  return (
    <Notice tone={reason ? 'error' : 'warning'}>
      {isCutShort
        ? `This run stopped after ${formatCount(results.length)} of ${plural(total, 'try', 'tries')}. `
        : `${plural(open, 'try', 'tries')} could not run, which counts as neither a pass nor a failure. `}
      {reason ?? (refusal ? describeFailure(refusal) : cause)}{' '}
      {fitsConnection && (
        <LinkButton disabledBecause={isBusy && 'Another run is going.'} onClick={() => void resume(run.id)}>
          {isCutShort ? 'Resume' : 'Retry'} ({describeEstimate(estimate, run.dryRun)})
        </LinkButton>
      )}{' '}
      {(reason || !fitsConnection) && (
        <LinkButton onClick={() => openDialog({ kind: 'connection' })}>
          {fitsConnection ? 'Check the connection' : `${run.dryRun ? 'Switch to Dry run' : 'Connect'} to carry on`}
        </LinkButton>
      )}
    </Notice>
  );
}

function Outdated({ viewed: { run } }: { viewed: RunSide }): ReactNode {
  const tools = useEnabledTools();
  const names = toolChanges(run.tools, tools).map(({ name }) => name);
  const hasNewSystem = useAppState(({ workspace }) => workspace.settings.system !== run.settings.system);
  const changed = names.length > NAMES_SHOWN ? [plural(names.length, 'tool')] : names;
  if (isReordered(run.tools, tools)) changed.push('the order of the tools');
  if (hasNewSystem) changed.push('the system prompt');
  if (changed.length === 0) return null;
  if (run.note) {
    return <Notice>This run was part of testing a proposal. What you have now differs in {listOf(changed)}.</Notice>;
  }
  return <Notice tone="accent">Changed since this run: {listOf(changed)}. Run again to see whether it helped.</Notice>;
}

import { FlaskConical, Square } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { type Comparison, compareSides, describeRates, verdictOf } from '../../../core/evals/compare';
import { describeEstimate, estimateRun } from '../../../core/evals/cost';
import { titleOf } from '../../../core/evals/describe';
import { brokenTools } from '../../../core/evals/rejections';
import { trialCount } from '../../../core/evals/run';
import { type RunSide, sidesOf } from '../../../core/evals/summary';
import { sum } from '../../../core/sum';
import { formatCount, nameList, plural } from '../../../core/words';
import { labelOf } from '../../../core/workspace/tools';
import { runTest, type TestRun, testRunsOf } from '../../../store/assist/proposal-test';
import { useProposals } from '../../../store/assist/proposals';
import { useRuns, useRunsState } from '../../../store/evals/runs';
import { useScreen, useSetScreen } from '../../../store/evals/screen';
import { refOf } from '../../../store/evals/viewed';
import { useActions, useAppState, useIsDryRun } from '../../../store/hooks';
import { Badge } from '../../../ui/Badge';
import { Button, type ButtonProps, LinkButton } from '../../../ui/Button';
import { Notice, Spinner } from '../../../ui/notices';
import { ConnectionNeeded } from '../parts';
import styles from './improve.module.css';
import { idsOf, isApplied } from './rows';
import { AskingStatus, Step, type StepProps } from './Step';

const PROMPTS_SHOWN = 5;

export function TestStep({ rows, finish }: StepProps): ReactNode {
  const runs = useRuns();
  const { takeBack } = useProposals();
  const isDryRun = useIsDryRun();
  const workspace = useAppState((state) => state.workspace);
  const repeat = useScreen((screen) => screen.repeat);
  const { records, active, stopped } = useRunsState((state) => state);
  const applied = useMemo(() => rows.filter(isApplied), [rows]);
  const proposals = useMemo(() => applied.map(({ proposal }) => proposal), [applied]);
  const both = useMemo(
    () => testRunsOf(workspace, proposals, repeat, records),
    [workspace, proposals, repeat, records],
  );
  const { plan } = both[1];
  const total = 2 * trialCount(plan);
  const open = sum(both.map((each) => each.open));
  const estimate = useMemo(() => describeEstimate(estimateRun(plan, (2 * open) / total)), [plan, open, total]);
  // Not the button, where a second Enter on Apply would start to spend.
  const notice = useRef<HTMLDivElement>(null);
  useEffect(() => notice.current?.focus(), []);

  const isOurs = (runId: string | undefined): boolean => both.some(({ record }) => record && record.run.id === runId);
  const isTesting = isOurs(active?.runId);
  const [before, after] = both.map(finishedSide);

  function obstacle(): string | undefined {
    if (total === 0) return 'Add some cases under Evals to test them.';
    if (!applied.some(({ tool }) => tool.enabled)) return 'Switch a changed tool on to test it.';
    if (isDryRun) return 'This needs a real connection.';
    if (!records) return 'The earlier runs are still being read.';
    return active ? 'Another run is going.' : brokenTools(plan)[0]?.message;
  }

  const isOver = open === 0 && total > 0;
  const start = { icon: FlaskConical, disabledBecause: obstacle(), onClick: () => void runTest(runs, both) };
  function main(): ButtonProps {
    if (isTesting) return { icon: Square, onClick: runs.cancel, children: 'Cancel the test' };
    if (isOver) return { variant: 'primary', onClick: finish, children: 'Done' };
    return { ...start, variant: 'primary', children: open < total ? 'Finish the test' : 'Test what was taken' };
  }
  const buttons = (
    <>
      <Button disabledBecause={isTesting && 'Cancel the test first.'} onClick={() => takeBack(idsOf(applied))}>
        Put the old ones back
      </Button>
      {!isOver && <Button onClick={finish}>Done</Button>}
      <Button {...main()} />
    </>
  );
  return (
    <Step note={!isOver && !isTesting && (obstacle() ?? `The test takes ${estimate}.`)} buttons={buttons}>
      <AskingStatus />
      <Notice ref={notice} tabIndex={-1} tone="ok">
        Applied to {nameList(applied.map(({ tool }) => labelOf(tool)))}.
      </Notice>
      {!isOver && <ConnectionNeeded />}
      <p>
        The test runs every case with the old descriptions and with the new, since one can take calls from other tools.
      </p>
      {isTesting && (
        <Spinner>
          {active?.isPaused ? 'Waiting for the rate limit' : 'Testing'}: {formatCount(total - open)} of{' '}
          {formatCount(total)}
        </Spinner>
      )}
      {stopped && isOurs(stopped.runId) && <Notice tone="error">The test did not finish. {stopped.reason}</Notice>}
      {before && after && (
        <Outcome before={before} after={after} shown={new Set(proposals.flatMap(({ shownCaseIds }) => shownCaseIds))} />
      )}
    </Step>
  );
}

function finishedSide({ record, plan }: TestRun): RunSide | undefined {
  return record?.results.length === trialCount(plan) ? sidesOf(record)[0] : undefined;
}

function Outcome({ before, after, shown }: { before: RunSide; after: RunSide; shown: ReadonlySet<string> }): ReactNode {
  const { showView, closeDialog } = useActions();
  const setScreen = useSetScreen();
  function compare(): void {
    setScreen({ tab: 'compare', viewed: refOf(after), baseline: refOf(before) });
    closeDialog();
    showView('evals');
  }
  return (
    <>
      <Group title="Cases that Claude was not shown" comparison={compareSides(before, after, (id) => !shown.has(id))} />
      {shown.size > 0 && (
        <Group
          title="Cases that Claude was shown"
          comparison={compareSides(before, after, (id) => shown.has(id))}
          caveat="It wrote its proposals for these, so they prove little."
        />
      )}
      <p>
        <LinkButton onClick={compare}>
          Compare runs {before.run.number} and {after.run.number} under Evals
        </LinkButton>
      </p>
    </>
  );
}

function Group({ title, comparison, caveat }: { title: string; comparison?: Comparison; caveat?: string }): ReactNode {
  if (!comparison) return null;
  const { fixed, broken, leftOut } = comparison;
  const { headline, explanation } = verdictOf(comparison);
  const changed = [...broken.slice(0, PROMPTS_SHOWN), ...fixed.slice(0, PROMPTS_SHOWN)];
  return (
    <div role="group" aria-label={title} className={styles.group}>
      <h3>
        {title}: {formatCount(fixed.length)} fixed, {formatCount(broken.length)} broken
      </h3>
      <p>
        {describeRates(comparison)} {caveat ?? `${headline}. ${explanation}`}
        {leftOut > 0 && ` ${plural(leftOut, 'case')} could not run.`}
      </p>
      {changed.map(({ after, change }) => (
        <p key={after.evalCase.id}>
          <Badge tone={change > 0 ? 'ok' : 'error'}>{change > 0 ? 'Fixed' : 'Broken'}</Badge> {titleOf(after.evalCase)}
        </p>
      ))}
    </div>
  );
}

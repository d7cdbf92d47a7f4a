import { FlaskConical, Square } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Improvement } from '../../core/assist/improve';
import { type Comparison, compareSides, describeRates, verdictOf } from '../../core/evals/compare';
import { describeEstimate, estimateRun } from '../../core/evals/cost';
import { titleOf } from '../../core/evals/describe';
import { brokenTools } from '../../core/evals/rejections';
import { type RunPlan, trialCount } from '../../core/evals/run';
import { type RunSide, sidesOf } from '../../core/evals/summary';
import { formatCount, plural } from '../../core/words';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useEnabledTools } from '../../store/evals/cases';
import { useRuns, useRunsState } from '../../store/evals/runs';
import { useScreen } from '../../store/evals/screen';
import { useAppState } from '../../store/hooks';
import { Badge } from '../../ui/Badge';
import { Button } from '../../ui/Button';
import { Notice, Spinner } from '../../ui/notices';
import styles from './assist.module.css';

type Test =
  | { readonly status: 'idle' | 'old' | 'new' | 'stopped' }
  | { readonly status: 'done'; readonly beforeId: string; readonly afterId: string };

const PROMPTS_SHOWN = 5;

/** Runs every case with the old text and then the new, since a description can also take calls from other tools. */
export function ProposalTest({ tool, proposal }: { tool: ToolEntry; proposal: Improvement }): ReactNode {
  const { start, cancel } = useRuns();
  const tools = useEnabledTools();
  const { settings, cases } = useAppState(({ workspace }) => workspace);
  const repeat = useScreen((screen) => screen.repeat);
  const active = useRunsState(({ records, active }) => records?.find(({ run }) => run.id === active?.runId));
  const stoppedBecause = useRunsState(({ stopped }) => stopped?.reason);
  const [test, setTest] = useState<Test>({ status: 'idle' });
  const testing = useRef<AbortController>(undefined);
  useEffect(() => () => testing.current?.abort(), []);

  const plan: RunPlan = { tools, settings, cases, models: [settings.model], repeat };
  const isTesting = test.status === 'old' || test.status === 'new';

  async function runBoth(): Promise<void> {
    testing.current = new AbortController();
    const { signal } = testing.current;
    setTest({ status: 'old' });
    const beforeId = await start(plan, { note: 'before a proposal', signal });
    if (!beforeId) return setTest({ status: 'stopped' });
    setTest({ status: 'new' });
    const proposed = tools.map((entry) => (entry.id === tool.id ? { ...entry, text: proposal.after } : entry));
    const afterId = await start({ ...plan, tools: proposed }, { note: 'with a proposal', signal });
    setTest(afterId ? { status: 'done', beforeId, afterId } : { status: 'stopped' });
  }

  function obstacle(): string | undefined {
    if (cases.length === 0) return 'Add some cases under Evals to test it.';
    if (!tool.enabled) return 'Switch the tool on to test it.';
    return active ? 'Another run is going.' : brokenTools(plan)[0]?.message;
  }

  const estimate = `Old and new: ${describeEstimate(estimateRun(plan, 2))}.`;
  return (
    <section aria-label="Test of the proposal" className={styles.test}>
      <div className={styles.line}>
        {isTesting ? (
          <Button icon={Square} onClick={cancel}>
            Cancel the test
          </Button>
        ) : (
          <Button icon={FlaskConical} disabledBecause={obstacle()} onClick={() => void runBoth()}>
            Test this proposal
          </Button>
        )}
        {isTesting ? (
          <Spinner>
            The {test.status} descriptions: {formatCount(active?.results.length ?? 0)} of{' '}
            {formatCount(trialCount(plan))}
          </Spinner>
        ) : (
          <span className={styles.muted}>{obstacle() ?? estimate}</span>
        )}
      </div>
      {test.status === 'stopped' && <Notice tone="warning">The test did not finish. {stoppedBecause}</Notice>}
      {test.status === 'done' && <Outcome beforeId={test.beforeId} afterId={test.afterId} proposal={proposal} />}
    </section>
  );
}

function useSide(runId: string): RunSide | undefined {
  const record = useRunsState(({ records }) => records?.find(({ run }) => run.id === runId));
  return record && sidesOf(record)[0];
}

function Outcome({
  beforeId,
  afterId,
  proposal,
}: {
  beforeId: string;
  afterId: string;
  proposal: Improvement;
}): ReactNode {
  const before = useSide(beforeId);
  const after = useSide(afterId);
  const ref = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    ref.current?.scrollIntoView({ block: 'nearest' });
  }, []);
  if (!before || !after) return null;

  const wasShown = (caseId: string): boolean => proposal.shownCaseIds.includes(caseId);
  return (
    <>
      <Group title="Cases that Claude was not shown" comparison={compareSides(before, after, (id) => !wasShown(id))} />
      {proposal.shownCaseIds.length > 0 && (
        <Group
          title="Cases that Claude was shown"
          comparison={compareSides(before, after, wasShown)}
          caveat="It wrote the proposal for these, so they prove little."
        />
      )}
      <p ref={ref} className={styles.muted}>
        Both runs are kept under Evals, as runs {before.run.number} and {after.run.number}.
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
      <h4>
        {title}: {formatCount(fixed.length)} fixed, {formatCount(broken.length)} broken
      </h4>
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

import { Play, Square } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { describeEstimate, estimateRun } from '../../../core/evals/cost';
import { brokenTools, type Rejection, rejectionsOf } from '../../../core/evals/rejections';
import { type RunPlan, trialCount } from '../../../core/evals/run';
import { runName } from '../../../core/evals/run-names';
import type { RunSide } from '../../../core/evals/summary';
import { formatCount, plural } from '../../../core/words';
import { useEnabledTools } from '../../../store/evals/cases';
import { useRuns, useRunsState } from '../../../store/evals/runs';
import { type EvalsScreen, useScreen, useSetScreen } from '../../../store/evals/screen';
import { useActions, useApp, useAppState, useIsDryRun } from '../../../store/hooks';
import { Button, LinkButton } from '../../../ui/Button';
import { Select } from '../../../ui/controls';
import { Notice, Spinner } from '../../../ui/notices';
import { Segmented } from '../../../ui/Segmented';
import { ModelChoice } from './ModelChoice';
import styles from './run.module.css';

type Scope = EvalsScreen['scope'];

const REPEATS = [1, 2, 3, 4, 5, 10, 20];
const REJECTIONS_SHOWN = 4;
const NOTHING_TO_RUN: Record<Scope, string> = {
  all: 'Add a case first.',
  failed: 'No case failed in the run shown.',
  selected: 'Tick some cases in the table first.',
};

export function RunBar({ viewed }: { viewed?: RunSide }): ReactNode {
  const isRunning = useRunsState(({ active }) => active !== undefined);
  return (
    <section aria-label="Run" className={styles.bar}>
      <RunSetup viewed={viewed} isRunning={isRunning} />
      {isRunning && <Progress />}
    </section>
  );
}

function RunSetup({ viewed, isRunning }: { viewed?: RunSide; isRunning: boolean }): ReactNode {
  const { start, cancel } = useRuns();
  const { checkInput } = useApp().services;
  const setScreen = useSetScreen();
  const scope = useScreen((screen) => screen.scope);
  const isDryRun = useIsDryRun();
  const { plan, counts } = usePlan(viewed, scope);
  const [refused, setRefused] = useState<{ plan: RunPlan; rejections: Rejection[] }>();
  const [broken] = brokenTools(plan);

  function run(): void {
    setRefused(undefined);
    setScreen({ viewed: { model: viewed?.model }, baseline: undefined, filter: undefined });
    void start(plan);
  }

  async function checkAndRun(): Promise<void> {
    const rejections = await rejectionsOf(plan, checkInput);
    if (rejections.length > 0) setRefused({ plan, rejections });
    else run();
  }

  const obstacle =
    broken?.message ??
    (plan.tools.length === 0 ? 'Switch a tool on first.' : plan.cases.length === 0 && NOTHING_TO_RUN[scope]);
  const estimate = useMemo(() => describeEstimate(estimateRun(plan), isDryRun), [plan, isDryRun]);

  return (
    <>
      <div className={styles.setup}>
        <strong>Run</strong>
        <Segmented<Scope>
          label="Cases to run"
          value={scope}
          onValue={(next) => setScreen({ scope: next })}
          options={[
            { value: 'all', label: `All ${formatCount(counts.all)}` },
            { value: 'failed', label: `Failed ${formatCount(counts.failed)}` },
            { value: 'selected', label: `Selected ${formatCount(counts.selected)}` },
          ]}
        />
        <Select
          aria-label="Tries of each case"
          value={plan.repeat}
          onValue={(value) => setScreen({ repeat: Number(value) })}
          options={REPEATS.map((count) => [count, `${plural(count, 'try', 'tries')} each`])}
        />
        <ModelChoice models={plan.models} />
        <div className={styles.go}>
          <span className={styles.muted}>{obstacle || estimate}</span>
          {isRunning ? (
            // It takes the place of Run, so the second half of a double click must not count.
            <Button icon={Square} onClick={({ detail }) => detail < 2 && cancel()}>
              Cancel run
            </Button>
          ) : (
            <Button variant="primary" icon={Play} disabledBecause={obstacle} onClick={() => void checkAndRun()}>
              {isDryRun ? 'Dry run' : 'Run'} {plural(plan.cases.length, 'case')}
            </Button>
          )}
        </div>
      </div>
      {refused?.plan.tools === plan.tools && refused.plan.cases === plan.cases && (
        <Rejections rejections={refused.rejections} onRunAnyway={run} />
      )}
    </>
  );
}

function usePlan(viewed: RunSide | undefined, scope: Scope): { plan: RunPlan; counts: Record<Scope, number> } {
  const tools = useEnabledTools();
  const settings = useAppState(({ workspace }) => workspace.settings);
  const all = useAppState(({ workspace }) => workspace.cases);
  const ticked = useScreen((screen) => screen.selected);
  const models = useScreen((screen) => screen.models);
  const repeat = useScreen((screen) => screen.repeat);

  const failed = useMemo(() => {
    const ids = new Set(viewed?.summary.cases.flatMap(({ failed, evalCase }) => (failed > 0 ? evalCase.id : [])));
    return all.filter(({ id }) => ids.has(id));
  }, [all, viewed]);
  const selected = useMemo(() => all.filter(({ id }) => ticked.has(id)), [all, ticked]);
  const cases = { all, failed, selected }[scope];
  const plan = useMemo(
    () => ({ tools, settings, cases, models: models ?? [settings.model], repeat }),
    [tools, settings, cases, models, repeat],
  );
  return { plan, counts: { all: all.length, failed: failed.length, selected: selected.length } };
}

function Rejections({ rejections, onRunAnyway }: { rejections: Rejection[]; onRunAnyway: () => void }): ReactNode {
  const { reveal } = useActions();
  const setScreen = useSetScreen();
  return (
    <Notice tone="error">
      <strong>The API would reject these requests, so nothing was sent.</strong>
      {rejections.slice(0, REJECTIONS_SHOWN).map(({ message, toolId, path, caseId }) => (
        <p key={message}>
          {message}{' '}
          {(toolId || caseId) && (
            <LinkButton
              onClick={() => (toolId ? reveal(toolId, path) : setScreen({ tab: 'cases', openCaseId: caseId }))}
            >
              Go there
            </LinkButton>
          )}
        </p>
      ))}
      {rejections.length > REJECTIONS_SHOWN && <p>And {rejections.length - REJECTIONS_SHOWN} more.</p>}
      <LinkButton onClick={onRunAnyway}>Run anyway</LinkButton>
    </Notice>
  );
}

function Progress(): ReactNode {
  const record = useRunsState(({ records, active }) => records?.find(({ run }) => run.id === active?.runId));
  const isPaused = useRunsState(({ active }) => active?.isPaused);
  if (!record) return null;
  const total = trialCount(record.run);
  return (
    <div className={styles.progress}>
      <Spinner>{isPaused ? 'Rate limited, waiting' : runName(record.run)}</Spinner>
      <progress aria-label="Progress of the run" value={record.results.length} max={total} />
      <span className={styles.muted}>
        {formatCount(record.results.length)} of {formatCount(total)}
      </span>
    </div>
  );
}

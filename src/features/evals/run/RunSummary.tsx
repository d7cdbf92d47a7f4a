import type { ReactNode } from 'react';
import { formatCost } from '../../../core/budget/cost';
import { compareSides } from '../../../core/evals/compare';
import { costOfResults } from '../../../core/evals/cost';
import { effortRows } from '../../../core/evals/effort';
import { OUTCOME_LABELS, OUTCOMES } from '../../../core/evals/outcome';
import { triesIn } from '../../../core/evals/run';
import { runName } from '../../../core/evals/run-names';
import { formatInterval, formatRate } from '../../../core/evals/statistics';
import { type CaseSummary, countOutcome, type RunSide, taskEffort } from '../../../core/evals/summary';
import { formatCount, plural } from '../../../core/words';
import { useScreen, useSetScreen } from '../../../store/evals/screen';
import { useBaseline } from '../../../store/evals/viewed';
import { Badge, type Tone } from '../../../ui/Badge';
import { LinkButton } from '../../../ui/Button';
import { Figures, lookOf } from '../parts';
import styles from './run.module.css';

export function RunSummary({ viewed }: { viewed: RunSide }): ReactNode {
  const { run, summary } = viewed;
  const { passRate } = summary;
  const cost = run.dryRun ? undefined : costOfResults(triesIn(viewed).filter(({ model }) => model === viewed.model));
  const notes = [
    passRate && `95% interval ${formatInterval(passRate.interval)}`,
    cost && `cost about ${formatCost(cost)}`,
  ];
  const effort = taskEffort(summary);
  return (
    <div className={styles.summary}>
      <div className={styles.rate}>
        <strong>{passRate ? formatRate(passRate.rate) : '–'}</strong>
        <div>
          <p>
            {passRate ? `pass rate over ${plural(passRate.cases, 'case')}` : 'Nothing graded yet'}{' '}
            {run.dryRun && <Badge tone="warning">Dry run</Badge>}
          </p>
          <p className={styles.muted} title="Each case counts once, however many tries it had.">
            {notes.filter(Boolean).join(' · ')}
          </p>
        </div>
      </div>
      <div className={styles.breakdown}>
        <OutcomeFilters cases={summary.cases} />
        <SinceBaseline viewed={viewed} />
      </div>
      {effort && <Figures label="For each task" title="For each task:" rows={effortRows(effort, run.dryRun)} />}
    </div>
  );
}

function OutcomeFilters({ cases }: { cases: readonly CaseSummary[] }): ReactNode {
  const results = cases.flatMap((summary) => summary.results);
  const flaky = cases.filter(({ isFlaky }) => isFlaky);
  return (
    <div role="group" aria-label="Outcomes" className={styles.chips}>
      {OUTCOMES.map((outcome) => (
        <Chip
          key={outcome}
          label={OUTCOME_LABELS[outcome]}
          tone={lookOf(outcome).tone}
          count={countOutcome(results, outcome)}
          cases={cases.filter((summary) => countOutcome(summary.results, outcome) > 0)}
        />
      ))}
      <Chip label="Flaky" tone="warning" count={flaky.length} cases={flaky} />
    </div>
  );
}

interface ChipProps {
  label: string;
  tone: Tone;
  count: number;
  cases: readonly CaseSummary[];
}

function Chip({ label, tone, count, cases }: ChipProps): ReactNode {
  const setScreen = useSetScreen();
  const isOn = useScreen(({ filter, tab }) => tab === 'cases' && filter?.label === label);
  if (count === 0) return null;

  function toggle(): void {
    const filter = { label, caseIds: new Set(cases.map(({ evalCase }) => evalCase.id)) };
    setScreen({ tab: 'cases', filter: isOn ? undefined : filter });
  }

  return (
    <button type="button" className={styles.chip} data-tone={tone} aria-pressed={isOn} onClick={toggle}>
      {label} <strong>{formatCount(count)}</strong>
    </button>
  );
}

function SinceBaseline({ viewed }: { viewed: RunSide }): ReactNode {
  const setScreen = useSetScreen();
  const baseline = useBaseline(viewed);
  const comparison = baseline && compareSides(baseline, viewed);
  if (!baseline || !comparison?.after) return null;
  return (
    <LinkButton onClick={() => setScreen({ tab: 'compare' })}>
      {formatCount(comparison.fixed.length)} fixed, {formatCount(comparison.broken.length)} broken against{' '}
      {baseline.run === viewed.run ? baseline.model : runName(baseline.run)}
    </LinkButton>
  );
}

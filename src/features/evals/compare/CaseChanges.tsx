import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { type CasePair, type Comparison, describeRates, verdictOf } from '../../../core/evals/compare';
import { titleOf } from '../../../core/evals/describe';
import { effortChanges } from '../../../core/evals/effort';
import type { RunSide } from '../../../core/evals/summary';
import { formatCount, plural } from '../../../core/words';
import { useSetScreen } from '../../../store/evals/screen';
import { LinkButton } from '../../../ui/Button';
import { Notice } from '../../../ui/notices';
import { CaseOutcome } from '../parts';
import styles from './compare.module.css';

const TONES = { better: 'ok', worse: 'error', unclear: 'neutral' } as const;
const PAIRS_SHOWN = 30;

export function CaseChanges({ comparison, after }: { comparison: Comparison; after: RunSide }): ReactNode {
  const { fixed, broken, unchanged, leftOut, effort } = comparison;
  const { direction, headline, explanation } = verdictOf(comparison);
  return (
    <section aria-label="Cases fixed and broken" className={styles.column}>
      <Notice tone={TONES[direction]} role="status">
        <strong>
          {after.run.dryRun && 'Dry runs only. '}
          {headline}.
        </strong>{' '}
        {describeRates(comparison)} {explanation}
      </Notice>
      <Pairs title="Fixed" pairs={fixed} />
      <Pairs title="Broken" pairs={broken} />
      <p className={styles.muted}>
        {plural(unchanged, 'case')} unchanged.
        {leftOut > 0 && ` ${formatCount(leftOut)} left out: in one run only, not graded in both, or edited in between.`}
      </p>
      {effort && (
        <table className={styles.effort}>
          <thead>
            <tr>
              <th>For each case</th>
              <th>Before</th>
              <th>After</th>
            </tr>
          </thead>
          <tbody>
            {effortChanges(effort.before, effort.after, after.run.dryRun).map(([label, then, now]) => (
              <tr key={label}>
                <th scope="row">{label}</th>
                <td>{then}</td>
                <td>{now}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

function Pairs({ title, pairs }: { title: string; pairs: readonly CasePair[] }): ReactNode {
  const setScreen = useSetScreen();
  const filter = { label: title.toLowerCase(), caseIds: new Set(pairs.map(({ after }) => after.evalCase.id)) };
  return (
    <div role="group" aria-label={title}>
      <h3>
        {title} <span className={styles.muted}>{pairs.length > 0 ? formatCount(pairs.length) : 'none'}</span>
      </h3>
      {pairs.slice(0, PAIRS_SHOWN).map(({ before, after }) => (
        <button
          key={after.evalCase.id}
          type="button"
          className={styles.pair}
          onClick={() => setScreen({ tab: 'cases', filter, openCaseId: after.evalCase.id })}
        >
          <span className={styles.prompt}>{titleOf(after.evalCase)}</span>
          <span className={styles.change}>
            <CaseOutcome summary={before} />
            <ArrowRight role="img" aria-label="became" />
            <CaseOutcome summary={after} />
          </span>
        </button>
      ))}
      {pairs.length > PAIRS_SHOWN && (
        <LinkButton onClick={() => setScreen({ tab: 'cases', filter })}>
          Show all {formatCount(pairs.length)} in the table
        </LinkButton>
      )}
    </div>
  );
}

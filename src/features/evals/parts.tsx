import { Check, CircleSlash, type LucideIcon, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { isGraded, OUTCOME_LABELS, type Outcome } from '../../core/evals/outcome';
import type { EvalRun } from '../../core/evals/run';
import type { CaseSummary } from '../../core/evals/summary';
import { labelOf } from '../../core/workspace/tools';
import { useActions, useAppState } from '../../store/hooks';
import { Badge, type Tone } from '../../ui/Badge';
import { LinkButton } from '../../ui/Button';
import styles from './EvalsView.module.css';

export function lookOf(outcome: Outcome): { tone: Tone; icon: LucideIcon } {
  if (outcome === 'pass') return { tone: 'ok', icon: Check };
  return !isGraded(outcome) ? { tone: 'warning', icon: CircleSlash } : { tone: 'error', icon: X };
}

export function OutcomeBadge({ outcome }: { outcome: Outcome }): ReactNode {
  return <Badge {...lookOf(outcome)}>{OUTCOME_LABELS[outcome]}</Badge>;
}

/** A case's leading outcome and, when it had several tries, how many passed. */
export function CaseOutcome({ summary }: { summary: CaseSummary }): ReactNode {
  const { outcome, passed, failed, isFlaky } = summary;
  if (!outcome) return null;
  return (
    <>
      <OutcomeBadge outcome={outcome} />
      {passed + failed > 1 && (
        <Badge tone={isFlaky ? 'warning' : 'neutral'} title={`${passed} of ${passed + failed} tries passed`}>
          {isFlaky && 'Flaky '}
          {passed}/{passed + failed}
        </Badge>
      )}
    </>
  );
}

/** A line of named figures, without those that are empty. */
export function Figures({
  label,
  title,
  rows,
}: {
  label: string;
  title?: string;
  rows: readonly [string, string][];
}): ReactNode {
  return (
    <p role="group" aria-label={label} className={styles.figures}>
      {title && <span>{title}</span>}
      {rows.map(
        ([name, value]) =>
          value && (
            <span key={name}>
              {name} <strong>{value}</strong>{' '}
            </span>
          ),
      )}
    </p>
  );
}

/** Opens a tool's form beside the results. A tool that is no longer in the workspace is only named. */
export function EditToolLink({ name, run, children }: { name: string; run?: EvalRun; children: ReactNode }): ReactNode {
  const { editBeside } = useActions();
  const idInRun = run?.tools.find((tool) => labelOf(tool) === name)?.id;
  const toolId = useAppState(({ workspace: { tools } }) => {
    return (tools.find(({ id }) => id === idInRun) ?? tools.find((tool) => labelOf(tool) === name))?.id;
  });
  return (
    <LinkButton
      title={`Edit ${name} beside the results`}
      disabledBecause={!toolId && `${name} is not in this workspace.`}
      onClick={() => editBeside(toolId)}
    >
      {children}
    </LinkButton>
  );
}

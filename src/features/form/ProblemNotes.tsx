import type { ReactNode } from 'react';
import { type Problem, SEVERITIES } from '../../core/lint/report';
import { useActions } from '../../store/hooks';
import { LinkButton } from '../../ui/Button';
import { TONE_ICONS } from '../../ui/notices';
import { withCode } from '../../ui/with-code';
import { useForm } from './context';
import styles from './form.module.css';

const MAX_SHOWN = 4;

/** Problems beside the field that has them, with the same fixes as everywhere else. */
export function ProblemNotes({ problems }: { problems: readonly Problem[] }): ReactNode {
  if (problems.length === 0) return null;
  const worstFirst = SEVERITIES.flatMap((level) => problems.filter(({ severity }) => severity === level));
  return (
    <ul className={styles.notes}>
      {worstFirst.slice(0, MAX_SHOWN).map((problem, index) => (
        <Note key={index} problem={problem} />
      ))}
      {problems.length > MAX_SHOWN && (
        <li data-tone="hint">{problems.length - MAX_SHOWN} more are listed in Problems.</li>
      )}
    </ul>
  );
}

function Note({ problem }: { problem: Problem }): ReactNode {
  const { toolId } = useForm();
  const { applyFix, openDialog } = useActions();
  const { severity, message, fixes, rule, relatedToolId } = problem;
  const Icon = TONE_ICONS[severity];
  return (
    <li data-tone={severity}>
      <Icon role="img" aria-label={severity} />
      <p>
        <span>{withCode(message)}</span>
        {fixes.map((fix) => (
          <LinkButton key={fix.label} onClick={() => applyFix(toolId, fix)}>
            {fix.label}
          </LinkButton>
        ))}
        {relatedToolId && (
          <LinkButton onClick={() => openDialog({ kind: 'compare', toolIds: [toolId, relatedToolId] })}>
            Compare
          </LinkButton>
        )}
        <LinkButton className={styles.why} onClick={() => openDialog({ kind: 'rules', ruleId: rule, toolId })}>
          Why?
        </LinkButton>
      </p>
    </li>
  );
}

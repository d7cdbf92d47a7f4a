import { type ReactNode, useEffect, useRef, useState } from 'react';
import { DETOUR_LABELS, detoursOf } from '../../../core/evals/effort';
import type { TrialResult } from '../../../core/evals/run';
import { type Step, stepsOf } from '../../../core/evals/steps';
import type { EvalCase } from '../../../core/workspace/cases';
import { Badge } from '../../../ui/Badge';
import { Disclosure } from '../../../ui/Disclosure';
import { ReplyView } from '../../../widgets/transcript/ReplyView';
import { OutcomeBadge } from '../parts';
import styles from './detail.module.css';
import { ResultCard } from './Messages';

interface StepsProps {
  evalCase: EvalCase;
  result: TrialResult;
  /** Shown in the step where the task went wrong. */
  children: ReactNode;
}

/** A task, one line for each reply, open at the one where it went wrong. */
export function Steps({ evalCase, result, children }: StepsProps): ReactNode {
  const detours = detoursOf(evalCase, result.calls);
  const calls = result.calls.map((call, index) => ({ ...call, detour: detours[index] }));
  return (
    <ol aria-label="Steps" className={styles.steps}>
      {stepsOf(result.turns).map((step, index) => {
        const own = calls.filter((call) => call.step === index + 1);
        const isAtFault = result.step === index + 1;
        const summary = (
          <>
            Step {index + 1} <code>{own.map(({ tool }) => tool).join(', ') || 'no call'}</code>
            {[...new Set(own.flatMap(({ detour }) => detour ?? []))].map((detour) => (
              <Badge key={detour}>{DETOUR_LABELS[detour]}</Badge>
            ))}
            {isAtFault && <OutcomeBadge outcome={result.outcome} />}
          </>
        );
        return (
          <StepView key={index} step={step} summary={summary} isAtFault={isAtFault}>
            {isAtFault && children}
          </StepView>
        );
      })}
    </ol>
  );
}

interface StepViewProps {
  step: Step;
  summary: ReactNode;
  isAtFault: boolean;
  children: ReactNode;
}

function StepView({ step: { replies, answers }, summary, isAtFault, children }: StepViewProps): ReactNode {
  const [isOpen, setOpen] = useState(isAtFault);
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    // A result that arrives while the case is being edited must not take the field away.
    const isTyping = document.activeElement?.matches('textarea, input[type="text"], input:not([type])');
    if (isAtFault && !isTyping) item.current?.scrollIntoView({ block: 'nearest' });
  }, [isAtFault]);

  return (
    <li ref={item} aria-current={isAtFault ? 'step' : undefined}>
      <Disclosure open={isOpen} summary={summary} onToggle={(event) => setOpen(event.currentTarget.open)}>
        {isOpen && (
          <div className={styles.stack}>
            {children}
            {replies.map((reply, index) => (
              <ReplyView key={index} reply={reply} />
            ))}
            {answers.map((answer, index) => (
              <ResultCard key={index} {...answer} />
            ))}
          </div>
        )}
      </Disclosure>
    </li>
  );
}

import { type ReactNode, useMemo } from 'react';
import { newErrorsOf, remainingProblems, withoutProposal, withProposal } from '../../../core/assist/proposal';
import { workspaceTarget } from '../../../core/lint/target';
import { listOf } from '../../../core/words';
import { useAppState } from '../../../store/hooks';
import { DiffView } from '../../../ui/DiffView';
import { Notice } from '../../../ui/notices';
import styles from '../assist.module.css';
import { Findings } from '../parts';
import type { Proposed } from './rows';

export function ProposalView({ row: { tool, proposal, standing, status, fault } }: { row: Proposed }): ReactNode {
  const workspace = useAppState((state) => state.workspace);
  const [errors, remaining] = useMemo(
    () => [newErrorsOf(tool, proposal, workspaceTarget(workspace)), remainingProblems(tool, proposal, workspace)],
    [tool, proposal, workspace],
  );
  if (status === 'broken') {
    return <Notice tone="error">Its JSON is broken. The proposal is kept until that is mended.</Notice>;
  }
  const overtaken = standing.overtaken.map(({ path }) => String(path.at(-1) ?? 'the description'));
  return (
    <>
      {fault && <Notice tone="error">Asking again changed nothing. {fault}</Notice>}
      {errors.length > 0 && (
        <Notice tone="error">
          This cannot be taken, as the API would reject it. {errors.map(({ message }) => message).join(' ')}
        </Notice>
      )}
      {overtaken.length > 0 && (
        <Notice tone="warning">You have edited {listOf(overtaken)} since Claude was asked. Your edit stands.</Notice>
      )}
      <p className={styles.text}>
        <strong>Model-written.</strong> {proposal.explanation}
      </p>
      <DiffView
        label="Proposed changes"
        before={withoutProposal(tool, proposal).text}
        after={withProposal(tool, proposal).text}
        className={styles.whole}
      />
      {errors.length === 0 && <Findings findings={remaining} />}
    </>
  );
}

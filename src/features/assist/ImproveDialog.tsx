import type { ReactNode } from 'react';
import { failuresToShow, type Improvement, improveTool } from '../../core/assist/improve';
import type { CaseSummary } from '../../core/evals/summary';
import { plural } from '../../core/words';
import { definitionsOf, documentOf, labelOf } from '../../core/workspace/tools';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useEnabledTools } from '../../store/evals/cases';
import { useRunsState } from '../../store/evals/runs';
import { sideFor } from '../../store/evals/viewed';
import { useActions, useAppState, useTool } from '../../store/hooks';
import type { DialogProps } from '../../store/state';
import { useUnsent } from '../../store/unsent';
import { Button } from '../../ui/Button';
import { Field, TextArea } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { DiffView } from '../../ui/DiffView';
import styles from './assist.module.css';
import { ProposalTest } from './ProposalTest';
import { AskButton, ConnectionNeeded, Findings, HelpStatus } from './parts';
import { useHelp } from './use-help';

export function ImproveDialog({ toolIds: [toolId = ''] }: DialogProps['improve']): ReactNode {
  const tool = useTool(toolId);
  const { closeDialog } = useActions();
  if (tool) return <Improve tool={tool} />;
  return (
    <Dialog title="Improve with Claude" onClose={closeDialog}>
      <p>This tool has been deleted. You can restore it from Recently deleted, in the workspace menu.</p>
    </Dialog>
  );
}

function Improve({ tool }: { tool: ToolEntry }): ReactNode {
  const { setToolText } = useActions();
  const others = useEnabledTools().filter(({ id }) => id !== tool.id);
  const failures = useFailures(tool);
  const [notes, setNotes] = useUnsent(`improve/${tool.id}`);
  const help = useHelp<Improvement>(`improve ${tool.id}`);
  const proposal = help.answer;
  const name = labelOf(tool);
  const document = documentOf(tool);

  function ask(): void {
    if (document.fault) return;
    help.ask((assistant) => improveTool({ document, otherTools: definitionsOf(others), failures, notes }, assistant));
  }

  function accept({ after }: Improvement): void {
    setToolText(tool.id, after, { label: `Improve ${name}`, announce: `Accepted the proposal for ${name}.` });
    help.finish();
    setNotes(undefined);
  }

  const footer = (
    <>
      <AskButton help={help} disabledBecause={document.fault && 'Mend its JSON first.'} onAsk={ask}>
        Propose descriptions
      </AskButton>
      {proposal && (
        <Button
          variant="primary"
          disabledBecause={proposal.before !== tool.text && 'The tool has changed since. Ask again.'}
          onClick={() => accept(proposal)}
        >
          Accept
        </Button>
      )}
    </>
  );

  const shown =
    failures.length > 0 ? `, its neighbours and ${plural(failures.length, 'failed case')}` : ' and its neighbours';
  return (
    <Dialog title={`Improve ${name} with Claude`} size="medium" onClose={help.close} footer={footer}>
      <ConnectionNeeded />
      <Field
        label="What should Claude know? (optional)"
        help={`Claude sees the tool, its hints${shown}, and is told to invent no behaviour. Nothing changes until you accept.`}
      >
        {(id) => (
          <TextArea
            id={id}
            data-autofocus
            placeholder="What it returns, when it fails, when not to use it"
            value={notes}
            onValue={setNotes}
          />
        )}
      </Field>
      <HelpStatus help={help} />
      {proposal && (
        <>
          <h3>Model-written proposal</h3>
          <p className={styles.text}>{proposal.explanation}</p>
          <DiffView label="Proposed changes" before={proposal.before} after={proposal.after} className={styles.whole} />
          <Findings findings={proposal.findings} />
          <ProposalTest key={proposal.after} tool={tool} proposal={proposal} />
        </>
      )}
    </Dialog>
  );
}

/** From the latest real run of definitions that the user wrote or accepted. */
function useFailures(tool: ToolEntry): CaseSummary[] {
  const model = useAppState(({ workspace }) => workspace.settings.model);
  const record = useRunsState(({ records }) =>
    records?.find(({ run, results }) => {
      const isDeclinedProposal = run.note && !run.tools.some(({ text }) => text === tool.text);
      return !run.dryRun && results.length > 0 && !isDeclinedProposal;
    }),
  );
  const nameInRun = labelOf(record?.run.tools.find(({ id }) => id === tool.id) ?? tool);
  return failuresToShow(nameInRun, (record && sideFor(record, model))?.summary.cases ?? []);
}

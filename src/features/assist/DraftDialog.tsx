import type { ReactNode } from 'react';
import { type Draft, draftTool } from '../../core/assist/draft';
import { printJson } from '../../core/document/print';
import { definitionsOf } from '../../core/workspace/tools';
import { useActions, useAppState } from '../../store/hooks';
import { useUnsent } from '../../store/unsent';
import { Button } from '../../ui/Button';
import { CodeBlock } from '../../ui/CodeBlock';
import { Field, TextArea } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import styles from './assist.module.css';
import { AskButton, ConnectionNeeded, Findings, HelpStatus } from './parts';
import { useHelp } from './use-help';

export function DraftDialog(): ReactNode {
  const { addTool } = useActions();
  const existing = definitionsOf(useAppState(({ workspace }) => workspace.tools));
  const [source, setSource] = useUnsent('draft');
  const help = useHelp<Draft>('draft');
  const draft = help.answer;

  function add({ tool }: Draft): void {
    help.finish();
    setSource(undefined);
    addTool(tool);
  }

  const footer = (
    <>
      <AskButton
        help={help}
        disabledBecause={!source.trim() && 'Describe the tool first.'}
        onAsk={() => help.ask((assistant) => draftTool(source, existing, assistant))}
      >
        Draft it
      </AskButton>
      {draft && (
        <Button variant="primary" onClick={() => add(draft)}>
          Add this tool
        </Button>
      )}
    </>
  );

  return (
    <Dialog title="Draft a tool with Claude" size="medium" onClose={help.close} footer={footer}>
      <ConnectionNeeded />
      <Field
        label="A sentence about the tool, or the code of a function"
        help="Claude also sees the names and descriptions of your most similar tools."
      >
        <TextArea
          data-autofocus
          rows={4}
          placeholder="Cancel a booked pickup by its booking id"
          value={source}
          onValue={setSource}
        />
      </Field>
      <HelpStatus help={help} />
      {draft && (
        <>
          <h3>Model-written: check it against what the tool really does</h3>
          <CodeBlock json label="Drafted tool" text={printJson(draft.tool)} className={styles.whole} />
          <Findings findings={draft.findings} />
        </>
      )}
    </Dialog>
  );
}

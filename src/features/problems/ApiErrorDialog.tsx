import { type ReactNode, useEffect } from 'react';
import { useStore } from 'zustand';
import { createStore } from 'zustand/vanilla';
import { type Path, startsWith } from '../../core/document/json';
import { type ApiErrorPlace, locateApiError } from '../../core/lint/api-error/locate';
import { isRejection, type Problem } from '../../core/lint/report';
import { describePath } from '../../core/schema/describe';
import { definitionOf, enabledTools, labelOf } from '../../core/workspace/tools';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useActions, useApp, useAppState, useProblems } from '../../store/hooks';
import { tabPart } from '../../store/parts';
import type { DialogProps } from '../../store/state';
import { Button } from '../../ui/Button';
import { Field, TextArea } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { Notice } from '../../ui/notices';

const SAMPLE = 'tools.17.custom.input_schema: JSON schema is invalid.';

/** It outlives the dialog. It may hold a key, and is never saved. */
const MESSAGE = tabPart(() => createStore(() => ''));

export function ApiErrorDialog({ message: given }: DialogProps['api-error']): ReactNode {
  const { closeDialog, reveal } = useActions();
  const kept = useApp().part(MESSAGE);
  const message = useStore(kept);
  useEffect(() => {
    if (given) kept.setState(given);
  }, [given, kept]);
  const tools = enabledTools(useAppState((state) => state.workspace));
  const place = locateApiError(
    message,
    tools.map((tool) => definitionOf(tool) ?? {}),
  );
  const tool = tools[place?.tool ?? -1];
  // The API's path is often just `input_schema`. Our own error at or below it knows better.
  const problem = useProblems(tool?.id ?? '').find(
    (each) => isRejection(each) && startsWith(each.path, place?.path ?? []),
  );
  const path = problem?.path ?? place?.path ?? [];
  const go = (): void => tool && reveal(tool.id, path, problem?.range);

  const footer = (
    <Button variant="primary" disabledBecause={!tool && 'Paste an error that names a tool.'} onClick={go}>
      {tool ? `Go to ${labelOf(tool)}` : 'Go to the tool'}
    </Button>
  );
  return (
    <Dialog title="Find the cause of an API error" size="medium" onClose={closeDialog} footer={footer}>
      <Field
        label="The error"
        help="The API counts tools from 0, in the order they were sent. Here that is the order of the tools that are on."
      >
        <TextArea
          mono
          rows={4}
          data-autofocus
          placeholder={SAMPLE}
          value={message}
          onValue={(text) => kept.setState(text)}
          onFocus={(event) => event.target.select()}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || !tool) return;
            event.preventDefault();
            go();
          }}
        />
      </Field>
      <div role="status">{message.trim() && <Answer place={place} tool={tool} path={path} problem={problem} />}</div>
    </Dialog>
  );
}

interface AnswerProps {
  place?: ApiErrorPlace;
  tool?: ToolEntry;
  path: Path;
  problem?: Problem;
}

function Answer({ place, tool, path, problem }: AnswerProps): ReactNode {
  if (!place) {
    return (
      <Notice>
        This is no refusal that Toolwright knows. Paste the whole message, with any part such as tools.17.
      </Notice>
    );
  }
  const { namedIndex, explanation } = place;
  const where = path.length > 0 && <code>{describePath(path)}</code>;
  if (tool) {
    return (
      <Notice tone="accent">
        {namedIndex === undefined
          ? `Index ${place.tool} is `
          : `The request had other tools, or another order: index ${namedIndex} here has no such fault. The only one that has it is `}
        <code>{labelOf(tool)}</code>
        {where && <>, at {where}</>}.{' '}
        {problem?.message ??
          explanation ??
          'Toolwright finds no error there, so check that these are the tools and the model that were sent.'}
      </Notice>
    );
  }
  if (namedIndex !== undefined) {
    return (
      <Notice tone="warning">
        {explanation} The tool at index {namedIndex} cannot be told from the ones that are on here, so the request had
        others. A client often sends its own first. Import the request that failed, or capture it with{' '}
        <code>toolwright record</code>.
      </Notice>
    );
  }
  return (
    <Notice tone="accent">
      {where && <>This is about {where} in the request, not about one tool. </>}
      {explanation ?? 'Import the request that failed, and Problems will say what is wrong.'}
    </Notice>
  );
}

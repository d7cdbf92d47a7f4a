import { X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { setToolField } from '../../core/authoring/members';
import { asString, entriesOf, valueAt } from '../../core/document/json';
import { formatCount, nameList } from '../../core/words';
import { definitionOf, labelOf } from '../../core/workspace/tools';
import { useActions, useProblems, useTool } from '../../store/hooks';
import { Button, IconButton } from '../../ui/Button';
import { TextArea } from '../../ui/controls';
import { MOD_KEY } from '../../ui/environment';
import { Notice } from '../../ui/notices';
import { withCode } from '../../ui/with-code';
import { Checklist } from '../../widgets/checklist/Checklist';
import styles from './FirstActions.module.css';

/** The tools to go through. It is fixed at the start, so that an edit which moves a row skips none. */
export interface Queue {
  readonly toolIds: readonly string[];
  readonly at: number;
}

/** Edits one description after another. `onQueue` gets nothing at the end. */
export function DescriptionEditor({ queue, onQueue }: { queue: Queue; onQueue: (queue?: Queue) => void }): ReactNode {
  const { toolIds, at } = queue;
  const toolId = toolIds[at] ?? '';
  const { editTool } = useActions();
  const tool = useTool(toolId);
  const problem = useProblems(toolId).find(
    ({ path, rule }) => path[0] === 'description' || rule === 'description-short',
  );
  const definition = tool && definitionOf(tool);
  const text = definition && asString(definition.description ?? '');
  const parameters = entriesOf(valueAt(definition, ['input_schema', 'properties'])).map(([name]) => name);
  const isLast = at === toolIds.length - 1;

  const area = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    area.current?.focus();
    area.current?.closest('section')?.scrollIntoView({ block: 'nearest' });
    area.current?.setSelectionRange(area.current.value.length, area.current.value.length);
  }, [queue]);

  function step(by: 1 | -1): void {
    if (at + by >= 0) onQueue(at + by < toolIds.length ? { toolIds, at: at + by } : undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape') onQueue();
    else if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) step(event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
  }

  return (
    <section aria-label="Descriptions in turn" className={styles.editor} onKeyDown={onKeyDown}>
      <div className={styles.heading}>
        <h2>
          <code>{tool ? labelOf(tool) : 'A deleted tool'}</code>
        </h2>
        <span role="status">
          {formatCount(at + 1)} of {formatCount(toolIds.length)}
        </span>
        <IconButton icon={X} label="Stop editing descriptions" onClick={() => onQueue()} />
      </div>
      {tool && text !== undefined ? (
        <>
          <p className={styles.detail}>Takes {nameList(parameters) || 'no parameters'}.</p>
          <TextArea
            ref={area}
            rows={4}
            aria-label={`Description of ${labelOf(tool)}`}
            placeholder="What it does, when to use it and when not, what it returns, and its limits."
            data-undo="workspace"
            value={text}
            onValue={(value) => editTool(toolId, [setToolField('description', { value })], { coalesce: 'description' })}
          />
          <Checklist key={toolId} toolId={toolId} />
          <p className={styles.advice}>{problem && withCode(problem.message)}</p>
        </>
      ) : (
        <Notice>This description cannot be edited here.{tool && ' Mend the JSON in Design.'}</Notice>
      )}
      <div className={styles.heading}>
        <span className={styles.keys}>
          {MOD_KEY} Enter goes on, with Shift goes back, and Esc stops. Edits are kept as you type.
        </span>
        <Button small repeatable disabledBecause={at === 0 && 'This is the first.'} onClick={() => step(-1)}>
          Previous
        </Button>
        <Button small variant="primary" repeatable={!isLast} onClick={() => step(1)}>
          {isLast ? 'Done' : 'Next'}
        </Button>
      </div>
    </section>
  );
}

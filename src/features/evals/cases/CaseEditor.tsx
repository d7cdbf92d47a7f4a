import type { ReactNode } from 'react';
import { type CaseDraft, type EvalCase, isTask } from '../../../core/workspace/cases';
import { useCaseActions } from '../../../store/evals/cases';
import { changeReach } from '../../../store/evals/reach';
import { useApp } from '../../../store/hooks';
import { Field, TextArea, TextInput } from '../../../ui/controls';
import { Notice } from '../../../ui/notices';
import { Segmented } from '../../../ui/Segmented';
import { CallList } from './CallList';
import styles from './detail.module.css';
import { HistoryEditor } from './HistoryEditor';
import { TaskEditor } from './TaskEditor';

const REACHES = [
  { value: 'reply', label: 'First reply', title: 'Grades the calls of one reply' },
  { value: 'task', label: 'Whole task', title: 'Answers calls with mocks, and runs on until the model stops' },
] as const;

export function CaseEditor({ evalCase, fault }: { evalCase: EvalCase; fault?: string }): ReactNode {
  const { id, name = '', prompt, history, expect } = evalCase;
  const app = useApp();
  const { editCase } = useCaseActions();
  const edit = (patch: Partial<CaseDraft>, field?: string): void => editCase(id, patch, field);
  const endsOnUser = history?.at(-1)?.role === 'user';

  return (
    <div className={styles.stack} data-undo="workspace">
      <TextInput
        aria-label="Name of the case"
        placeholder="Name (optional)"
        value={name}
        onValue={(text) => edit({ name: text || undefined }, 'name')}
      />
      <HistoryEditor evalCase={evalCase} />
      <Field label="Prompt">
        <TextArea
          rows={endsOnUser ? 1 : 2}
          data-autofocus={(!prompt && !endsOnUser) || undefined}
          placeholder={endsOnUser ? 'None: the model carries on from the earlier turns' : 'What a user would say'}
          value={prompt}
          onValue={(text) => edit({ prompt: text }, 'prompt')}
        />
      </Field>
      <div className={styles.line}>
        <Segmented
          label="What is graded"
          value={isTask(evalCase) ? 'task' : 'reply'}
          options={REACHES}
          onValue={(reach) => changeReach(app, id, reach)}
        />
      </div>
      {fault && (prompt.trim() || history) && <Notice tone="warning">{fault}</Notice>}
      {isTask(evalCase) ? (
        <TaskEditor evalCase={evalCase} onEdit={edit} />
      ) : (
        <CallList
          title={expect && expect.length > 1 ? 'Expected calls, in any order' : 'Expected call'}
          whenEmpty="None. It passes when the model calls no tool."
          calls={expect ?? []}
          onChange={(calls, field) => edit({ expect: calls }, field)}
        />
      )}
    </div>
  );
}

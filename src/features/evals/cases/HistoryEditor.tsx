import { type ReactNode, useState } from 'react';
import * as v from 'valibot';
import type { JsonObject } from '../../../core/document/json';
import { parseDocument } from '../../../core/document/parse';
import { printJson } from '../../../core/document/print';
import { HISTORY } from '../../../core/evals/case-fields';
import { plural } from '../../../core/words';
import type { EvalCase } from '../../../core/workspace/cases';
import { useCaseActions } from '../../../store/evals/cases';
import { useUnsent } from '../../../store/unsent';
import { Button, LinkButton } from '../../../ui/Button';
import { TextArea } from '../../../ui/controls';
import { Disclosure } from '../../../ui/Disclosure';
import { Notice } from '../../../ui/notices';
import styles from './detail.module.css';
import { Messages } from './Messages';

const EXAMPLE = '[{ "role": "user", "content": "Hi" }, { "role": "assistant", "content": "Hello" }]';

export function HistoryEditor({ evalCase: { id, history } }: { evalCase: EvalCase }): ReactNode {
  const { editCase } = useCaseActions();
  const [unsent, setUnsent] = useUnsent(`history/${id}`);
  const [isEditing, setEditing] = useState(unsent !== '');
  const [isOpen, setOpen] = useState(isEditing);
  const read = isEditing ? readHistory(unsent) : undefined;

  function edit(text: string | undefined): void {
    setUnsent(text);
    setEditing(text !== undefined);
  }

  function save(): void {
    if (typeof read === 'string') return;
    editCase(id, { history: read?.length ? read : undefined });
    edit(undefined);
  }

  return (
    <Disclosure
      open={isOpen}
      summary={history ? `Earlier turns: ${plural(history.length, 'message')}` : 'No earlier turns'}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      {isOpen && !isEditing && (
        <div className={styles.stack}>
          <Messages messages={history ?? []} />
          <div className={styles.links}>
            <LinkButton onClick={() => edit(history ? printJson(history) : '')}>
              {history ? 'Edit as JSON' : 'Paste messages as JSON'}
            </LinkButton>
          </div>
        </div>
      )}
      {isEditing && (
        <div className={styles.stack} data-undo="field">
          <TextArea
            mono
            rows={4}
            aria-label="Earlier turns as JSON"
            placeholder={EXAMPLE}
            value={unsent}
            onValue={setUnsent}
          />
          {typeof read === 'string' && <Notice tone="warning">{read}</Notice>}
          <div className={styles.links}>
            <Button small disabledBecause={typeof read === 'string' && read} onClick={save}>
              Save these turns
            </Button>
            <LinkButton onClick={() => edit(undefined)}>Discard the edit</LinkButton>
          </div>
        </div>
      )}
    </Disclosure>
  );
}

/** The messages, or what is wrong with them. */
function readHistory(text: string): JsonObject[] | string {
  const { value, fault } = parseDocument(text.trim() || '[]');
  if (fault) return fault.message;
  const { success, output, issues } = v.safeParse(HISTORY, value, { abortEarly: true });
  return success ? output : issues[0].message;
}

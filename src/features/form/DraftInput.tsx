import { type ComponentProps, type KeyboardEvent, type ReactNode, useId, useRef, useState } from 'react';
import type { JsonObject } from '../../core/document/json';
import type { Edit, Entry } from '../../store/entry';
import { TextArea, TextInput } from '../../ui/controls';
import { useForm } from './context';
import styles from './form.module.css';

/** The edit that stores a text, or why it cannot be stored. */
export type Reader = (text: string, tool: JsonObject) => { readonly edit: Edit } | { readonly error: string };

interface Draft {
  readonly text: string;
  readonly error?: string;
  /** The stored text that it stands in for. When that changes from elsewhere, as by an undo, the draft goes. */
  readonly over?: string;
}

interface DraftInputProps
  extends Pick<
    ComponentProps<'input'>,
    'id' | 'className' | 'placeholder' | 'list' | 'inputMode' | 'aria-label' | 'aria-invalid'
  > {
  value: string;
  multiline?: boolean;
  /** The one from the start of an entry serves all of it, as its edits are made to the tool as it was then. */
  read: Reader;
}

/** A field that stores its text whenever it can. While it cannot, and after Escape, the earlier value stands. */
export function DraftInput({ value, multiline, read, ...rest }: DraftInputProps): ReactNode {
  const form = useForm();
  const [draft, setDraft] = useState<Draft>();
  const visit = useRef<{ entry: Entry; read: Reader }>(undefined);
  const errorId = useId();
  if (draft && draft.over !== value) setDraft(draft.over === undefined ? { ...draft, over: value } : undefined);

  function onValue(text: string): void {
    if (!visit.current?.entry.isCurrent()) visit.current = { entry: form.beginEntry(), read };
    const outcome = visit.current.read(text, visit.current.entry.tool);
    if ('edit' in outcome) visit.current.entry.attempt(outcome.edit);
    else visit.current.entry.cancel();
    setDraft({ text, error: 'error' in outcome ? outcome.error : undefined });
  }

  function onKeyDown({ key, nativeEvent }: KeyboardEvent): void {
    if (nativeEvent.isComposing) return;
    if (key === 'Enter' && !multiline) finish();
    if (key !== 'Escape') return;
    visit.current?.entry.cancel();
    setDraft(undefined);
  }

  function finish(): void {
    visit.current = undefined;
    if (!draft?.error) setDraft(undefined);
  }

  const Control = multiline ? TextArea : TextInput;
  return (
    <>
      <Control
        mono
        {...rest}
        {...(draft?.error && { 'aria-invalid': true, 'aria-describedby': errorId, 'data-undo': 'field' })}
        value={draft?.text ?? value}
        onValue={onValue}
        onKeyDown={onKeyDown}
        // Looking something up in another window does not end an entry.
        onBlur={() => document.hasFocus() && finish()}
      />
      {draft?.error && (
        <span id={errorId} className={styles.draftError}>
          Not saved. {draft.error}
        </span>
      )}
    </>
  );
}

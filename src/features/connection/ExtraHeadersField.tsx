import { type ReactNode, useState } from 'react';
import { readHeaders } from '../../core/run/endpoint';
import { listOf } from '../../core/words';
import { LinkButton } from '../../ui/Button';
import { Field, TextArea } from '../../ui/controls';
import styles from './ConnectionDialog.module.css';

/** Values are secrets, so a dialog that is opened again shows only the names. */
export function ExtraHeadersField({ text, onText }: { text: string; onText: (text: string) => void }): ReactNode {
  const [isShown, setShown] = useState(false);
  const { headers, fault } = readHeaders(text);
  const names = Object.keys(headers);

  if (!isShown && !fault) {
    return (
      <p>
        {names.length > 0 && `Also sends ${listOf(names)}. `}
        <LinkButton onClick={() => setShown(true)}>{names.length > 0 ? 'Show the headers' : 'Add headers'}</LinkButton>
      </p>
    );
  }
  const help = 'One "Name: value" a line. They are as secret as the key, and are kept or forgotten with it.';
  return (
    <Field label="Extra headers" help={fault ? <span className={styles.fault}>{fault}</span> : help}>
      <TextArea
        mono
        rows={2}
        autoFocus
        autoComplete="off"
        spellCheck={false}
        placeholder="anthropic-workspace-id: wrkspc_…"
        aria-invalid={Boolean(fault)}
        value={text}
        onValue={onText}
        onFocus={() => setShown(true)}
      />
    </Field>
  );
}

import { Ellipsis, X } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { asArray, asObject, equalJson, type Json, valueAt } from '../../../core/document/json';
import { parseDocument } from '../../../core/document/parse';
import { printJson } from '../../../core/document/print';
import { typesOf } from '../../../core/schema/walk';
import { ABSENT, anyOf, optionsOf } from '../../../core/workspace/match';
import { IconButton } from '../../../ui/Button';
import { TextInput } from '../../../ui/controls';
import { Menu, MenuItem } from '../../../ui/Menu';
import styles from './detail.module.css';

interface ArgumentEditorProps {
  name: string;
  expected: Json;
  schema?: Json;
  /** With no value, the argument no longer matters. */
  onChange: (expected: Json | undefined) => void;
}

const BLANKS: ReadonlyMap<string | undefined, Json> = new Map<string, Json>([
  ['number', 0],
  ['integer', 0],
  ['boolean', true],
  ['array', []],
  ['object', {}],
]);

export function startingValue(schema: Json | undefined): Json {
  return asArray(valueAt(schema, ['enum']))[0] ?? BLANKS.get(typesOf(asObject(schema) ?? {})[0]) ?? '';
}

/** One line for each acceptable value. */
export function ArgumentEditor({ name, expected, schema, onChange }: ArgumentEditorProps): ReactNode {
  const options = optionsOf(expected);
  const change = (next: readonly Json[]): void => onChange(anyOf(next));
  const isAbsent = (option: Json): boolean => equalJson(option, ABSENT);

  return options.map((option, index) => (
    <div key={index} className={styles.argument}>
      {index === 0 ? <code title={name}>{name}</code> : <span className={styles.or}>or</span>}
      {isAbsent(option) ? (
        <span className={styles.muted}>left out</span>
      ) : (
        <ValueInput
          label={index === 0 ? name : `${name}, acceptable value ${index + 1}`}
          value={option}
          schema={schema}
          onValue={(value) => change(options.with(index, value))}
        />
      )}
      {index === 0 ? (
        <Menu variant="quiet" small icon={Ellipsis} align="end" aria-label={`Options for ${name}`}>
          <MenuItem onSelect={() => change([...options, startingValue(schema)])}>Accept another value</MenuItem>
          <MenuItem
            disabledBecause={options.some(isAbsent) && 'It is accepted already.'}
            onSelect={() => change([...options, ABSENT])}
          >
            Accept leaving it out
          </MenuItem>
          <MenuItem onSelect={() => change([ABSENT])}>Require leaving it out</MenuItem>
          <MenuItem onSelect={() => change([])}>Do not check it</MenuItem>
        </Menu>
      ) : (
        <IconButton
          icon={X}
          label={`Remove acceptable value ${index + 1} of ${name}`}
          onClick={() => change(options.toSpliced(index, 1))}
        />
      )}
    </div>
  ));
}

interface ValueInputProps {
  label: string;
  value: Json;
  schema?: Json;
  onValue: (value: Json) => void;
}

/** A text parameter takes what is typed. Any other takes it as JSON if it is JSON, and as text if not. */
function ValueInput({ label, value, schema, onValue }: ValueInputProps): ReactNode {
  const listId = useId();
  // What was typed stays on show while it still means the value: "1.0" must not turn into "1" under the caret.
  const [typed, setTyped] = useState<string>();
  const types = typesOf(asObject(schema) ?? {});
  const isText = types.filter((type) => type !== 'null').join() === 'string';
  const choices = asArray(valueAt(schema, ['enum']));

  function read(text: string): Json {
    if (text === 'null' && types.includes('null')) return null;
    const document = isText ? undefined : parseDocument(text);
    return document && !document.fault ? document.value : text;
  }

  function write(shown: Json): string {
    return typeof shown === 'string' && read(shown) === shown ? shown : printJson(shown, { indent: '' });
  }

  return (
    <>
      <TextInput
        mono
        aria-label={label}
        list={choices.length > 0 ? listId : undefined}
        value={typed !== undefined && equalJson(read(typed), value) ? typed : write(value)}
        onValue={(text) => {
          setTyped(text);
          onValue(read(text));
        }}
      />
      <datalist id={listId}>
        {choices.map((choice, index) => (
          <option key={index} value={write(choice)} />
        ))}
      </datalist>
    </>
  );
}

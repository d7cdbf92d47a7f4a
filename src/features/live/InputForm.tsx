import { type ReactNode, useState } from 'react';
import { asArray, asString, entriesOf, equalJson, type Json, type JsonObject, valueAt } from '../../core/document/json';
import { parseDocument } from '../../core/document/parse';
import { printCompact, printJson } from '../../core/document/print';
import { blankValue, plainly, typeOf } from '../../core/live/blank-input';
import { choicesOf } from '../../core/schema/keywords';
import { LinkButton } from '../../ui/Button';
import { Field, Select, TextArea } from '../../ui/controls';
import styles from './live.module.css';

interface InputFormProps {
  schema: Json | undefined;
  input: JsonObject;
  onChange: (input: JsonObject) => void;
}

/** One field for each parameter. Lists and objects are written as JSON. */
export function InputForm({ schema, input, onChange }: InputFormProps): ReactNode {
  const { properties, required } = plainly(schema, schema);
  const undeclared = entriesOf(input).filter(([name]) => valueAt(properties, [name]) === undefined);
  const fields = [...entriesOf(properties), ...undeclared.map(([name]) => [name, {}] as const)];
  if (fields.length === 0) return <p className={styles.muted}>This tool takes no arguments.</p>;

  return fields.map(([name, declared]) => {
    const plain = plainly(declared, schema);
    const value = valueAt(input, [name]);
    const isRequired = asArray(required).includes(name);
    const set = (next: Json | undefined): void =>
      onChange(Object.fromEntries(entriesOf({ ...input, [name]: next }).filter(([, member]) => member !== undefined)));
    const label = (
      <span className={styles.row}>
        <code>{name}</code>{' '}
        <span className={styles.muted}>
          {typeOf(plain)}
          {isRequired && ', required'}
        </span>
      </span>
    );
    const isNested = ['object', 'array'].includes(typeOf(plain));
    const fill = isNested && value === undefined && (
      <LinkButton aria-label={`Fill in ${name}`} onClick={() => set(blankValue(declared, schema))}>
        Fill in
      </LinkButton>
    );
    return (
      <Field key={name} label={label} help={asString(plain.description)} action={fill}>
        <Control schema={plain} value={value} isRequired={isRequired} onValue={set} />
      </Field>
    );
  });
}

interface ControlProps {
  id?: string;
  schema: JsonObject;
  value: Json | undefined;
  isRequired: boolean;
  /** With no value, the argument is left out. */
  onValue: (value: Json | undefined) => void;
}

function Control({ id, schema, value, isRequired, onValue }: ControlProps): ReactNode {
  const [typed, setTyped] = useState<{ text: string; value: Json | undefined }>();
  const choices = choicesOf(schema) ?? (typeOf(schema) === 'boolean' ? [true, false] : undefined);
  const chosen = choices?.findIndex((choice) => equalJson(choice, value)) ?? -1;
  if (choices && (value === undefined || chosen >= 0)) {
    return (
      <Select id={id} data-autofocus mono value={chosen} onValue={(index) => onValue(choices[Number(index)])}>
        <option value={-1}>(left out)</option>
        {choices.map((choice, index) => (
          <option key={index} value={index}>
            {asString(choice) ?? printCompact(choice)}
          </option>
        ))}
      </Select>
    );
  }

  const isText = typeOf(schema) === 'string' && (value === undefined || typeof value === 'string');
  function type(text: string): void {
    // What is not JSON yet stands as a string, which the check then points out.
    const { value: parsed = text, fault } = parseDocument(text);
    const next = text === '' && !(isText && isRequired) ? undefined : isText || fault ? text : parsed;
    setTyped({ text, value: next });
    onValue(next);
  }
  const written = value === undefined ? '' : (asString(value) ?? printJson(value));
  const placeholder = schema.default === undefined ? undefined : `Left out: ${printCompact(schema.default)}`;
  return (
    <TextArea
      id={id}
      data-autofocus
      mono
      rows={1}
      placeholder={placeholder}
      value={typed && equalJson(typed.value, value) ? typed.text : written}
      onValue={type}
    />
  );
}

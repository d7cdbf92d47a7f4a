import { X } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { asArray, isArray, type Json, type JsonObject, type Path, toPointer, valueAt } from '../../core/document/json';
import { type Content, type Operation, remove } from '../../core/document/operations';
import { printCompact } from '../../core/document/print';
import { useUnsent } from '../../store/unsent';
import { IconButton } from '../../ui/Button';
import { Select, TextInput } from '../../ui/controls';
import { type Form, useForm } from './context';
import { DraftInput, type Reader } from './DraftInput';
import styles from './form.module.css';
import { place } from './places';
import { type Reading, readingOf, readTyped, shownText } from './typed-text';

interface MemberProps {
  /** The object or array that holds the value. */
  container: JsonObject | readonly Json[];
  path: Path;
  reading: Reading;
  /** How to write the value when a plain `set` will not do. */
  write?: (content: Content) => readonly Operation[];
}

type ValueInputProps = MemberProps & Omit<ComponentProps<typeof DraftInput>, 'value' | 'read'>;

/** One member of an object or a list. Emptying the field removes an object's member. */
export function ValueInput({ container, path, reading: wanted, write, ...input }: ValueInputProps): ReactNode {
  const key = path.at(-1) ?? '';
  const reading = readingOf(wanted, valueAt(container, [key]));

  const read: Reader = (text) => {
    if (text === '' && !isArray(container)) return { edit: [remove(path)] };
    const content = readTyped(text, reading);
    return 'error' in content ? content : { edit: write?.(content) ?? [{ op: 'set', path, ...content }] };
  };

  return <DraftInput {...input} {...place(path)} value={shownText(container, key, reading)} read={read} />;
}

interface ValueSelectProps extends Pick<MemberProps, 'container' | 'path'>, ComponentProps<typeof Select> {
  choices: readonly Json[];
  /** What to call having no value. */
  unset: string;
  write: (content: Content) => readonly Operation[];
}

/** A member that has only a few possible values. One that is none of them is shown too. */
export function ValueSelect({ container, path, choices, unset, write, ...select }: ValueSelectProps): ReactNode {
  const form = useForm();
  const value = valueAt(container, path.slice(-1));
  const options = new Map([...choices, ...(value === undefined ? [] : [value])].map((one) => [printCompact(one), one]));
  return (
    <Select
      {...select}
      {...place(path)}
      value={value === undefined ? '' : printCompact(value)}
      onValue={(text) => form.edit(text ? write({ text }) : [remove(path)])}
    >
      <option value="">{unset}</option>
      {[...options].map(([text, one]) => (
        <option key={text} value={text}>
          {typeof one === 'string' && one !== '' && choices.includes(one) ? one : text}
        </option>
      ))}
    </Select>
  );
}

export const unsentValueKey = ({ toolId }: Form, list: Path): string => `value/${toolId}${toPointer(list)}`;

/** A list of short values, each edited in place. */
export function ValueList({
  id,
  label,
  container,
  path,
  reading,
  write,
}: MemberProps & { id?: string; label: string }): ReactNode {
  const form = useForm();
  const [added, setAdded] = useUnsent(unsentValueKey(form, path));
  const [error, setError] = useState<string>();
  const held = valueAt(container, path.slice(-1));
  const values = asArray(held);

  function type(text: string): void {
    setAdded(text || undefined);
    setError(undefined);
  }

  function add(): void {
    if (added === '') return;
    const content = readTyped(added, reading);
    if ('error' in content) return setError(content.error);
    const create = isArray(held) ? [] : (write?.({ value: [] }) ?? [{ op: 'set', path, value: [] } as const]);
    form.edit([...create, { op: 'insert', path: [...path, values.length], ...content }]);
    setAdded(undefined);
  }

  return (
    <div className={styles.values} {...place(path)}>
      {values.map((_, index) => (
        <span key={index} className={styles.value}>
          <ValueInput
            aria-label={`${label} ${index + 1}`}
            container={values}
            path={[...path, index]}
            reading={reading}
          />
          <IconButton
            icon={X}
            label={`Remove ${shownText(values, index, reading)}`}
            onClick={() => form.edit([remove(values.length > 1 ? [...path, index] : path)])}
          />
        </span>
      ))}
      <TextInput
        id={id}
        mono
        className={styles.newValue}
        placeholder="Add…"
        title="Type a value, then press Enter"
        aria-invalid={error !== undefined}
        data-undo={added ? 'field' : undefined}
        value={added}
        onValue={type}
        onKeyDown={({ key, nativeEvent }) => {
          if (key === 'Enter' && !nativeEvent.isComposing) add();
          if (key === 'Escape' && !nativeEvent.isComposing) type('');
        }}
        onBlur={() => document.hasFocus() && add()}
      />
      {error && <span className={styles.draftError}>Not added. {error}</span>}
    </div>
  );
}

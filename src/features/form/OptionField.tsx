import type { ReactElement, ReactNode } from 'react';
import {
  asArray,
  asObject,
  asString,
  entriesOf,
  isObject,
  type JsonObject,
  type Path,
  valueAt,
} from '../../core/document/json';
import { type Content, type Operation, set } from '../../core/document/operations';
import { typesOf } from '../../core/schema/walk';
import { Field } from '../../ui/controls';
import { Disclosure } from '../../ui/Disclosure';
import styles from './form.module.css';
import { place } from './places';
import { ValueInput, ValueList, ValueSelect } from './ValueInput';

interface OptionFieldProps {
  container: JsonObject;
  path: Path;
  /** The option's own schema, from `core/claude`. */
  schema: JsonObject;
  /** What must be written first, for the objects above it to exist. */
  prepare?: readonly Operation[];
}

const MANY_MEMBERS = 8;

/** The control for one option of an Anthropic-defined tool, chosen by its schema. */
export function OptionField({ container, path, schema, prepare = [] }: OptionFieldProps): ReactNode {
  const name = String(path.at(-1));
  const [type] = typesOf(schema);
  if (isObject(schema.properties)) return <OptionGroup {...{ container, path, schema, prepare }} />;

  const write = (content: Content): Operation[] => [...prepare, { op: 'set', path, ...content }];
  const choices = type === 'boolean' ? [true, false] : asArray(schema.enum);

  function control(): ReactElement<{ id?: string }> {
    const member = { container, path, write };
    if (choices.length > 0) {
      return <ValueSelect {...member} className={styles.start} choices={choices} unset="default" />;
    }
    if (type === 'array' && asObject(schema.items)?.type === 'string') {
      return <ValueList {...member} label={name} reading="text" />;
    }
    if (type === 'integer' || type === 'number') {
      return <ValueInput {...member} reading="number" inputMode="decimal" className={styles.short} />;
    }
    return type === 'string' ? (
      <ValueInput {...member} reading="text" />
    ) : (
      <ValueInput {...member} reading="json" placeholder="JSON" />
    );
  }

  return (
    <Field label={<code>{name}</code>} help={asString(schema.description)}>
      {control()}
    </Field>
  );
}

function OptionGroup({ container, path, schema, prepare = [] }: OptionFieldProps): ReactNode {
  const name = String(path.at(-1));
  const value = asObject(valueAt(container, [name]));
  const members = entriesOf(schema.properties).map(([key, member]) => [key, asObject(member) ?? {}] as const);
  const fixed = Object.fromEntries(
    members.filter(([, member]) => 'const' in member).map(([key, member]) => [key, member.const]),
  );
  const fields = (
    <div className={styles.optionGrid} data-nested={members.some(([, member]) => member.properties) || undefined}>
      {members
        .filter(([key]) => !(key in fixed))
        .map(([key, member]) => (
          <OptionField
            key={key}
            container={value ?? {}}
            path={[...path, key]}
            schema={member}
            prepare={value ? prepare : [...prepare, set(path, fixed)]}
          />
        ))}
    </div>
  );
  const help = asString(schema.description);

  if (members.length > MANY_MEMBERS) {
    return (
      <Disclosure
        summary={
          <>
            <code>{name}</code> {help}
          </>
        }
        {...place(path)}
      >
        {fields}
      </Disclosure>
    );
  }
  return (
    <fieldset className={styles.optionGroup} {...place(path)}>
      <legend>
        <code>{name}</code>
      </legend>
      {help && <p className="muted-detail">{help}</p>}
      {fields}
    </fieldset>
  );
}

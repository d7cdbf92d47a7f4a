import { type ReactNode, useId, useState } from 'react';
import {
  asArray,
  asObject,
  entriesOf,
  equalJson,
  isArray,
  isNumeric,
  isObject,
  type Json,
  valueAt,
} from '../../core/document/json';
import { parseDocument } from '../../core/document/parse';
import { printJson } from '../../core/document/print';
import { typesOf } from '../../core/schema/walk';
import { Select, TextInput } from '../../ui/controls';
import styles from './cases.module.css';

interface Kind {
  readonly label: string;
  /** The matcher's keys, with a field for each. A plain value has none. */
  readonly keys: readonly string[];
  /** The types of parameter that it suits, if not all. */
  readonly types?: readonly string[];
}

const NUMBERS = ['number', 'integer'];
const PLAIN: Kind = { label: 'is', keys: [] };
const KINDS: readonly Kind[] = [
  PLAIN,
  { label: 'contains', keys: ['$contains'], types: ['string', 'array'] },
  { label: 'matches', keys: ['$matches'], types: ['string'] },
  { label: 'between', keys: ['$min', '$max'], types: NUMBERS },
  { label: 'at least', keys: ['$min'], types: NUMBERS },
  { label: 'at most', keys: ['$max'], types: NUMBERS },
  { label: 'in any order', keys: ['$anyOrder'], types: ['array'] },
  { label: 'is exactly', keys: ['$exactly'], types: ['object', 'array'] },
];

interface ValueProps {
  label: string;
  value: Json;
  schema?: Json;
  onValue: (value: Json) => void;
}

/** One acceptable value: how it is matched, and against what. */
export function Expectation({ label, value, schema, onValue }: ValueProps): ReactNode {
  const written = entriesOf(value).map(([key]) => key);
  const kind =
    KINDS.find(({ keys }) => keys.length === written.length && keys.every((key) => written.includes(key))) ?? PLAIN;
  const types = typesOf(asObject(schema) ?? {});
  const suits = (other: Kind): boolean =>
    types.length === 0 || (other.types?.some((type) => types.includes(type)) ?? true);

  function switchTo(label: string): void {
    const operand = valueAt(value, kind.keys.slice(0, 1)) ?? '';
    const { keys } = KINDS.find((other) => other.label === label) ?? PLAIN;
    onValue(keys.length === 0 ? operand : Object.fromEntries(keys.map((key) => [key, operandFor(key, operand)])));
  }

  return (
    <div className={styles.expectation}>
      <Select
        aria-label={`Matcher for ${label}`}
        value={kind.label}
        onValue={switchTo}
        options={KINDS.filter((other) => other === kind || suits(other)).map((other) => other.label)}
      />
      {kind === PLAIN && <ValueInput label={label} value={value} schema={schema} onValue={onValue} />}
      {kind.keys.map((key, index) => (
        <ValueInput
          key={key}
          label={index === 0 ? label : `${label}, at most`}
          value={valueAt(value, [key]) ?? ''}
          schema={operandSchema(key, schema)}
          onValue={(operand) => onValue({ ...asObject(value), [key]: operand })}
        />
      ))}
    </div>
  );
}

function operandFor(key: string, was: Json): Json {
  if (key === '$min' || key === '$max') return isNumeric(was) ? was : 0;
  if (key === '$anyOrder') return isArray(was) ? was : [was];
  if (key === '$matches') return typeof was === 'string' ? was : '';
  return key === '$contains' && isArray(was) ? (was[0] ?? '') : was;
}

function operandSchema(key: string, schema: Json | undefined): Json | undefined {
  if (key === '$matches') return { type: 'string' };
  return key === '$contains' ? (valueAt(schema, ['items']) ?? schema) : undefined;
}

/** A text parameter takes what is typed. Any other takes it as JSON if it is JSON, and as text if not. */
function ValueInput({ label, value, schema, onValue }: ValueProps): ReactNode {
  const listId = useId();
  // What was typed stays on show while it still means the value: "1.0" must not turn into "1" under the caret.
  const [typed, setTyped] = useState<string>();
  const types = typesOf(asObject(schema) ?? {});
  const isText = !isObject(value) && types.filter((type) => type !== 'null').join() === 'string';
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

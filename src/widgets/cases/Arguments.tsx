import { Ellipsis, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { asArray, asObject, entriesOf, equalJson, type Json, type JsonObject, valueAt } from '../../core/document/json';
import { typesOf } from '../../core/schema/walk';
import { ABSENT, anyOf, optionsOf } from '../../core/workspace/match';
import { IconButton } from '../../ui/Button';
import { Menu, MenuItem } from '../../ui/Menu';
import styles from './cases.module.css';
import { Expectation } from './Expectation';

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

function startingValue(schema: Json | undefined): Json {
  return asArray(valueAt(schema, ['enum']))[0] ?? BLANKS.get(typesOf(asObject(schema) ?? {})[0]) ?? '';
}

interface ArgumentsProps {
  input?: JsonObject;
  schemas: ReadonlyMap<string, Json>;
  addLabel: string;
  /** What it means that no argument is listed. */
  whenEmpty: string;
  /** `field` is there while one value is being typed. */
  onChange: (input: JsonObject | undefined, field?: string) => void;
}

/** The arguments that an expected call or a mock cares about. */
export function Arguments({ input, schemas, addLabel, whenEmpty, onChange }: ArgumentsProps): ReactNode {
  const unused = [...schemas].filter(([name]) => valueAt(input, [name]) === undefined);

  function setArgument(name: string, value: Json | undefined): void {
    const members = entriesOf({ ...input, [name]: value }).filter(([, member]) => member !== undefined);
    onChange(members.length > 0 ? Object.fromEntries(members) : undefined, value === undefined ? undefined : name);
  }

  return (
    <>
      {entriesOf(input).map(([name, expected]) => (
        <ArgumentEditor
          key={name}
          name={name}
          expected={expected}
          schema={schemas.get(name)}
          onChange={(next) => setArgument(name, next)}
        />
      ))}
      {unused.length > 0 && (
        <div className={styles.line}>
          <Menu variant="link" icon={Plus} label={addLabel}>
            {unused.map(([name, schema]) => (
              <MenuItem key={name} onSelect={() => setArgument(name, startingValue(schema))}>
                {name}
              </MenuItem>
            ))}
          </Menu>
          <span className="muted-detail">{input ? 'Others may be anything' : whenEmpty}</span>
        </div>
      )}
    </>
  );
}

/** One line for each acceptable value. */
function ArgumentEditor({ name, expected, schema, onChange }: ArgumentEditorProps): ReactNode {
  const options = optionsOf(expected);
  const change = (next: readonly Json[]): void => onChange(anyOf(next));
  const isAbsent = (option: Json): boolean => equalJson(option, ABSENT);

  return options.map((option, index) => (
    <div key={index} className={styles.argument}>
      {index === 0 ? <code title={name}>{name}</code> : <span className={styles.or}>or</span>}
      {isAbsent(option) ? (
        <span className="muted-detail">left out</span>
      ) : (
        <Expectation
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

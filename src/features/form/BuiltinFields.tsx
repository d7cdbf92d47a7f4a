import type { ReactNode } from 'react';
import { BUILTINS, type Builtin } from '../../core/claude/builtins';
import { asString, type JsonObject } from '../../core/document/json';
import { set } from '../../core/document/operations';
import type { Problem } from '../../core/lint/report';
import { Field, Select } from '../../ui/controls';
import { Notice } from '../../ui/notices';
import { ForeignFields } from './CustomToolFields';
import { useForm } from './context';
import { Examples } from './Examples';
import styles from './form.module.css';
import { OptionField } from './OptionField';
import { ProblemNotes } from './ProblemNotes';
import { place, problemsIn } from './places';
import { OPTION_FIELDS, ToolOptions } from './ToolOptions';

const SIDES = {
  client: 'Runs on your side: Claude asks, and your code does the work and returns the result.',
  server: "Runs on Anthropic's side: the API does the work, and the result arrives in the reply.",
};

interface BuiltinFieldsProps {
  tool: JsonObject;
  /** Absent for a type that we do not know. */
  builtin?: Builtin;
  problems: readonly Problem[];
}

export function BuiltinFields({ tool, builtin, problems }: BuiltinFieldsProps): ReactNode {
  const general = problems.filter(({ path, range }) => !range && path.length === 0);
  if (!builtin) {
    return (
      <>
        <Notice>There is no form for a tool of this type.</Notice>
        <ProblemNotes problems={general} />
        <ForeignFields keys={Object.keys(tool)} problems={problems} />
      </>
    );
  }

  const shared: readonly string[] = [...OPTION_FIELDS, 'input_examples'];
  const own = Object.entries(builtin.fields).filter(([field]) => !shared.includes(field));
  const foreign = Object.keys(tool).filter(
    (key) => key !== 'type' && key !== 'name' && !Object.hasOwn(builtin.fields, key),
  );

  return (
    <>
      <div className={styles.section}>
        <h3 className={styles.family}>{builtin.family}</h3>
        <p>{builtin.summary}</p>
        <p className="muted-detail">{SIDES[builtin.side]}</p>
      </div>
      <div className={styles.section}>
        <Version type={asString(tool.type) ?? ''} builtin={builtin} />
        <ProblemNotes problems={[...general, ...problemsIn(problems, ['type']), ...problemsIn(problems, ['name'])]} />
      </div>
      {own.map(([field, schema]) => (
        <div key={field} className={styles.section}>
          <OptionField container={tool} path={[field]} schema={schema} />
          <ProblemNotes problems={problemsIn(problems, [field])} />
        </div>
      ))}
      <ToolOptions
        tool={tool}
        fields={builtin.fields}
        problems={problems.filter(({ path }) => !foreign.includes(String(path[0])))}
      />
      {'input_examples' in builtin.fields && (
        <Examples tool={tool} problems={problemsIn(problems, ['input_examples'])} />
      )}
      <ForeignFields keys={foreign} problems={problems} />
    </>
  );
}

function Version({ type, builtin }: { type: string; builtin: Builtin }): ReactNode {
  const form = useForm();
  const versions = [...BUILTINS].filter(([, other]) => other.family === builtin.family);

  function choose(version: string): void {
    const name = BUILTINS.get(version)?.name;
    form.edit([set(['type'], version), ...(name ? [set(['name'], name)] : [])]);
  }

  return (
    <Field
      label="Version"
      help={builtin.beta && `Needs the beta header ${builtin.beta}. The playground and exports add it.`}
    >
      <Select
        mono
        className={styles.start}
        {...place(['type'])}
        value={type}
        onValue={choose}
        options={versions.map(([version]) => version)}
      />
    </Field>
  );
}

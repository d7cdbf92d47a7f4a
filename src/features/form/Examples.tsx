import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { setToolField } from '../../core/authoring/members';
import { asArray, isArray, type Json, type JsonObject } from '../../core/document/json';
import { insert, remove } from '../../core/document/operations';
import type { Problem } from '../../core/lint/report';
import { useApp } from '../../store/hooks';
import { IconButton, LinkButton } from '../../ui/Button';
import { useForm } from './context';
import styles from './form.module.css';
import { ProblemNotes } from './ProblemNotes';
import { hasError, problemsIn } from './places';
import { JsonRow, Section } from './Section';
import { ValueInput } from './ValueInput';

const FIELD = 'input_examples';

export function Examples({ tool, problems }: { tool: JsonObject; problems: readonly Problem[] }): ReactNode {
  const form = useForm();
  const { services } = useApp();
  const examples = asArray(tool[FIELD]);
  const isMalformed = tool[FIELD] !== undefined && !isArray(tool[FIELD]);

  /** Made-up input that fits the schema is easier to correct than an empty object is to fill. */
  async function madeUp(): Promise<Json> {
    const { sampleInput } = await import('../../core/dry-run/sample-input');
    return (await sampleInput(tool.input_schema ?? {}, { checkInput: services.checkInput })).input;
  }

  async function add(): Promise<void> {
    const example = await madeUp().catch(() => ({}));
    form.edit((now) => [
      isArray(now[FIELD]) ? insert([FIELD, now[FIELD].length], example) : setToolField(FIELD, { value: [example] }),
    ]);
    form.focus([FIELD, examples.length]);
  }

  const action = !isMalformed && (
    <LinkButton repeatable icon={Plus} aria-label="Add an example" onClick={() => void add()}>
      Add
    </LinkButton>
  );

  return (
    <Section title="Example inputs" path={[FIELD]} action={action}>
      {isMalformed && <JsonRow path={[FIELD]} />}
      {tool[FIELD] === undefined && (
        <p className="muted-detail">Optional. They help most with nested input and strict formats.</p>
      )}
      <ProblemNotes problems={problems.filter(({ path }) => path.length === 1)} />
      {examples.map((_, index) => (
        <div key={index} className={styles.example}>
          <div>
            <ValueInput
              multiline
              aria-label={`Example ${index + 1}`}
              aria-invalid={hasError(problems, [FIELD, index])}
              container={examples}
              path={[FIELD, index]}
              reading="json"
            />
            <ProblemNotes problems={problemsIn(problems, [FIELD, index])} />
          </div>
          <IconButton
            icon={Trash2}
            label={`Delete example ${index + 1}`}
            onClick={() => form.edit([remove(examples.length > 1 ? [FIELD, index] : [FIELD])])}
          />
        </div>
      ))}
    </Section>
  );
}

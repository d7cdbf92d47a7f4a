import { Plus, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { setToolField } from '../../core/authoring/members';
import { TOOL_FIELDS } from '../../core/claude/tool-fields';
import { asString, isObject, type JsonObject } from '../../core/document/json';
import type { Problem } from '../../core/lint/report';
import { useActions, useTool } from '../../store/hooks';
import { Button, LinkButton } from '../../ui/Button';
import { Field, TextArea } from '../../ui/controls';
import { LazyDisclosure } from '../../ui/Disclosure';
import { lazy } from '../../ui/lazy';
import { useForm } from './context';
import { DraftInput, type Reader } from './DraftInput';
import { Examples } from './Examples';
import styles from './form.module.css';
import { ProblemNotes } from './ProblemNotes';
import { RootSchema } from './parameters/RootSchema';
import { hasError, place, problemsIn } from './places';
import { JsonRow, Section } from './Section';
import { ToolOptions } from './ToolOptions';
import { holdsOtherThanText } from './typed-text';

interface CustomToolFieldsProps {
  tool: JsonObject;
  problems: readonly Problem[];
  checklist: ReactNode;
}

const McpSection = lazy('The MCP fields', async () => (await import('./McpSection')).McpSection);

const readName: Reader = (value) => ({ edit: [setToolField('name', { value })] });

export function CustomToolFields({ tool, problems, checklist }: CustomToolFieldsProps): ReactNode {
  const form = useForm();
  const { openDialog } = useActions();
  const textField = (field: string) => ({
    ...place([field]),
    value: asString(tool[field]) ?? '',
    'aria-invalid': hasError(problems, [field]),
  });
  const improve = (
    <LinkButton icon={Sparkles} onClick={() => openDialog({ kind: 'improve', toolIds: [form.toolId] })}>
      Improve with Claude
    </LinkButton>
  );
  const startSchema = (): void =>
    form.edit([setToolField('input_schema', { value: { type: 'object', properties: {} } })]);
  const foreign = Object.keys(tool).filter((key) => !Object.hasOwn(TOOL_FIELDS, key));
  const ofWholeTool = problems.filter(({ path, range }) => !range && (path.length === 0 || path[0] === 'type'));
  // A description that is missing has no place in the JSON, but it has one here.
  const undescribed = ofWholeTool.filter(({ rule }) => rule === 'description-short');

  return (
    <>
      <ProblemNotes problems={ofWholeTool.filter((problem) => !undescribed.includes(problem))} />
      <div className={styles.section}>
        <Field label="Name">
          <DraftInput {...textField('name')} read={readName} />
        </Field>
        <ProblemNotes problems={problemsIn(problems, ['name'])} />
      </div>
      <div className={styles.section}>
        <Field label="Description" action={improve}>
          {holdsOtherThanText(tool.description) ? (
            <JsonRow path={['description']} />
          ) : (
            <TextArea
              rows={3}
              className={styles.description}
              placeholder="What it does, when to use it and when not, what it returns, and its limits."
              {...textField('description')}
              onValue={(value) => form.type(['description'], [setToolField('description', { value })])}
            />
          )}
        </Field>
        <div className={styles.checklist}>{checklist}</div>
        <ProblemNotes problems={[...undescribed, ...problemsIn(problems, ['description'])]} />
      </div>

      {isObject(tool.input_schema) ? (
        <RootSchema schema={tool.input_schema} problems={problemsIn(problems, ['input_schema'])} />
      ) : (
        <Section title="Parameters" path={['input_schema']}>
          <ProblemNotes problems={problemsIn(problems, ['input_schema'])} />
          {tool.input_schema === undefined ? (
            <Button icon={Plus} className={styles.start} onClick={startSchema}>
              Add an input schema
            </Button>
          ) : (
            <JsonRow path={['input_schema']} />
          )}
        </Section>
      )}

      <ToolOptions tool={tool} fields={TOOL_FIELDS} problems={problems} />
      <Examples tool={tool} problems={problemsIn(problems, ['input_examples'])} />
      <McpFields problems={problems} />
      <ForeignFields keys={foreign} problems={problems} />
    </>
  );
}

/** Open from the start for a tool that has some. */
function McpFields({ problems }: { problems: readonly Problem[] }): ReactNode {
  const hasSome = Object.keys(useTool(useForm().toolId)?.extras ?? {}).length > 0;
  return (
    <LazyDisclosure summary="MCP fields" open={hasSome}>
      <McpSection problems={problems} />
    </LazyDisclosure>
  );
}

export function ForeignFields({
  keys,
  problems,
}: {
  keys: readonly string[];
  problems: readonly Problem[];
}): ReactNode {
  if (keys.length === 0) return null;
  return (
    <Section title="Other fields">
      {keys.map((key) => (
        <div key={key}>
          <JsonRow path={[key]} />
          <ProblemNotes problems={problemsIn(problems, [key])} />
        </div>
      ))}
    </Section>
  );
}

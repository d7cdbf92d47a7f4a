import { type KeyboardEvent, type ReactNode, useId } from 'react';
import { asObject, asString, isObject, type Json, type JsonObject } from '../../core/document/json';
import { parseDocument } from '../../core/document/parse';
import { printJson } from '../../core/document/print';
import type { Problem } from '../../core/lint/report';
import { withKeywords } from '../../core/schema/rewrite';
import { listOf } from '../../core/words';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useActions, useTool } from '../../store/hooks';
import { useUnsent } from '../../store/unsent';
import { Field, Select, TextArea, TextInput } from '../../ui/controls';
import { useForm } from './context';
import styles from './form.module.css';
import own from './McpSection.module.css';
import { ProblemNotes } from './ProblemNotes';
import { place, problemsIn } from './places';

const HINTS = [
  { key: 'readOnlyHint', label: 'Only reads' },
  { key: 'destructiveHint', label: 'May destroy data' },
  { key: 'idempotentHint', label: 'Safe to repeat' },
  { key: 'openWorldHint', label: 'Reaches outside' },
];
const EDITED_HERE = ['title', 'annotations', 'outputSchema'];

/** Nothing for an object that is left empty. */
function withMember(object: JsonObject | undefined, key: string, value: Json | undefined): JsonObject | undefined {
  const changed = withKeywords(object ?? {}, { [key]: value });
  return Object.keys(changed).length > 0 ? changed : undefined;
}

export function McpSection({ problems }: { problems: readonly Problem[] }): ReactNode {
  const { toolId } = useForm();
  const { change } = useActions();
  const { extras = {} } = useTool(toolId) ?? {};
  const annotations = asObject(extras.annotations);
  const others = Object.keys(extras).filter((key) => !EDITED_HERE.includes(key));

  function setField(key: string, value: Json | undefined, coalesce?: string): void {
    // A tool that came from MCP stays an MCP tool when its last field is cleared.
    const edit = (tool: ToolEntry): ToolEntry =>
      tool.id === toolId
        ? { ...tool, extras: withMember(tool.extras, key, value) ?? (tool.origin?.extras && {}) }
        : tool;
    change(`Edit ${key}`, (workspace) => ({ ...workspace, tools: workspace.tools.map(edit) }), { coalesce });
  }

  return (
    <div className={own.fields}>
      <p className="muted-detail">
        These go out with an export to MCP. Claude never gets them, and they cost no tokens.
      </p>
      <Field label="Title">
        <TextInput
          {...place(['title'])}
          placeholder={asString(annotations?.title) ?? 'The name that people see in a client'}
          value={asString(extras.title) ?? ''}
          onValue={(title) => setField('title', title || undefined, `${toolId} title`)}
        />
      </Field>
      <div className={own.hints} {...place(['annotations'])}>
        {HINTS.map(({ key, label }) => (
          <Field key={key} label={label}>
            <Select
              title={key}
              value={annotations?.[key] === true ? 'yes' : annotations?.[key] === false ? 'no' : ''}
              onValue={(answer) =>
                setField('annotations', withMember(annotations, key, answer ? answer === 'yes' : undefined))
              }
            >
              <option value="">Not said</option>
              <option value="yes">Yes</option>
              <option value="no">No</option>
            </Select>
          </Field>
        ))}
      </div>
      <OutputSchema schema={extras.outputSchema} onSave={(schema) => setField('outputSchema', schema)} />
      <ProblemNotes problems={EDITED_HERE.flatMap((key) => problemsIn(problems, [key]))} />
      {others.length > 0 && <p className="muted-detail">Also kept: {listOf(others)}.</p>}
    </div>
  );
}

/** What is typed takes effect on leaving the field, and is kept as a draft for as long as it is not a JSON object. */
function OutputSchema({ schema, onSave }: { schema?: Json; onSave: (schema?: Json) => void }): ReactNode {
  const stored = schema === undefined ? '' : printJson(schema);
  const [text, setText] = useUnsent(`output-schema ${useForm().toolId}`, stored);
  const errorId = useId();
  const parsed = text.trim() === '' || text === stored ? undefined : parseDocument(text);
  const error =
    parsed && (parsed.fault?.message ?? (isObject(parsed.value) ? undefined : 'A schema is a JSON object.'));

  function finish(): void {
    if (error) return;
    if (text !== stored) onSave(parsed?.value);
    setText(undefined);
  }

  return (
    <Field label="Output schema">
      <TextArea
        mono
        rows={2}
        className={own.schema}
        {...place(['outputSchema'])}
        {...(text !== stored && { 'data-undo': 'field' })}
        {...(error && { 'aria-invalid': true, 'aria-describedby': errorId })}
        placeholder='{ "type": "object", "properties": { … } }'
        value={text}
        onValue={setText}
        onKeyDown={({ key }: KeyboardEvent) => key === 'Escape' && setText(undefined)}
        onBlur={() => document.hasFocus() && finish()}
      />
      {error && (
        <span id={errorId} className={styles.draftError}>
          Not saved. {error}
        </span>
      )}
    </Field>
  );
}

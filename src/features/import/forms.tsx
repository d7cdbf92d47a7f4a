import type { ReactNode } from 'react';
import { Field, TextArea, TextInput } from '../../ui/controls';
import type { FormProps } from './draft';
import styles from './SourceStep.module.css';

const SAMPLES = `{ "city": "Oslo", "date": "2027-03-14", "guests": 2 }
{ "city": "Turin", "date": "2027-05-02" }`;

export function ExampleForm({ draft, onChange }: FormProps): ReactNode {
  return (
    <>
      <Field label="Tool name">
        <TextInput
          mono
          placeholder="new_tool"
          value={draft.exampleName}
          onValue={(exampleName) => onChange({ exampleName })}
        />
      </Field>
      <Field
        label="Sample arguments"
        help="What one call would send. Give several calls, and a parameter that some of them leave out becomes optional."
      >
        <TextArea
          mono
          rows={11}
          className={styles.code}
          placeholder={SAMPLES}
          value={draft.example}
          onValue={(example) => onChange({ example })}
        />
      </Field>
    </>
  );
}

export function ServerForm({ draft, onChange }: FormProps): ReactNode {
  return (
    <>
      <Field
        label="Server URL"
        help="An HTTP or SSE server that allows calls from this page (CORS). “Connect” also lets you call its tools."
      >
        <TextInput
          mono
          type="url"
          placeholder="http://localhost:3000/mcp"
          value={draft.url}
          onValue={(url) => onChange({ url })}
        />
      </Field>
      <div className={styles.header}>
        <Field label="Header name">
          <TextInput mono value={draft.headerName} onValue={(headerName) => onChange({ headerName })} />
        </Field>
        <Field label="Header value" help="Optional. It is sent to this server only, and never saved.">
          <TextInput
            mono
            type="password"
            placeholder="Bearer …"
            value={draft.headerValue}
            onValue={(headerValue) => onChange({ headerValue })}
          />
        </Field>
      </div>
      <div className={styles.tip}>
        <p>For a stdio server, use the command. This opens its tools, ready to call:</p>
        <code>toolwright serve -- node server.js</code>
        <p>This saves the tools of a server without CORS, as a file to drop here:</p>
        <code>{'toolwright pull --to mcp URL > tools.json'}</code>
      </div>
    </>
  );
}

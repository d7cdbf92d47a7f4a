import { type ReactNode, useId, useState } from 'react';
import {
  baseUrlFault,
  DEFAULT_BASE_URL,
  isUnencrypted,
  keyFault,
  readHeaders,
  tidyBaseUrl,
} from '../../core/run/endpoint';
import type { Connection } from '../../core/run/transport';
import { useApp, useAppState } from '../../store/hooks';
import type { Credentials, DialogProps } from '../../store/state';
import { Button } from '../../ui/Button';
import { Checkbox, Field, TextInput } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { Notice } from '../../ui/notices';
import styles from './ConnectionDialog.module.css';
import { ConnectionTest } from './ConnectionTest';
import { ExtraHeadersField } from './ExtraHeadersField';
import { CONNECTION_LABELS, chooseConnection, connectionOf } from './remembered';

const CHOICES: readonly { kind: Connection['kind']; summary: string }[] = [
  {
    kind: 'dry-run',
    summary: 'Not Claude. A small responder in this page picks a tool by matching words. Nothing is sent anywhere.',
  },
  { kind: 'api-key', summary: 'This page calls the API itself, or any server that speaks the Messages API.' },
  { kind: 'local-server', summary: 'The key stays with "toolwright serve" and never reaches the browser.' },
];

const NO_TOKEN = 'To use it, set ANTHROPIC_API_KEY, start that command and open the link that it prints.';

export function ConnectionDialog({ returnTo }: DialogProps['connection']): ReactNode {
  const app = useApp();
  const close = (): void => (returnTo ? app.actions.openDialog(returnTo) : app.actions.closeDialog());
  const formId = useId();
  const [kind, setKind] = useState(useAppState(({ connection }) => connection.kind));
  const given = useAppState(({ credentials }) => credentials);
  const [typed, setTyped] = useState(given);

  const credentials = {
    ...typed,
    apiKey: typed.apiKey.trim(),
    headers: typed.headers.trimEnd(),
    baseUrl: tidyBaseUrl(typed.baseUrl),
  };
  const fault = kind === 'api-key' ? faultIn(credentials) : undefined;

  function save(chosen: Connection['kind'], given: Credentials): void {
    chooseConnection(app, chosen, given);
    close();
  }

  const footer = (
    <>
      {(given.apiKey || given.headers) && (
        <Button
          className={styles.aside}
          onClick={() =>
            save(kind === 'api-key' ? 'dry-run' : kind, { ...credentials, apiKey: '', headers: '', keepsKey: false })
          }
        >
          Forget the key
        </Button>
      )}
      <Button type="submit" form={formId} variant="primary" disabledBecause={fault}>
        Use this connection
      </Button>
    </>
  );

  return (
    <Dialog title="Connection" onClose={close} footer={footer}>
      <form
        id={formId}
        className={styles.form}
        onSubmit={(event) => {
          event.preventDefault();
          if (!fault) save(kind, credentials);
        }}
      >
        <div role="radiogroup" aria-label="Where requests go" className={styles.choices}>
          {CHOICES.map(({ kind: choice, summary }) => {
            const lacksToken = choice === 'local-server' && !typed.token;
            return (
              <label key={choice} className={styles.choice}>
                <input
                  type="radio"
                  name="kind"
                  aria-label={CONNECTION_LABELS[choice]}
                  aria-describedby={formId + choice}
                  checked={choice === kind}
                  disabled={lacksToken}
                  data-autofocus={choice === kind || undefined}
                  onChange={() => setKind(choice)}
                />
                <strong>{CONNECTION_LABELS[choice]}</strong>
                <small id={formId + choice}>
                  {summary} {lacksToken && NO_TOKEN}
                </small>
              </label>
            );
          })}
        </div>
        {kind === 'api-key' && (
          <KeyFields typed={typed} tidy={credentials} onChange={(patch) => setTyped({ ...typed, ...patch })} />
        )}
        {kind !== 'dry-run' && (
          // A result belongs to the details that were tested, so a change starts afresh.
          <ConnectionTest
            key={kind + credentials.apiKey + credentials.baseUrl + credentials.headers}
            connection={connectionOf(kind, credentials)}
            disabledBecause={fault}
          />
        )}
      </form>
    </Dialog>
  );
}

function faultIn({ apiKey, baseUrl, headers }: Credentials): string | undefined {
  if (!apiKey && !baseUrl) return 'Paste a key first, or give the address of a server that needs none.';
  return keyFault(apiKey) ?? (baseUrl ? baseUrlFault(baseUrl) : undefined) ?? readHeaders(headers).fault;
}

interface KeyFieldsProps {
  typed: Credentials;
  tidy: Credentials;
  onChange: (patch: Partial<Credentials>) => void;
}

function KeyFields({ typed, tidy, onChange }: KeyFieldsProps): ReactNode {
  const badKey = keyFault(tidy.apiKey);
  const badUrl = tidy.baseUrl && baseUrlFault(tidy.baseUrl);
  const help = (fault: string | undefined, otherwise: string): ReactNode =>
    fault ? <span className={styles.fault}>{fault}</span> : otherwise;
  return (
    <div className={styles.fields}>
      <Field label="Key" help={help(badKey, 'It is never part of a workspace, an export or the history.')}>
        <TextInput
          mono
          type="password"
          placeholder="sk-ant-…"
          aria-invalid={Boolean(badKey)}
          value={typed.apiKey}
          onValue={(apiKey) => onChange({ apiKey })}
        />
      </Field>
      <Checkbox checked={typed.keepsKey} onValue={(keepsKey) => onChange({ keepsKey })}>
        Keep the key for this tab, also after a reload
      </Checkbox>
      <Field
        label="Base URL (optional)"
        help={help(badUrl, 'For a gateway or a model on your machine. The key is sent there.')}
      >
        <TextInput
          mono
          inputMode="url"
          placeholder={DEFAULT_BASE_URL}
          aria-invalid={Boolean(badUrl)}
          value={typed.baseUrl}
          onValue={(baseUrl) => onChange({ baseUrl })}
        />
      </Field>
      <ExtraHeadersField text={typed.headers} onText={(headers) => onChange({ headers })} />
      {(tidy.apiKey || tidy.headers) && tidy.baseUrl && !badUrl && isUnencrypted(tidy.baseUrl) && (
        <Notice tone="warning">This address is not encrypted, so anyone on the network could read the key.</Notice>
      )}
    </div>
  );
}

import { type FormEvent, type KeyboardEvent, type ReactNode, useId } from 'react';
import type { ListMcpTools, McpEndpoint } from '../../core/formats/mcp';
import { readTools } from '../../core/formats/read';
import { useApp } from '../../store/hooks';
import { slicer } from '../../store/long-work';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Notice, Spinner } from '../../ui/notices';
import { Segmented } from '../../ui/Segmented';
import type { Draft, FormProps, SourceKind } from './draft';
import { ExampleForm, ServerForm } from './forms';
import { attempt, failed, type Input, type Read, readPasted } from './inputs';
import { PasteForm } from './PasteForm';
import styles from './SourceStep.module.css';

interface SourceStepProps extends FormProps {
  failures: readonly Input[];
  isBusy: boolean;
  read: Read;
  onClose: () => void;
}

const KINDS: readonly { value: SourceKind; label: string }[] = [
  { value: 'text', label: 'Text or files' },
  { value: 'server', label: 'MCP server' },
  { value: 'example', label: 'From an example' },
];

export function SourceStep({ draft, failures, isBusy, read, onChange, onClose }: SourceStepProps): ReactNode {
  const app = useApp();
  const { services } = app;
  const formId = useId();
  const isServer = draft.kind === 'server';
  const blocker = isBusy ? 'Still reading' : missingFrom(draft);

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!blocker) read((signal) => readDraft(draft, services.listMcpTools, signal));
  }

  function connect(): void {
    read(async (signal) => {
      try {
        await (await import('../../store/live/http')).attachHttpServer(app, endpointOf(draft), signal);
        onClose();
        return [];
      } catch (error) {
        return [failed({ label: 'MCP server', kind: 'server' }, error)];
      }
    });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) submit(event);
  }

  const footer = (
    <>
      <div className={styles.status}>{isBusy && <Spinner>{isServer ? 'Asking the server…' : 'Reading…'}</Spinner>}</div>
      <Button onClick={onClose}>Cancel</Button>
      {isServer && (
        <Button disabledBecause={blocker} onClick={connect}>
          Connect
        </Button>
      )}
      <Button type="submit" form={formId} variant="primary" disabledBecause={blocker}>
        {isServer ? 'List tools' : 'Preview'}
      </Button>
    </>
  );

  return (
    <Dialog title="Import tools" size="medium" onClose={onClose} footer={footer}>
      <Segmented
        className={styles.kinds}
        label="Source"
        value={draft.kind}
        options={KINDS}
        onValue={(kind) => onChange({ kind })}
      />
      <form id={formId} className={styles.form} noValidate onSubmit={submit} onKeyDown={onKeyDown}>
        {draft.kind === 'text' && <PasteForm draft={draft} failure={failures[0]} read={read} onChange={onChange} />}
        {draft.kind === 'server' && <ServerForm draft={draft} onChange={onChange} />}
        {draft.kind === 'example' && <ExampleForm draft={draft} onChange={onChange} />}
      </form>
      {failures.map(
        ({ label, error }, index) =>
          error && (
            <Notice key={index} tone="error">
              <strong>{label}:</strong> {error?.message}
            </Notice>
          ),
      )}
    </Dialog>
  );
}

function missingFrom({ kind, pasted, example, url }: Draft): string | false {
  if (kind === 'server') return !url.trim() && "Give the server's URL first";
  if (kind === 'example') return !example.trim() && 'Write some sample arguments first';
  return !pasted.trim() && 'Paste some text or open a file first';
}

function endpointOf(draft: Draft): McpEndpoint {
  const [url, name, value] = [draft.url.trim(), draft.headerName.trim(), draft.headerValue.trim()];
  return { url, headers: name && value ? { [name]: value } : {} };
}

async function readDraft(draft: Draft, listMcpTools: ListMcpTools, signal: AbortSignal): Promise<Input[]> {
  if (draft.kind === 'text') return readPasted(draft.pasted, { from: draft.from });
  if (draft.kind === 'example') {
    const options = { from: 'example', toolName: draft.exampleName.trim() } as const;
    return [await attempt({ label: 'Sample arguments', kind: 'text' }, () => readTools(draft.example, options))];
  }

  let server: string | undefined;
  const input = await attempt({ label: 'MCP server', kind: 'server' }, async () => {
    const listing = await listMcpTools(endpointOf(draft), signal);
    server = listing.server;
    return readTools(listing.text, { from: 'mcp', pause: slicer() });
  });
  return [{ ...input, label: server || input.label }];
}

import { Play } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useCallback, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { asObject, type Json, type JsonObject } from '../../core/document/json';
import { parseDocument } from '../../core/document/parse';
import { printJson } from '../../core/document/print';
import { blankValue } from '../../core/live/blank-input';
import { formatCount } from '../../core/words';
import { definitionOf, labelOf } from '../../core/workspace/tools';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useActions, useApp, usePart, useTool } from '../../store/hooks';
import { DIRECT_CALLS, type DirectCall } from '../../store/live/direct-calls';
import { useListed, useLive } from '../../store/live/hooks';
import { realCall } from '../../store/live/live';
import type { DialogProps } from '../../store/state';
import { useUnsent } from '../../store/unsent';
import { useAnswer } from '../../store/use-answer';
import { Button, LinkButton } from '../../ui/Button';
import { classes } from '../../ui/classes';
import { TextArea } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { Notice, Spinner } from '../../ui/notices';
import { Segmented } from '../../ui/Segmented';
import { RealCallNotes } from '../../widgets/live/RealCallNotes';
import { KeepAsMock } from '../../widgets/transcript/KeepAsMock';
import { ResultTokens } from '../../widgets/transcript/ResultTokens';
import { ResultBadges, ResultView } from '../../widgets/transcript/ResultView';
import { InputForm } from './InputForm';
import styles from './live.module.css';

const MODES = [
  { value: 'form', label: 'Form' },
  { value: 'json', label: 'JSON' },
] as const;

export function CallDialog({ toolId }: DialogProps['call']): ReactNode {
  const tool = useTool(toolId);
  const listed = useListed(tool);
  const link = useLive((state) => state.link);
  const { store, run } = usePart(DIRECT_CALLS);
  const latest = useStore(store, (calls) => calls[toolId]);
  const { closeDialog } = useActions();
  const [mode, setMode] = useState<'form' | 'json'>('form');

  const definition = tool && definitionOf(tool);
  const schema = definition?.input_schema;
  const blank = useMemo(() => printJson(asObject(blankValue(schema)) ?? {}), [schema]);
  const [text, setText] = useUnsent(`call/${toolId}`, blank);
  const { value, fault } = useMemo(() => parseDocument(text), [text]);
  const input = fault ? undefined : asObject(value);
  const call = link && listed && tool && input && realCall(link, listed, tool, input);
  const obstacle =
    (!listed && 'The server does not list this tool.') ||
    (!definition && 'Mend the tool’s JSON first.') ||
    (!input && (fault?.message ?? 'The arguments must be a JSON object.'));

  function start(): void {
    if (call && input && !obstacle) void run(toolId, input, call);
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey) && !event.repeat) start();
  }

  const footer = (
    <Button
      variant="primary"
      icon={Play}
      disabledBecause={obstacle || (latest?.stop && 'It is running.')}
      onClick={start}
    >
      Run on the server
    </Button>
  );
  return (
    <Dialog title={`Call ${tool ? labelOf(tool) : 'a tool'}`} size="large" onClose={closeDialog} footer={footer}>
      <div className={styles.columns} onKeyDown={onKeyDown}>
        <div className={styles.stack}>
          <div className={styles.row}>
            <Segmented label="Write the arguments as" value={input ? mode : 'json'} options={MODES} onValue={setMode} />
            {text !== blank && (
              <LinkButton className="at-end" onClick={() => setText(undefined)}>
                Reset
              </LinkButton>
            )}
          </div>
          {input && mode === 'form' ? (
            <InputForm schema={schema} input={input} onChange={(next) => setText(printJson(next))} />
          ) : (
            <TextArea
              mono
              rows={8}
              aria-label="Arguments"
              value={text}
              onValue={setText}
              onFocus={() => setMode('json')}
            />
          )}
          {obstacle ? <Notice tone="warning">{obstacle}</Notice> : <Misfits schema={schema} input={input} />}
          {call && tool && <RealCallNotes call={call} calledAs={labelOf(tool)} />}
        </div>
        <section aria-label="Result" aria-live="polite" className={classes(styles.stack, styles.outcome)}>
          <Outcome tool={tool} call={latest} />
        </section>
      </div>
    </Dialog>
  );
}

/** Invalid input can still be sent: how a tool refuses it is part of its design. */
function Misfits({ schema, input }: { schema: Json | undefined; input: JsonObject | undefined }): ReactNode {
  const { checkInput } = useApp().services;
  const ask = useCallback(() => (schema && input ? checkInput(schema, input) : undefined), [checkInput, schema, input]);
  const check = useAnswer(ask).value;

  if (check?.status !== 'invalid') return null;
  return (
    <Notice tone="warning">
      {check.violations.slice(0, 5).map(({ message }, index) => (
        <p key={index}>{message}</p>
      ))}
    </Notice>
  );
}

function Outcome({ tool, call }: { tool: ToolEntry | undefined; call: DirectCall | undefined }): ReactNode {
  if (!call) return <p className={styles.muted}>The result will appear here, as the model would get it.</p>;
  const { input, result, stop, durationMs = 0 } = call;
  if (!result) {
    return (
      <div className={styles.row}>
        <Spinner>Waiting for the server…</Spinner>
        <Button small className="at-end" onClick={stop}>
          Stop the call
        </Button>
      </div>
    );
  }
  return (
    <>
      <div className={styles.row}>
        <ResultBadges result={result} />
        <span className={classes(styles.muted, 'at-end')}>{formatCount(Math.round(durationMs))} ms</span>
      </div>
      <ResultView result={result} />
      <div className={styles.row}>
        <ResultTokens content={result.content} />
        <KeepAsMock tool={tool} input={input} result={result} />
      </div>
    </>
  );
}

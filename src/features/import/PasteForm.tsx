import { FolderOpen } from 'lucide-react';
import { type ClipboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { FORMATS } from '../../core/formats/list';
import { formatCount } from '../../core/words';
import { Field, Select, TextArea } from '../../ui/controls';
import { FileButton } from '../../ui/FileButton';
import type { FormProps } from './draft';
import { type Input, PASTED, type Read, readFiles, readPasted } from './inputs';
import styles from './SourceStep.module.css';

/** A text area freezes the page while it lays out megabytes. */
const LONGEST_SHOWN = 500_000;

const PLACEHOLDER = `[
  {
    "name": "track_parcel",
    "description": "Finds where a parcel is now.",
    "input_schema": { "type": "object", "properties": { … } }
  }
]`;

export function PasteForm({ draft, failure, read, onChange }: FormProps & { failure?: Input; read: Read }): ReactNode {
  const { pasted, from } = draft;
  const area = useRef<HTMLTextAreaElement>(null);
  const isTooLong = pasted.length > LONGEST_SHOWN;
  const faultLine = failure?.label === PASTED ? failure.error?.position?.line : undefined;

  useEffect(() => {
    if (area.current && faultLine) selectLine(area.current, faultLine);
  }, [faultLine]);

  /** A paste that fills the field is all there is to wait for. */
  function onPaste(event: ClipboardEvent<HTMLTextAreaElement>): void {
    const { selectionStart, selectionEnd, value } = event.currentTarget;
    const text = event.clipboardData.getData('text/plain');
    if (!text.trim() || selectionEnd - selectionStart < value.length) return;
    event.preventDefault();
    onChange({ pasted: text });
    read(() => readPasted(text, { from }));
  }

  return (
    <>
      <Field
        label="Paste tools"
        help="Claude, MCP, OpenAI, Gemini or Bedrock tools, a whole request, an OpenAPI document, a JSON Schema, a workspace file or a shared link. It may be JSON, YAML, TypeScript, Python or a curl command, and is never run or uploaded."
      >
        <TextArea
          ref={area}
          mono
          data-autofocus
          rows={12}
          className={styles.code}
          placeholder={isTooLong ? `${formatCount(pasted.length)} characters: too many to show here.` : PLACEHOLDER}
          value={isTooLong ? '' : pasted}
          onValue={(text) => onChange({ pasted: text })}
          onPaste={onPaste}
        />
      </Field>
      <div className="h-wrap">
        <FileButton
          icon={FolderOpen}
          picker={{ multiple: true }}
          onFiles={(files) => read(() => readFiles(files, { from }))}
        >
          Open files…
        </FileButton>
        <span className={styles.aside}>or drop them here</span>
        <label className={styles.format}>
          Format
          <Select
            value={from ?? ''}
            onValue={(id) => onChange({ from: id || undefined })}
            options={FORMATS.map(({ id, label }) => [id, label])}
          >
            <option value="">Detect</option>
          </Select>
        </label>
      </div>
    </>
  );
}

function selectLine(area: HTMLTextAreaElement, line: number): void {
  const lines = area.value.split('\n');
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  area.scrollTop = (area.scrollHeight * line) / lines.length - area.clientHeight / 2;
}

import { Check, CircleHelp, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { asString, type Json } from '../../core/document/json';
import { positionsIn, rangeOf } from '../../core/document/locate';
import { parseDocument } from '../../core/document/parse';
import { printJson } from '../../core/document/print';
import type { Block } from '../../core/run/reply';
import type { InputCheck, InputViolation } from '../../core/schema/check-input';
import { Badge } from '../../ui/Badge';
import { CodeBlock } from '../../ui/CodeBlock';
import { Spinner } from '../../ui/notices';
import { Card, CutOff, JsonView } from './parts';
import styles from './transcript.module.css';

interface CallViewProps {
  block: Block;
  /** Whether the input fits the schema. Without it, nothing is claimed. */
  check?: InputCheck;
  children?: ReactNode;
}

/** A call of any kind: `tool_use`, `server_tool_use` or `mcp_tool_use`. */
export function CallView({ block, check, children }: CallViewProps): ReactNode {
  const { type, id, name, toolset_name, server_name } = block.content;
  const fullName = [toolset_name, server_name, name].filter((part) => typeof part === 'string').join(' › ');
  return (
    <Card
      type={asString(type) ?? ''}
      tone={type === 'tool_use' ? 'accent' : 'neutral'}
      name={fullName}
      status={<Verdict state={block.state} check={check} />}
    >
      <code className={styles.id}>{asString(id)}</code>
      <Input block={block} check={check} />
      {children}
    </Card>
  );
}

function Verdict({ state, check }: { state: Block['state']; check?: InputCheck }): ReactNode {
  if (state === 'streaming') return <Spinner>writing</Spinner>;
  if (state === 'cut-off') return <CutOff />;
  if (state === 'malformed' || check?.status === 'invalid') {
    return (
      <Badge tone="error" icon={X}>
        invalid
      </Badge>
    );
  }
  if (check?.status === 'valid') {
    return (
      <Badge tone="ok" icon={Check}>
        valid
      </Badge>
    );
  }
  return check && <Badge icon={CircleHelp}>not checked</Badge>;
}

const UNFINISHED_NOTES = {
  streaming: undefined,
  'cut-off': 'The reply stopped during this call, so its input may be incomplete. Do not run it.',
  malformed: 'This is not a JSON object. Answer with an error, so that the model can try again.',
};

function Input({ block, check }: Omit<CallViewProps, 'children'>): ReactNode {
  const { state, inputText = '', content } = block;
  if (state !== 'complete') {
    const note = UNFINISHED_NOTES[state];
    return (
      <>
        {inputText && <CodeBlock json label="Input" text={inputText} className={styles.code} />}
        {note && <p className="muted-detail">{note}</p>}
      </>
    );
  }

  const input = content.input ?? {};
  if (check?.status === 'invalid') return <MarkedInput input={input} faults={check.violations} tone="error" />;
  if (check?.status === 'valid' && check.formatMisses?.length) {
    return <MarkedInput input={input} faults={check.formatMisses} tone="warning" />;
  }
  return (
    <>
      <JsonView label="Input" value={input} />
      {check?.status === 'could-not-check' && <p className="muted-detail">{check.reason}</p>}
    </>
  );
}

interface MarkedInputProps {
  input: Json;
  faults: readonly InputViolation[];
  tone: 'error' | 'warning';
}

/** The input, with each fault under the line of its argument. A missing argument is marked on its parent. */
function MarkedInput({ input, faults, tone }: MarkedInputProps): ReactNode {
  const text = printJson(input);
  const { tree } = parseDocument(text);
  const positionAt = positionsIn(text);
  const messagesByLine = new Map<number, string[]>();
  for (const { path, message } of faults) {
    const { line } = positionAt(tree ? rangeOf(tree, path).offset : 0);
    messagesByLine.set(line, [...(messagesByLine.get(line) ?? []), message]);
  }

  return (
    <pre role="group" aria-label="Input" className={styles.marked} data-tone={tone}>
      {text.split('\n').map((line, index) => {
        const messages = messagesByLine.get(index + 1);
        if (!messages) return `${line}\n`;
        return (
          <mark key={index} className={styles.fault}>
            {line}
            <span className={styles.faultMessage}>{messages.join('\n')}</span>
          </mark>
        );
      })}
    </pre>
  );
}

import { type ReactNode, useMemo, useState } from 'react';
import { betasFor } from '../../core/claude/betas';
import { API_VERSION } from '../../core/claude/limits';
import { printJson } from '../../core/document/print';
import { type Conversation, requestOf } from '../../core/run/conversation';
import { DRY_RUN_MODEL, wholeMessage } from '../../core/run/reply';
import type { TurnResult } from '../../core/run/turn';
import { CodeBlock } from '../../ui/CodeBlock';
import { CopyButton } from '../../ui/CopyButton';
import { Dialog } from '../../ui/Dialog';
import { Segmented } from '../../ui/Segmented';
import layout from './Playground.module.css';
import styles from './Thread.module.css';

interface RawDialogProps {
  conversation: Conversation;
  index: number;
  result: TurnResult;
  onClose: () => void;
}

interface Raw {
  readonly caption: string;
  readonly text: string;
}

const SIDES = [
  { value: 'Request', label: 'Request' },
  { value: 'Response', label: 'Response' },
] as const;

export function RawDialog({ conversation, index, result, onClose }: RawDialogProps): ReactNode {
  const [side, setSide] = useState<'Request' | 'Response'>('Request');
  const { caption, text } = useMemo(
    () => (side === 'Request' ? rawRequest(conversation, index) : rawResponse(result)),
    [side, conversation, index, result],
  );
  const title = `Turn ${index + 1}, raw${result.reply.envelope.model === DRY_RUN_MODEL ? ' (Dry run, not Claude)' : ''}`;
  return (
    <Dialog title={title} size="large" onClose={onClose}>
      <div className={layout.row}>
        <Segmented label="Show" value={side} options={SIDES} onValue={setSide} />
        <span className={layout.muted}>{caption}</span>
        <CopyButton small className={layout.end} text={text} />
      </div>
      <CodeBlock json label={side} text={text} className={styles.raw} />
    </Dialog>
  );
}

function rawRequest(conversation: Conversation, index: number): Raw {
  const body = requestOf(conversation, index);
  const betas = betasFor(body).join(',');
  const parts = ['POST /v1/messages', `anthropic-version: ${API_VERSION}`, betas && `anthropic-beta: ${betas}`];
  return { caption: parts.filter(Boolean).join(' · '), text: printJson({ ...body, stream: true }) };
}

function rawResponse({ reply, failure }: TurnResult): Raw {
  if (reply.envelope.id === undefined && reply.blocks.length === 0) {
    return { caption: failure?.status ? `HTTP ${failure.status}` : 'No message arrived.', text: failure?.body ?? '' };
  }
  const message = printJson(wholeMessage(reply));
  return {
    caption: 'The message, put together from its events. Input that did not arrive whole is shown as text.',
    text: failure?.body ? `${message}\n\n${failure.body}` : message,
  };
}

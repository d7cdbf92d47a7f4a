import { memo, type ReactNode } from 'react';
import { asString } from '../../core/document/json';
import type { Block } from '../../core/run/reply';
import { classes } from '../../ui/classes';
import { CallView } from './CallView';
import { Card, CutOff, JsonView } from './parts';
import { ServerResultView } from './ServerResultView';
import styles from './transcript.module.css';

/** Any block but text. While a reply streams, only its last block changes. */
export const BlockView = memo(function BlockView({ block }: { block: Block }): ReactNode {
  const { content, state } = block;
  const type = asString(content.type) ?? 'unknown';
  const status = state === 'cut-off' && <CutOff />;

  switch (type) {
    case 'tool_use':
    case 'server_tool_use':
    case 'mcp_tool_use':
      return <CallView block={block} />;
    case 'thinking':
      return (
        <Card type={type} status={status}>
          <p className={classes('muted-detail', styles.plain)}>
            {asString(content.thinking) ||
              (state === 'streaming' ? 'Thinking…' : 'The model thought, but the API shows no text for it.')}
          </p>
        </Card>
      );
    case 'redacted_thinking':
      return (
        <Card type={type}>
          <p className="muted-detail">This reasoning is encrypted. It is sent back as it came.</p>
        </Card>
      );
    default:
      if (type.endsWith('_tool_result')) return <ServerResultView content={content} />;
      return (
        <Card type={type} status={status}>
          <JsonView label="Block" value={content} />
        </Card>
      );
  }
});

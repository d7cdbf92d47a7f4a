import { Fragment, type ReactNode } from 'react';
import { type Block, type Reply, type ToolCall, toolCallsOf } from '../../core/run/reply';
import { BlockView } from './BlockView';
import { citationsOf, TextView } from './TextView';
import styles from './transcript.module.css';

interface ReplyViewProps {
  reply: Reply;
  /** Draws a `tool_use` block, for a caller that has more to show than the plain `CallView`. */
  renderCall?: (call: ToolCall) => ReactNode;
}

/** Every block of a reply, in order. */
export function ReplyView({ reply, renderCall }: ReplyViewProps): ReactNode {
  if (reply.blocks.length === 0) return null;
  const calls = new Map(toolCallsOf(reply).map((call) => [call.block, call]));
  return (
    <div className={styles.reply}>
      {groupPassages(reply.blocks).map((blocks, index) => {
        const [block] = blocks;
        if (block.content.type === 'text') return <TextView key={index} blocks={blocks} />;
        const call = calls.get(block);
        return <Fragment key={index}>{call && renderCall ? renderCall(call) : <BlockView block={block} />}</Fragment>;
      })}
    </div>
  );
}

/** The API starts a new text block wherever a citation begins or ends, even in the middle of a sentence. */
function groupPassages(blocks: readonly Block[]): [Block, ...Block[]][] {
  const groups: [Block, ...Block[]][] = [];
  for (const [index, block] of blocks.entries()) {
    const pair = blocks.slice(Math.max(0, index - 1), index + 1);
    const isSplit = pair.every(({ content }) => content.type === 'text') && pair.flatMap(citationsOf).length > 0;
    const group = groups.at(-1);
    if (group && isSplit) group.push(block);
    else groups.push([block]);
  }
  return groups;
}

export function UserBubble({ children }: { children: string }): ReactNode {
  return <p className={styles.bubble}>{children}</p>;
}

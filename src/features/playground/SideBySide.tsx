import { Square } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { printJson } from '../../core/document/print';
import { type Conversation, requestOf } from '../../core/run/conversation';
import { instructionOf } from '../../core/workspace/request';
import { usePlayground, usePlaygroundActions } from '../../store/playground/hooks';
import type { Comparison } from '../../store/playground/state';
import { Button, LinkButton } from '../../ui/Button';
import { classes } from '../../ui/classes';
import { Dialog } from '../../ui/Dialog';
import { DiffView } from '../../ui/DiffView';
import { Notice } from '../../ui/notices';
import { timeOf } from './labels';
import layout from './Playground.module.css';
import { useIsRunning } from './selectors';
import styles from './Thread.module.css';
import { Transcript } from './Transcript';

export function SideBySide({ comparison }: { comparison: Comparison }): ReactNode {
  const [beforeId, afterId, from = 0] = comparison;
  const before = usePlayground(({ conversations }) => conversations.find(({ id }) => id === beforeId));
  const after = usePlayground(({ conversations }) => conversations.find(({ id }) => id === afterId));
  const isRunning = useIsRunning();
  const { showComparison, stop } = usePlaygroundActions();
  if (!before || !after) return null;

  const close = (): void => showComparison(undefined);
  const footer = (
    <>
      {isRunning && (
        <Button icon={Square} onClick={stop}>
          Stop
        </Button>
      )}
      <Button variant="primary" data-autofocus onClick={close}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog title="Side by side" size="large" onClose={close} footer={footer}>
      <Differences before={before} after={after} from={from} />
      {from > 0 && (
        <p className={layout.muted}>Both begin with the same {from > 1 ? `${from} turns` : 'turn'}, not shown here.</p>
      )}
      <div className={styles.sides}>
        <Side title="Before" conversation={before} from={from} />
        <Side title="After" conversation={after} from={from} />
      </div>
    </Dialog>
  );
}

function Differences({ before, after, from }: { before: Conversation; after: Conversation; from: number }): ReactNode {
  const [was, is] = useMemo(() => [setupOf(before, from), setupOf(after, from)], [before, after, from]);
  const isMixed = before.isDryRun !== after.isDryRun;

  return (
    <>
      {isMixed && (
        <Notice tone="warning">One of these is a Dry run and not Claude, so the answers cannot be compared.</Notice>
      )}
      {was !== is && <DiffView label="What differs in the request" before={was} after={is} className={styles.diff} />}
      {was === is && !isMixed && <p className={layout.muted}>Both runs had the same tools and settings.</p>}
    </>
  );
}

/** A turn's request, without its messages. */
function setupOf(conversation: Conversation, index: number): string {
  const settings = conversation.turns[index]?.settings;
  return printJson({
    ...requestOf(conversation, index),
    messages: undefined,
    instruction: settings && instructionOf(settings),
  });
}

function Side({ title, conversation, from }: { title: string; conversation: Conversation; from: number }): ReactNode {
  const isCurrent = usePlayground(({ currentId }) => currentId === conversation.id);
  const { open, showComparison } = usePlaygroundActions();

  function carryOn(): void {
    open(conversation.id);
    showComparison(undefined);
  }

  return (
    <section aria-label={title} className={classes(layout.stack, styles.side)}>
      <div className={layout.row}>
        <h3>{title}</h3>
        <span className={layout.muted}>{timeOf(conversation)}</span>
        <LinkButton className={layout.end} onClick={carryOn}>
          {isCurrent ? 'Back to this one' : 'Open this one'}
        </LinkButton>
      </div>
      <Transcript conversation={conversation} from={from} />
    </section>
  );
}

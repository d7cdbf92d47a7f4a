import type { ReactNode } from 'react';
import { plural } from '../../core/words';
import { documentOf, labelOf } from '../../core/workspace/tools';
import { useActions, useAppState } from '../../store/hooks';
import { usePlayground } from '../../store/playground/hooks';
import { Button, LinkButton } from '../../ui/Button';
import { Notice } from '../../ui/notices';
import styles from './Playground.module.css';
import { brokenToolIn } from './selectors';
import { ToolLink } from './ToolLink';

const MOST_LISTED = 100;

export function BrokenTools(): ReactNode {
  const tool = useAppState(({ workspace }) => brokenToolIn(workspace.tools));
  const { revealInJson } = useActions();
  if (!tool) return null;
  return (
    <Notice tone="warning">
      Nothing can be sent while the JSON of {labelOf(tool)} is broken.{' '}
      <LinkButton onClick={() => revealInJson(tool.id, [], documentOf(tool).fault)}>Go to the fault</LinkButton>
    </Notice>
  );
}

export function HeldSend({ onOpenSettings }: { onOpenSettings: () => void }): ReactNode {
  const held = usePlayground((state) => state.held);
  if (!held) return null;
  const { errors, sendAnyway } = held;
  return (
    <Notice tone="error">
      <strong>Not sent: the API would reject this request.</strong>
      <ul className={styles.errors}>
        {errors.slice(0, MOST_LISTED).map(({ toolId, path, message }, index) => (
          <li key={index}>
            {toolId ? (
              <ToolLink toolId={toolId} path={path} />
            ) : (
              path[0] !== 'messages' && <LinkButton onClick={onOpenSettings}>Settings</LinkButton>
            )}{' '}
            {message}
          </li>
        ))}
        {errors.length > MOST_LISTED && <li>The Problems panel has {plural(errors.length - MOST_LISTED, 'other')}.</li>}
      </ul>
      <Button small onClick={sendAnyway}>
        Send anyway
      </Button>
    </Notice>
  );
}

import { ClipboardPaste, FolderCode, PenLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { memoize } from '../../core/memoize';
import { isExample } from '../../core/workspace/example';
import { useApp, useAppState } from '../../store/hooks';
import { useSavingState } from '../../store/persistence';
import { Button } from '../../ui/Button';
import styles from './project.module.css';

const isStillExample = memoize(isExample);

/** Stands over the example, until the user has a workspace of their own. */
export function WaysInBar(): ReactNode {
  const { actions, persistence } = useApp();
  const isOnlyOne = useSavingState(({ workspaces }) => workspaces.length <= 1);
  const isShown = useAppState(({ workspace }) => isOnlyOne && isStillExample(workspace));
  if (!isShown) return null;

  function write(): void {
    persistence.add();
    actions.addTool();
  }

  return (
    <section aria-label="Ways to start" className={styles.bar}>
      <span className="muted">This is an example. For your own tools:</span>
      <Button small icon={PenLine} onClick={write}>
        Write a tool
      </Button>
      <Button small icon={ClipboardPaste} onClick={() => actions.openDialog({ kind: 'import' })}>
        Paste or drop
      </Button>
      <Button small icon={FolderCode} onClick={() => actions.openDialog({ kind: 'open-project' })}>
        Open a project or server
      </Button>
    </section>
  );
}

import { FolderOpen } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { ChosenFolder } from '../../core/sync/snapshot';
import { messageOf } from '../../core/words';
import { useApp } from '../../store/hooks';
import { openFolder } from '../../store/project/open-folder';
import type { DialogProps } from '../../store/state';
import { LinkButton } from '../../ui/Button';
import { CodeBlock } from '../../ui/CodeBlock';
import { CopyButton } from '../../ui/CopyButton';
import { Dialog } from '../../ui/Dialog';
import { FileButton } from '../../ui/FileButton';
import { Notice, Spinner } from '../../ui/notices';
import { withCode } from '../../ui/with-code';
import styles from './project.module.css';

export function OpenDialog({ folder: dropped }: DialogProps['open-project']): ReactNode {
  const app = useApp();
  const { openDialog, closeDialog } = app.actions;
  const [failed, setFailed] = useState<{ folder: ChosenFolder; reason: string }>();
  const failure = failed?.folder === dropped ? failed?.reason : undefined;

  useEffect(() => {
    if (!dropped) return undefined;
    const cancellation = new AbortController();
    openFolder(app, dropped, cancellation.signal).then(
      () => cancellation.signal.aborted || app.actions.closeDialog(),
      (error: unknown) => cancellation.signal.aborted || setFailed({ folder: dropped, reason: messageOf(error) }),
    );
    return () => cancellation.abort();
  }, [app, dropped]);

  return (
    <Dialog title="Open a project or server" size="medium" onClose={closeDialog}>
      <section className={styles.section}>
        <h3>A folder, in this browser</h3>
        <p className="muted">
          Its TypeScript, Python, JSON and YAML are read for tools. Nothing is run or uploaded, and your edits leave as
          a patch.
        </p>
        <div className={styles.line}>
          <FileButton
            data-autofocus
            icon={FolderOpen}
            variant="primary"
            picker={{ webkitdirectory: '' }}
            onFiles={(folder) => openDialog({ kind: 'open-project', folder })}
          >
            Choose a folder…
          </FileButton>
          {dropped && !failure ? <Spinner>Reading…</Spinner> : <span className="muted">or drop it here</span>}
        </div>
        {failure && <Notice tone="error">{withCode(failure)}</Notice>}
      </section>
      <Way title="A folder, kept in step with the page" command="toolwright serve .">
        Run this in the project. Changes on disk appear as you make them, and “Save to files” writes your edits.
      </Way>
      <Way title="An MCP server" command="toolwright serve . -- node server.js">
        Put its command after the dashes. You get its exact tools, and can call them. For a server on HTTP, use{' '}
        <LinkButton onClick={() => openDialog({ kind: 'import' })}>Import</LinkButton>.
      </Way>
    </Dialog>
  );
}

function Way({ title, command, children }: { title: string; command: string; children: ReactNode }): ReactNode {
  return (
    <section className={styles.section}>
      <h3>{title}</h3>
      <p className="muted">{children}</p>
      <div className={styles.command}>
        <CodeBlock label={`The command for: ${title}`} text={command} />
        <CopyButton text={command} />
      </div>
    </section>
  );
}

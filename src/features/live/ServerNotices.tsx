import { type ReactNode, useState } from 'react';
import { nameList } from '../../core/words';
import { useActions } from '../../store/hooks';
import { useLive } from '../../store/live/hooks';
import { Banner } from '../../ui/Banner';
import { Button } from '../../ui/Button';
import { RestartButton } from './RestartButton';

/** Says nothing while all is well. */
export function ServerNotices(): ReactNode {
  const { trouble, save, isBusy, log } = useLive((state) => state);
  const { openDialog } = useActions();
  const [dismissedSave, setDismissedSave] = useState<number>();

  if (trouble) {
    const actions = (
      <>
        {log && (
          <Button small onClick={() => openDialog({ kind: 'server' })}>
            Show its log
          </Button>
        )}
        <RestartButton small />
      </>
    );
    return (
      <Banner tone="error" actions={actions}>
        <strong>The MCP server is not connected.</strong> {trouble.message}
      </Banner>
    );
  }
  if (!save?.missing.length || isBusy || save.count === dismissedSave) return null;
  return (
    <Banner actions={<RestartButton small />} onDismiss={() => setDismissedSave(save.count)}>
      <strong>The edit to {nameList(save.missing)} has not arrived.</strong> The files were saved, but the server does
      not list it, even after a restart. If it runs from a build, build it, then restart it.
    </Banner>
  );
}

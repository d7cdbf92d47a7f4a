import { type ReactNode, useState } from 'react';
import { nameList } from '../../core/words';
import { useActions } from '../../store/hooks';
import { useIsCutOff, useLive } from '../../store/live/hooks';
import { useReached } from '../../store/project/hooks';
import { Banner } from '../../ui/Banner';
import { Button } from '../../ui/Button';
import { RestartButton } from './RestartButton';

/** What became of a save is shown here, since as a toast it would race with the one that says what was written. */
export function ServerNotices(): ReactNode {
  const { trouble, save, isBusy, log } = useLive((state) => state);
  const { openDialog } = useActions();
  const isBehind = useReached()?.snapshot?.isAheadOfServer;
  const [dismissed, setDismissed] = useState<string>();

  // The project's bar says so, and what was last heard of the server no longer holds.
  if (useIsCutOff()) return null;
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
  if (isBusy) return null;
  if (isBehind) {
    return (
      <Banner actions={<RestartButton small />}>
        <strong>The tools have changed on disk.</strong> The server runs the old code until you restart it.
      </Banner>
    );
  }
  if (!save) return null;
  const outcome = `${save.count} ${save.missing.length}`;
  if (outcome === dismissed) return null;
  if (save.missing.length === 0) {
    return (
      <Banner tone="ok" onDismiss={() => setDismissed(outcome)}>
        <strong>The edit arrived.</strong> The server now lists what you saved.
      </Banner>
    );
  }
  return (
    <Banner actions={<RestartButton small />} onDismiss={() => setDismissed(outcome)}>
      <strong>The edit to {nameList(save.missing)} has not arrived.</strong> The files were saved, but the server does
      not list it, even after a restart. If it runs from a build, build it, then restart it.
    </Banner>
  );
}

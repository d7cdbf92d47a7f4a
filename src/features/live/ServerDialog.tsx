import { type ReactNode, useEffect } from 'react';
import { listedTools } from '../../core/live/listed';
import { plural } from '../../core/words';
import { useActions, usePart } from '../../store/hooks';
import { useIsCutOff, useLive } from '../../store/live/hooks';
import { LIVE } from '../../store/live/live';
import { Button } from '../../ui/Button';
import { Dialog } from '../../ui/Dialog';
import { Notice, Spinner } from '../../ui/notices';
import { ServerLog } from '../../widgets/transcript/ResultView';
import styles from './live.module.css';
import { RestartButton } from './RestartButton';

const CUT_OFF = { message: 'This server runs inside toolwright serve, which this tab no longer reaches.' };

export function ServerDialog(): ReactNode {
  const { link, listing, trouble: reported, log, isBusy, allowed } = useLive((state) => state);
  const trouble = useIsCutOff() ? CUT_OFF : reported;
  const { attach, disallow } = usePart(LIVE);
  const { closeDialog } = useActions();
  useEffect(() => void link?.refresh?.(), [link]);

  function disconnect(): void {
    closeDialog();
    attach(undefined);
  }

  const footer = (
    <>
      {link?.kind === 'http' && <Button onClick={disconnect}>Disconnect</Button>}
      <RestartButton />
    </>
  );
  return (
    <Dialog title={listing?.server || 'MCP server'} onClose={closeDialog} footer={footer}>
      <div className={styles.stack}>
        {isBusy && <Spinner>Listing its tools again…</Spinner>}
        {!isBusy && trouble && <Notice tone="error">{trouble.message}</Notice>}
        {!isBusy && !trouble && listing && (
          <p>
            It lists {plural(listedTools(listing).size, 'tool')}. The model sees them as you have edited them, and calls
            go to the real ones.
          </p>
        )}
        <h3>Tools allowed for this visit</h3>
        {allowed.size === 0 && <p className={styles.muted}>None. Each call waits for your click.</p>}
        {[...allowed.keys()].map((name) => (
          <div key={name} className={styles.row}>
            <code>{name}</code>
            <Button small className="at-end" aria-label={`Ask again for ${name}`} onClick={() => disallow(name)}>
              Ask again
            </Button>
          </div>
        ))}
        {log && <ServerLog log={log} />}
      </div>
    </Dialog>
  );
}

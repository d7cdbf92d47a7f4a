import { Plug, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActions } from '../../store/hooks';
import { useLive } from '../../store/live/hooks';
import styles from './live.module.css';

/** For the status bar. */
export function ServerStatus(): ReactNode {
  const { listing, trouble, isBusy, allowed } = useLive((state) => state);
  const { openDialog } = useActions();
  const Icon = trouble ? Unplug : Plug;
  const condition = isBusy ? 'listing again…' : trouble ? 'not connected' : 'connected';
  return (
    <button
      type="button"
      className={styles.status}
      data-tone={trouble && 'error'}
      title="Opens the MCP server's log and controls."
      onClick={() => openDialog({ kind: 'server' })}
    >
      <Icon aria-hidden />
      <span>
        {listing?.server || 'MCP server'}: {condition}
        {allowed.size > 0 && `, ${allowed.size} allowed`}
      </span>
    </button>
  );
}

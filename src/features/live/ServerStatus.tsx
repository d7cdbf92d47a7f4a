import { Plug, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { useActions, usePart } from '../../store/hooks';
import { useLive } from '../../store/live/hooks';
import { SERVED } from '../../store/served';
import styles from './live.module.css';

/** For the status bar. */
export function ServerStatus(): ReactNode {
  const { link, listing, trouble, isBusy, allowed } = useLive((state) => state);
  const { openDialog } = useActions();
  const isServing = useStore(usePart(SERVED).state, ({ status }) => status === 'connected');
  const isDown = trouble !== undefined || (link?.kind === 'local' && !isServing);
  const Icon = isDown ? Unplug : Plug;
  const condition = isBusy ? 'listing again…' : isDown ? 'not connected' : 'connected';
  return (
    <button
      type="button"
      className={styles.status}
      data-tone={isDown ? 'error' : undefined}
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

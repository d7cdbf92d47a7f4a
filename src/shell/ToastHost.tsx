import { X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { createPortal } from 'react-dom';
import { useActions, useAppState } from '../store/hooks';
import { IconButton, LinkButton } from '../ui/Button';
import { Progress } from '../ui/notices';
import styles from './overlays.module.css';

const SHOWN_MS = 9000;

export function ToastHost(): ReactNode {
  const toast = useAppState((state) => state.toast);
  const work = useAppState((state) => state.work);
  const hasDialog = useAppState((state) => state.dialog !== undefined);
  const { dismissToast } = useActions();
  const [heldToast, hold] = useState<typeof toast>();

  useEffect(() => {
    if (!toast || toast === heldToast) return;
    const timer = setTimeout(dismissToast, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [toast, heldToast, dismissToast]);

  const host = (
    <div role="status" className={styles.toastHost}>
      {work?.share !== undefined && (
        <div className={styles.toast}>
          <Progress share={work.share}>{work.label}</Progress>
          <IconButton icon={X} label={`Cancel ${work.label}`} onClick={work.cancel} />
        </div>
      )}
      {toast && (
        <div
          className={styles.toast}
          onPointerEnter={() => hold(toast)}
          onPointerLeave={() => hold(undefined)}
          onFocus={() => hold(toast)}
        >
          <span>{toast.message}</span>
          {toast.action && (
            <LinkButton
              onClick={() => {
                dismissToast();
                toast.action?.run();
              }}
            >
              {toast.action.label}
            </LinkButton>
          )}
          <IconButton icon={X} label="Dismiss" onClick={dismissToast} />
        </div>
      )}
    </div>
  );
  // All that is outside a modal dialog is inert, and an Undo there could not be reached.
  const modal = toast && hasDialog && document.querySelector('dialog:modal');
  return modal ? createPortal(host, modal) : host;
}

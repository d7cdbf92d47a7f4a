import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './Banner.module.css';
import { IconButton } from './Button';
import { Notice } from './notices';

interface BannerProps {
  tone?: 'ok' | 'warning' | 'error';
  actions?: ReactNode;
  onDismiss?: () => void;
  children: ReactNode;
}

/** A notice across the top of the page. */
export function Banner({ tone = 'warning', actions, onDismiss, children }: BannerProps): ReactNode {
  return (
    <Notice tone={tone} role={tone === 'ok' ? 'status' : 'alert'} className={styles.banner}>
      <div className={styles.row}>
        <p>{children}</p>
        <div className={styles.actions}>
          {actions}
          {onDismiss && <IconButton icon={X} label="Dismiss this notice" onClick={onDismiss} />}
        </div>
      </div>
    </Notice>
  );
}

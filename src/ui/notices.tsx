import { CircleAlert, CircleCheck, Info, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import type { Tone } from './Badge';
import { classes } from './classes';
import styles from './notices.module.css';

export const TONE_ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  hint: Info,
  accent: Info,
  ok: CircleCheck,
  warning: TriangleAlert,
  error: CircleAlert,
};

export function Notice({
  tone = 'neutral',
  className,
  children,
  ...rest
}: ComponentProps<'div'> & { tone?: Tone }): ReactNode {
  const Icon = TONE_ICONS[tone];
  return (
    <div
      role={tone === 'error' ? 'alert' : undefined}
      className={classes(styles.notice, className)}
      data-tone={tone}
      {...rest}
    >
      <Icon aria-hidden />
      <div className={styles.noticeBody}>{children}</div>
    </div>
  );
}

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  /** What to do next. */
  children?: ReactNode;
  actions?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, actions }: EmptyStateProps): ReactNode {
  return (
    <div className={styles.empty}>
      {Icon && <Icon aria-hidden className={styles.emptyIcon} />}
      <p className={styles.emptyTitle}>{title}</p>
      {children && <p className={styles.emptyText}>{children}</p>}
      {actions && <div className={styles.emptyActions}>{actions}</div>}
    </div>
  );
}

/** `share` runs from 0 to 1. */
export function Progress({ share, children }: { share: number; children: string }): ReactNode {
  return (
    <span className={styles.progress}>
      {children}
      <progress aria-label={children} value={share} />
    </span>
  );
}

export function Spinner({ children }: { children: ReactNode }): ReactNode {
  return (
    <span role="status" className={styles.spinner}>
      <LoaderCircle aria-hidden />
      {children}
    </span>
  );
}

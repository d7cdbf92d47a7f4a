import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import styles from './Button.module.css';
import { classes } from './classes';

export interface ButtonProps extends Omit<ComponentProps<'button'>, 'disabled'> {
  variant?: 'default' | 'primary' | 'quiet' | 'link';
  small?: boolean;
  icon?: LucideIcon;
  /** Disables the button and says why. It stays focusable, so that the reason can be reached. */
  disabledBecause?: string | false;
  /** Acts on every click of a quick series, as Undo and Add do. Other buttons ignore all but the first. */
  repeatable?: boolean;
}

export function Button({
  variant = 'default',
  small,
  icon: Icon,
  disabledBecause,
  repeatable,
  className,
  children,
  onClick,
  title,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={classes(styles.button, styles[variant], small && styles.small, !children && styles.square, className)}
      aria-disabled={disabledBecause ? true : undefined}
      data-repeatable={repeatable}
      title={disabledBecause || title}
      onClick={disabledBecause ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return <Button variant="quiet" small aria-label={label} title={label} {...rest} />;
}

/** An action that reads as a link, in a sentence or beside one. */
export function LinkButton(props: ButtonProps): ReactNode {
  return <Button variant="link" {...props} />;
}

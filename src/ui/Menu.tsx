import { Check, ChevronDown, type LucideIcon } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { Button, type ButtonProps } from './Button';
import styles from './Menu.module.css';

interface MenuProps extends ButtonProps {
  /** What the button shows. An icon-only button needs an `aria-label`. */
  label?: ReactNode;
  /** For a menu whose label is the current choice. */
  hasChevron?: boolean;
  align?: 'start' | 'end';
  /** The items. They are rendered only while the menu is open. */
  children: ReactNode;
}

/** A native popover, which brings the top layer, light dismissal and the return of focus. */
export function Menu({ label, hasChevron, align = 'start', children, ...button }: MenuProps): ReactNode {
  const id = useId();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button popoverTarget={id} aria-haspopup="menu" aria-expanded={open} {...button}>
        {label}
        {hasChevron && <ChevronDown aria-hidden />}
      </Button>
      <div
        id={id}
        popover="auto"
        role="menu"
        className={styles.menu}
        data-align={align}
        onBeforeToggle={(event) => setOpen(event.newState === 'open')}
        onToggle={(event) => event.newState === 'open' && itemsIn(event.currentTarget)[0]?.focus()}
        onKeyDown={moveFocus}
      >
        {open && children}
      </div>
    </>
  );
}

function itemsIn(menu: HTMLElement): HTMLElement[] {
  return [...menu.querySelectorAll<HTMLElement>('[role^=menuitem]')];
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const items = itemsIn(event.currentTarget);
  const at = items.indexOf(event.target as HTMLElement);
  const to = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (event.key === 'Tab') event.currentTarget.hidePopover();
  if (to === undefined) return;
  event.preventDefault();
  event.stopPropagation();
  items.at(to)?.focus();
}

interface MenuItemProps {
  icon?: LucideIcon;
  /** Makes the item one of a set of choices. */
  checked?: boolean;
  /** A shortcut or a short note, at the end of the line. */
  detail?: ReactNode;
  disabledBecause?: string | false;
  /** For an item that changes the menu itself. */
  staysOpen?: boolean;
  onSelect: () => void;
  children: ReactNode;
}

export function MenuItem({
  icon: Icon,
  checked,
  detail,
  disabledBecause,
  staysOpen,
  onSelect,
  children,
}: MenuItemProps): ReactNode {
  return (
    <button
      type="button"
      role={checked === undefined ? 'menuitem' : 'menuitemradio'}
      aria-checked={checked}
      aria-disabled={disabledBecause ? true : undefined}
      title={disabledBecause || undefined}
      className={styles.item}
      onClick={(event) => {
        if (disabledBecause) return;
        if (!staysOpen) event.currentTarget.closest<HTMLElement>('[popover]')?.hidePopover();
        onSelect();
      }}
    >
      {checked !== undefined && <Check aria-hidden visibility={checked ? undefined : 'hidden'} />}
      {Icon && <Icon aria-hidden />}
      <span className={styles.text}>{children}</span>
      {detail && <span className={styles.detail}>{detail}</span>}
    </button>
  );
}

export function MenuSeparator(): ReactNode {
  return <hr className={styles.separator} />;
}

import { ChevronRight } from 'lucide-react';
import { type ComponentProps, type ReactNode, useState } from 'react';
import styles from './Disclosure.module.css';

export function Disclosure({
  summary,
  children,
  ...rest
}: ComponentProps<'details'> & { summary: ReactNode }): ReactNode {
  return (
    <details {...rest}>
      <summary className={styles.summary}>
        <ChevronRight aria-hidden /> {summary}
      </summary>
      {children}
    </details>
  );
}

/** Renders its content only while open, since it can be very long. `open` holds until it is first toggled. */
export function LazyDisclosure({ open = false, children, ...rest }: ComponentProps<typeof Disclosure>): ReactNode {
  const [isOpen = open, setOpen] = useState<boolean>();
  return (
    <Disclosure open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)} {...rest}>
      {isOpen && children}
    </Disclosure>
  );
}

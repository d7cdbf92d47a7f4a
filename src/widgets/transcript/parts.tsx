import { Scissors } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Json } from '../../core/document/json';
import { printJson } from '../../core/document/print';
import { Badge, type Tone } from '../../ui/Badge';
import { CodeBlock } from '../../ui/CodeBlock';
import styles from './transcript.module.css';

interface CardProps {
  /** The block's `type`, as the API writes it. */
  type: string;
  tone?: Tone;
  name?: string;
  status?: ReactNode;
  children?: ReactNode;
}

export function Card({ type, tone, name, status, children }: CardProps): ReactNode {
  return (
    <div role="group" aria-label={name ? `${type} ${name}` : type} className={styles.card}>
      <div className={styles.head}>
        <Badge tone={tone}>{type}</Badge>
        {name && <code>{name}</code>}
        {status && <span className="at-end">{status}</span>}
      </div>
      {children}
    </div>
  );
}

export function CutOff(): ReactNode {
  return (
    <Badge tone="warning" icon={Scissors}>
      cut off
    </Badge>
  );
}

export function JsonView({ label, value }: { label: string; value: Json }): ReactNode {
  return <CodeBlock json label={label} text={printJson(value)} className={styles.code} />;
}

/** A link from a model's output. Anything but a web address stays plain text. */
export function WebLink({ href, children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!href || !/^https?:\/\//i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children || href}
    </a>
  );
}

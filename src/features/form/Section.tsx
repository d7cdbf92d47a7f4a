import { Braces } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Path } from '../../core/document/json';
import { useActions } from '../../store/hooks';
import { LinkButton } from '../../ui/Button';
import { useForm } from './context';
import styles from './form.module.css';
import { place } from './places';

export function Section({
  title,
  path,
  action,
  children,
}: {
  title: string;
  path?: Path;
  action?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div role="group" aria-label={title} className={styles.section} {...(path && place(path))}>
      <div className={styles.sectionTitle}>
        <h3>{title}</h3>
        {action}
      </div>
      {children}
    </div>
  );
}

/** Stands in for what the form cannot show. */
export function JsonRow({ path }: { path: Path }): ReactNode {
  const { toolId } = useForm();
  const { revealInJson } = useActions();
  return (
    <div className={styles.jsonRow} {...place(path)}>
      <Braces aria-hidden />
      <code>{path.at(-1)}</code>
      <LinkButton onClick={() => revealInJson(toolId, path)}>Edit in JSON</LinkButton>
    </div>
  );
}

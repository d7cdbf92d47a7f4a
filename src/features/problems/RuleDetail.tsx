import type { ReactNode } from 'react';
import { printJson } from '../../core/document/print';
import { levelIn, type RuleHelp } from '../../core/lint/catalogue';
import { useAppState } from '../../store/hooks';
import { Badge } from '../../ui/Badge';
import { CodeBlock } from '../../ui/CodeBlock';
import styles from './dialogs.module.css';
import { RuleSettings } from './RuleSettings';

export function RuleDetail({ rule, toolId }: { rule: RuleHelp; toolId?: string }): ReactNode {
  const { id, title, reason, source, examples } = rule;
  const onModel = examples?.model ? `, on ${examples.model}` : '';
  const ceiling = examples?.settings?.tokenCeiling;
  return (
    <section aria-label="The rule" className={styles.detail}>
      <h3 className={styles.title}>{title}</h3>
      <p className={styles.line}>
        <LevelBadge rule={rule} />
        <code>{id}</code>
        <a href={source} target="_blank" rel="noreferrer">
          Source: {new URL(source).hostname}
        </a>
      </p>
      <p className={styles.prose}>{reason}</p>
      <RuleSettings rule={rule} toolId={toolId} />
      {examples && (
        <div className={styles.examples}>
          <figure>
            <figcaption>
              Reported{onModel}
              {ceiling && `, with a ceiling of ${ceiling}`}
            </figcaption>
            <CodeBlock json label="An example that is reported" text={printJson(examples.bad)} />
          </figure>
          <figure>
            <figcaption>Fine{onModel}</figcaption>
            <CodeBlock json label="An example that is fine" text={printJson(examples.good)} />
          </figure>
        </div>
      )}
    </section>
  );
}

function LevelBadge({ rule }: { rule: RuleHelp }): ReactNode {
  const level = useAppState(({ workspace }) => levelIn(workspace.levels, rule));
  return <Badge tone={level === 'off' ? undefined : level}>{level}</Badge>;
}

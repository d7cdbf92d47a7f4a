import type { ReactNode } from 'react';
import { setToolField } from '../../core/authoring/members';
import { asString } from '../../core/document/json';
import { parameterNames } from '../../core/evals/offered';
import { checklistOf } from '../../core/wording/checklist';
import { definitionOf, labelOf } from '../../core/workspace/tools';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useActions } from '../../store/hooks';
import { LinkButton } from '../../ui/Button';
import { TextArea } from '../../ui/controls';
import styles from './CompareDialog.module.css';

interface ToolSideProps {
  tool: ToolEntry;
  other: ToolEntry;
  takesFocus?: boolean;
}

export function ToolSide({ tool, other, takesFocus }: ToolSideProps): ReactNode {
  const { editTool, reveal } = useActions();
  const definition = definitionOf(tool);
  const name = labelOf(tool);
  const { evidence } = checklistOf(definition ?? {});
  const parameters = parameterNames(definition);
  const others = new Set(parameterNames(definitionOf(other)));

  return (
    <section aria-label={name} className={styles.side}>
      <div className={styles.heading}>
        <h3>{name}</h3>
        <LinkButton aria-label={`Open ${name}`} onClick={() => reveal(tool.id, ['description'])}>
          Open
        </LinkButton>
      </div>
      <TextArea
        rows={7}
        aria-label={`Description of ${name}`}
        className={styles.description}
        data-autofocus={takesFocus}
        readOnly={!definition}
        value={asString(definition?.description) ?? ''}
        onValue={(text) =>
          editTool(tool.id, [setToolField('description', { value: text })], { coalesce: 'description' })
        }
      />
      <dl className={styles.facts}>
        <Fact label="When to use">{evidence.when}</Fact>
        <Fact label="When not">{evidence['when-not']}</Fact>
        <Fact label="Parameters that only this one has" absent="None">
          {parameters.filter((parameter) => !others.has(parameter)).join(', ')}
        </Fact>
      </dl>
    </section>
  );
}

function Fact({
  label,
  absent = 'Not said',
  children,
}: {
  label: string;
  absent?: string;
  children?: string;
}): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd className={children ? undefined : 'muted'}>{children || absent}</dd>
    </div>
  );
}

import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { builtinOf } from '../../core/claude/builtins';
import type { Mock } from '../../core/workspace/mocks';
import { definitionOf, definitionsOf, labelOf } from '../../core/workspace/tools';
import { useActions, useAppState } from '../../store/hooks';
import { LinkButton } from '../../ui/Button';
import { Field, Select } from '../../ui/controls';
import styles from '../../widgets/cases/cases.module.css';
import { MockCard } from '../../widgets/cases/MockCard';

export function MockEditor(): ReactNode {
  const tools = useAppState(({ workspace }) => workspace.tools);
  const [toolId, setToolId] = useState(useAppState(({ selectedId }) => selectedId));
  const { updateTool } = useActions();

  const answerable = tools.filter((entry) => builtinOf(definitionOf(entry) ?? {})?.side !== 'server');
  const tool = answerable.find(({ id }) => id === toolId) ?? answerable[0];
  if (!tool) return null;

  const { mocks = [] } = tool;
  const save = (next: readonly Mock[], coalesce?: string): void =>
    updateTool(
      tool.id,
      { mocks: next.length > 0 ? next : undefined },
      { label: `Change the mocks of ${labelOf(tool)}`, coalesce },
    );

  const add = (
    <LinkButton icon={Plus} onClick={() => save([...mocks, { content: '', isError: false }])}>
      Add a mock
    </LinkButton>
  );
  return (
    <div data-undo="workspace" className={styles.stack}>
      <Field
        label="Mocks of"
        action={add}
        help="They answer calls here and in evals, and are never exported with a definition."
      >
        <Select
          mono
          value={tool.id}
          onValue={setToolId}
          options={answerable.map((entry) => [entry.id, `${labelOf(entry)} (${entry.mocks?.length ?? 'none'})`])}
        />
      </Field>
      {mocks.map((mock, index) => (
        <MockCard
          key={index}
          tool={labelOf(tool)}
          tools={definitionsOf(tools)}
          mock={mock}
          onChange={(patch, field) => save(mocks.with(index, { ...mock, ...patch }), field && `mock ${index} ${field}`)}
          onRemove={() => save(mocks.toSpliced(index, 1))}
        />
      ))}
    </div>
  );
}

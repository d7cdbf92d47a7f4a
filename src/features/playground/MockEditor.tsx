import { type ReactNode, useState } from 'react';
import { builtinOf } from '../../core/claude/builtins';
import { NO_RESULT } from '../../core/run/conversation';
import { type Mock, resultText } from '../../core/workspace/mocks';
import { definitionOf, labelOf } from '../../core/workspace/tools';
import { useActions, useAppState } from '../../store/hooks';
import { Button } from '../../ui/Button';
import { Checkbox, Field, Select, TextArea } from '../../ui/controls';
import styles from './Playground.module.css';

export function MockEditor(): ReactNode {
  const tools = useAppState(({ workspace }) => workspace.tools);
  const [toolId, setToolId] = useState(useAppState(({ selectedId }) => selectedId));
  const { updateTool } = useActions();

  const answerable = tools.filter((entry) => builtinOf(definitionOf(entry) ?? {})?.side !== 'server');
  const tool = answerable.find(({ id }) => id === toolId) ?? answerable[0];
  if (!tool) return null;

  const mock = tool.mocks?.[0] ?? NO_RESULT;
  const save = (next: Mock | undefined): void =>
    updateTool(
      tool.id,
      { mocks: next && [next] },
      { label: `Change the mock result of ${labelOf(tool)}`, coalesce: 'mock' },
    );

  const picker = (
    <Select mono aria-label="Tool to mock" value={tool.id} onValue={setToolId}>
      {answerable.map((entry) => (
        <option key={entry.id} value={entry.id}>
          {labelOf(entry)}
          {!entry.mocks && ' (none)'}
        </option>
      ))}
    </Select>
  );
  return (
    <div data-undo="workspace">
      <Field label="Mock result" action={picker}>
        {(id) => (
          <TextArea
            id={id}
            mono
            rows={3}
            placeholder="What this tool would return. It is never part of an exported definition."
            value={resultText(mock)}
            onValue={(content) => save({ ...mock, content })}
          />
        )}
      </Field>
      <div className={styles.row}>
        <Checkbox checked={mock.isError} onValue={(isError) => save({ ...mock, isError })}>
          Is an error
        </Checkbox>
        {tool.mocks && (
          <Button variant="link" className={styles.end} onClick={() => save(undefined)}>
            Remove the mock result
          </Button>
        )}
      </div>
    </div>
  );
}

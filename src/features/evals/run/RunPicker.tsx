import type { ReactNode } from 'react';
import { runTitle } from '../../../core/evals/run-names';
import { formatRate } from '../../../core/evals/statistics';
import { type RunSide, sidesOf } from '../../../core/evals/summary';
import { useRunsState } from '../../../store/evals/runs';
import { useSetScreen } from '../../../store/evals/screen';
import { refOf } from '../../../store/evals/viewed';
import { Select } from '../../../ui/controls';
import { RunMenu } from './RunMenu';
import styles from './run.module.css';

export function RunPicker({ viewed }: { viewed: RunSide }): ReactNode {
  const records = useRunsState((state) => state.records) ?? [];
  const setScreen = useSetScreen();
  const record = records.find(({ run }) => run === viewed.run);
  const view = (patch: { runId: string } | { model: string }): void =>
    setScreen({ viewed: { ...refOf(viewed), ...patch }, filter: undefined });
  return (
    <div className={styles.picker}>
      <Select
        aria-label="Run shown"
        value={viewed.run.id}
        onValue={(runId) => view({ runId })}
        options={records.map(({ run }) => [run.id, runTitle(run)])}
      />
      <Select aria-label="Model shown" value={viewed.model} onValue={(model) => view({ model })}>
        {(record ? sidesOf(record) : []).map(({ model, summary: { passRate } }, _, sides) => (
          <option key={model} value={model}>
            {model}
            {sides.length > 1 && passRate && ` · ${formatRate(passRate.rate)}`}
          </option>
        ))}
      </Select>
      <RunMenu viewed={viewed} />
    </div>
  );
}

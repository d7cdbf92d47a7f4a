import { Download, Ellipsis, History, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { csvReport } from '../../../core/evals/csv';
import { jsonReport } from '../../../core/evals/report';
import { runName } from '../../../core/evals/run-names';
import type { RunSide } from '../../../core/evals/summary';
import { useRuns, useRunsState } from '../../../store/evals/runs';
import { download } from '../../../ui/download';
import { Menu, MenuItem, MenuSeparator } from '../../../ui/Menu';
import { useRestore } from './use-restore';

export function RunMenu({ viewed }: { viewed: RunSide }): ReactNode {
  const { run, results } = viewed;
  const { remove } = useRuns();
  const isActive = useRunsState(({ active, elsewhere }) => active?.runId === run.id || elsewhere?.includes(run.id));
  const { restore, disabledBecause } = useRestore(run);
  const fileName = runName(run).toLowerCase().replaceAll(' ', '-');
  return (
    <Menu variant="quiet" icon={Ellipsis} align="end" aria-label="Actions for this run">
      <MenuItem icon={History} disabledBecause={disabledBecause} onSelect={restore}>
        Restore its definitions
      </MenuItem>
      <MenuItem icon={Download} onSelect={() => download(`${fileName}.json`, jsonReport(run, results, run.dryRun))}>
        Export results as JSON
      </MenuItem>
      <MenuItem icon={Download} onSelect={() => download(`${fileName}.csv`, csvReport(viewed))}>
        Export results as CSV
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Trash2} disabledBecause={isActive && 'Cancel it first.'} onSelect={() => remove(run.id)}>
        Delete this run
      </MenuItem>
    </Menu>
  );
}

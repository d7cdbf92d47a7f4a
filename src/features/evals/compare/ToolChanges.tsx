import { History } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { printJson } from '../../../core/document/print';
import type { EvalRun } from '../../../core/evals/run';
import { runName } from '../../../core/evals/run-names';
import { isReordered, toolChanges } from '../../../core/evals/tool-changes';
import { trialRequest } from '../../../core/evals/trial';
import { formatCount } from '../../../core/words';
import { labelOf } from '../../../core/workspace/tools';
import { Badge } from '../../../ui/Badge';
import { Button, LinkButton } from '../../../ui/Button';
import { DiffView } from '../../../ui/DiffView';
import { MeaningChanges } from '../../../widgets/changes/MeaningChanges';
import { useRestore } from '../run/use-restore';
import styles from './compare.module.css';

const SHOWN_AT_FIRST = 10;

export function ToolChanges({ before, after }: { before: EvalRun; after: EvalRun }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const { restore, disabledBecause } = useRestore(before);
  const changes = toolChanges(before.tools, after.tools);
  const hasMoved = isReordered(before.tools, after.tools);
  const [settingsBefore, settingsAfter] = [settingsText(before), settingsText(after)];

  return (
    <section aria-label="What changed" className={styles.column}>
      <div className={styles.title}>
        <h3>What changed</h3>
        <Button small icon={History} disabledBecause={disabledBecause} onClick={restore}>
          Restore the definitions of {runName(before)}
        </Button>
      </div>
      {changes.length === 0 && !hasMoved && <p className={styles.muted}>Both tested the same definitions.</p>}
      {(showsAll ? changes : changes.slice(0, SHOWN_AT_FIRST)).map((change) => (
        <div key={(change.after ?? change.before)?.id} className={styles.diff}>
          <p>
            <code>{change.name}</code> {!change.before && <Badge>added</Badge>}
            {!change.after && <Badge>removed</Badge>}
          </p>
          <MeaningChanges before={change.before} after={change.after} />
          <DiffView
            label={`Changes to ${change.name}`}
            before={change.before?.text ?? ''}
            after={change.after?.text ?? ''}
          />
        </div>
      ))}
      {!showsAll && changes.length > SHOWN_AT_FIRST && (
        <LinkButton onClick={() => setShowsAll(true)}>Show all {formatCount(changes.length)} tools</LinkButton>
      )}
      {hasMoved && (
        <div className={styles.diff}>
          <p>The order of the tools</p>
          <DiffView label="Changes to the order of the tools" before={orderText(before)} after={orderText(after)} />
        </div>
      )}
      {settingsBefore !== settingsAfter && (
        <div className={styles.diff}>
          <p>Request settings</p>
          <DiffView label="Changes to the request settings" before={settingsBefore} after={settingsAfter} />
        </div>
      )}
    </section>
  );
}

function orderText({ tools }: EvalRun): string {
  return tools.map((tool) => `${labelOf(tool)}\n`).join('');
}

/** What the run sent besides its model, tools and prompts. */
function settingsText(run: EvalRun): string {
  const { model: _model, tools: _tools, messages: _messages, ...settings } = trialRequest(run, '', []);
  return printJson(settings);
}

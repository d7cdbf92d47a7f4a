import { Sparkles } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { type Brief, estimateImproving, type Size, sizeOf } from '../../../core/assist/improve';
import { asString } from '../../../core/document/json';
import { describeEstimate } from '../../../core/evals/cost';
import { formatCount, plural } from '../../../core/words';
import { definitionOf, labelOf } from '../../../core/workspace/tools';
import type { ToolEntry } from '../../../core/workspace/workspace';
import { briefing } from '../../../store/assist/briefs';
import { useProposals, useProposalsState } from '../../../store/assist/proposals';
import { useOfferedTools } from '../../../store/evals/cases';
import { useRunsState } from '../../../store/evals/runs';
import { useAppState, useIsDryRun } from '../../../store/hooks';
import { useMapInSlices } from '../../../store/long-work';
import { useUnsent } from '../../../store/unsent';
import { Button } from '../../../ui/Button';
import { Checkbox, Field, TextArea } from '../../../ui/controls';
import { Notice } from '../../../ui/notices';
import { VirtualList } from '../../../ui/VirtualList';
import { ConnectionNeeded } from '../parts';
import styles from './improve.module.css';
import { idsOf, lacksProposal, type Row } from './rows';
import { AskingStatus, StatusBadge, Step, type StepProps } from './Step';

const ROW_HEIGHT = 36;

export function notesKey([first, second]: readonly Row[]): string {
  return first && !second ? `improve/${first.tool.id}` : 'improve';
}

export function AskStep({ rows, goTo }: StepProps): ReactNode {
  const { ask } = useProposals();
  const { asking } = useProposalsState();
  const isDryRun = useIsDryRun();
  const model = useAppState(({ workspace }) => workspace.settings.model);
  const [notes, setNotes] = useUnsent(notesKey(rows));
  const [ticks, setTicks] = useState<ReadonlyMap<string, boolean>>(new Map());
  const prospects = useProspects(rows);
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => field.current?.focus(), []);

  const [only] = rows.length === 1 ? rows : [];
  const askable = rows.filter(({ status }) => status !== 'broken');
  const isTicked = (row: Row): boolean =>
    row.status === 'waiting' ||
    (row.status !== 'broken' && (ticks.get(row.tool.id) ?? (row === only || lacksProposal(row))));
  const chosen = rows.filter(isTicked);
  const known = chosen.flatMap(({ tool }) => prospects?.get(tool.id) ?? []);
  const shown = new Set(known.flatMap(({ failures }) => failures.map(({ evalCase }) => evalCase.id)));
  const estimate = estimateImproving(
    known.map(({ size }) => size),
    notes,
    model,
  );

  function obstacle(): string | false {
    if (isDryRun) return 'This needs a real connection.';
    if (asking) return 'Claude is being asked already.';
    if (chosen.length === 0) return only ? 'Mend its JSON first.' : 'Tick a tool first.';
    return !prospects && 'The cost is still being worked out.';
  }

  function send(): void {
    void ask(idsOf(chosen), notes);
    setTicks(new Map());
    goTo('review');
  }

  const button = (
    <Button variant="primary" icon={Sparkles} disabledBecause={obstacle()} onClick={send}>
      {only ? 'Propose descriptions' : `Propose for ${plural(chosen.length, 'tool')}`}
    </Button>
  );
  const failures =
    shown.size > 0 ? `, its neighbours and the steps of ${plural(shown.size, 'failed case')}` : ' and its neighbours';
  return (
    <Step note={known.length > 0 && `To ${model}: ${describeEstimate(estimate)}.`} buttons={button}>
      <ConnectionNeeded />
      <Field
        label="What should Claude know? (optional)"
        help={`Claude sees ${only ? 'the' : 'each'} tool, its hints${failures}, and is told to invent no behaviour. Nothing changes until you apply a proposal.`}
      >
        <TextArea
          ref={field}
          placeholder={`What ${only ? 'it returns, when it fails, when not to use it' : 'they return, when they fail, which to prefer'}`}
          value={notes}
          onValue={setNotes}
        />
      </Field>
      <AskingStatus />
      {only?.fault && <Notice tone="error">Nothing was changed. {only.fault}</Notice>}
      {!only && (
        <div className={styles.picker}>
          <Checkbox
            className={styles.pick}
            checked={chosen.length === askable.length}
            onValue={(isOn) => setTicks(new Map(idsOf(rows).map((id) => [id, isOn])))}
          >
            All ({formatCount(chosen.length)} of {formatCount(rows.length)} ticked)
          </Checkbox>
          <VirtualList label="Tools to improve" items={rows} rowHeight={ROW_HEIGHT} keyOf={({ tool }) => tool.id}>
            {(row) => (
              <Checkbox
                className={styles.pick}
                checked={isTicked(row)}
                disabled={row.status === 'broken'}
                onValue={(isOn) => setTicks(new Map(ticks).set(row.tool.id, isOn))}
              >
                <code>{labelOf(row.tool)}</code>
                <span className={row.fault ? styles.fault : styles.gist}>
                  {row.fault ?? asString(definitionOf(row.tool)?.description)}
                </span>
                <StatusBadge status={row.status} />
              </Checkbox>
            )}
          </VirtualList>
        </div>
      )}
    </Step>
  );
}

type Prospect = Brief & { readonly size: Size };

/** By tool id, what Claude would be sent. Nothing until the checks, the runs and the sums are in. */
function useProspects(rows: readonly Row[]): ReadonlyMap<string, Prospect> | undefined {
  const { tools, settings } = useAppState(({ workspace }) => workspace);
  const report = useAppState((state) => state.report);
  const records = useRunsState((state) => state.records);
  const offered = useOfferedTools();
  const [ids] = useState(() => new Set(idsOf(rows)));
  const listed = useMemo(() => tools.filter(({ id }) => ids.has(id)), [tools, ids]);
  const briefOf = useMemo(() => briefing({ tools, settings }, report, records), [tools, settings, report, records]);
  const prospectOf = useCallback(
    (tool: ToolEntry) => {
      const brief = briefOf(tool);
      return brief ? [[tool.id, { ...brief, size: sizeOf(brief, offered, settings.model) }] as const] : [];
    },
    [briefOf, offered, settings.model],
  );
  const { results } = useMapInSlices(listed, prospectOf);
  const prospects = useMemo(() => new Map(results.flat()), [results]);
  return report && records && results.length > 0 ? prospects : undefined;
}

import { ShieldCheck } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { type StrictLimit, type StrictUsage, totalStrictUsage } from '../../core/budget/strict-usage';
import { STRICT_LIMITS } from '../../core/claude/limits';
import { isCustomTool } from '../../core/claude/tool-fields';
import type { StrictOptions } from '../../core/lint/strict/make-strict';
import { formatCount, nameList, plural } from '../../core/words';
import { definitionOf, definitionsOf, enabledTools, labelOf, withDocument } from '../../core/workspace/tools';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useActions, useApp, useAppState } from '../../store/hooks';
import { nextTask } from '../../store/long-work';
import type { DialogProps } from '../../store/state';
import { Badge } from '../../ui/Badge';
import { Button, LinkButton } from '../../ui/Button';
import { Checkbox } from '../../ui/controls';
import { Dialog } from '../../ui/Dialog';
import { EmptyState, Notice, Progress } from '../../ui/notices';
import styles from './dialogs.module.css';
import { PlanDetail, PlanList } from './StrictPlans';
import { LIMITS, plansThatFit, type StrictPlan, useStrictPlans, withPlan } from './use-strict-plans';

const LIMIT_NAMES: Readonly<Record<StrictLimit, string>> = {
  tools: 'strict tools',
  optional: 'optional',
  unions: 'unions',
};

export function MakeStrictDialog({ toolIds }: DialogProps['make-strict']): ReactNode {
  const { store } = useApp();
  const { closeDialog, change, showView } = useActions();
  const all = useAppState(({ workspace }) => workspace.tools);
  const model = useAppState(({ workspace }) => workspace.settings.model);
  const { tools, broken } = useMemo(() => candidatesIn(all, toolIds), [all, toolIds]);
  const spent = useMemo(() => totalStrictUsage(definitionsOf(enabledTools({ tools: all }))), [all]);
  const [options, setOptions] = useState<StrictOptions>({});
  const [leftOut, setLeftOut] = useState<ReadonlySet<string>>(new Set());
  const [shownId, setShownId] = useState<string>();
  const { results: plans, isDone, share } = useStrictPlans(tools, model, options);

  if (tools.length === 0) {
    return (
      <Dialog title="Make strict" onClose={closeDialog}>
        <EmptyState icon={ShieldCheck} title="There is no schema to make strict">
          This works on your own tools, once their JSON is valid. Add one, switch one on, or mend its JSON.
        </EmptyState>
      </Dialog>
    );
  }

  const ready = plans.filter(({ status }) => status === 'ready');
  const taken = ready.filter(({ tool }) => !leftOut.has(tool.id));
  const shown =
    plans.find(({ tool }) => tool.id === shownId) ??
    plans.find(({ status }) => status === 'ready' || status === 'blocked') ??
    plans[0];
  const usage = taken.reduce(withPlan, spent);
  const isOver = LIMITS.some((limit) => usage[limit] > STRICT_LIMITS[limit]);
  const isMany = tools.length > 1;
  const fitting = isDone && isOver && isMany ? plansThatFit(ready, spent) : undefined;

  function takeOnly(chosen: readonly StrictPlan[]): void {
    const kept = new Set(chosen);
    setLeftOut(new Set(ready.filter((plan) => !kept.has(plan)).map(({ tool }) => tool.id)));
  }

  async function apply(): Promise<void> {
    const strict = new Map(taken.map(({ tool, document }) => [tool, withDocument(tool, document)]));
    closeDialog();
    // Closing a modal restyles the whole page, which is enough for one task.
    await nextTask();
    const count = store.getState().workspace.tools.filter((tool) => strict.has(tool)).length;
    const unable = plans.filter(({ status }) => status === 'blocked').length + broken.length + taken.length - count;
    const rest = unable > 0 ? ` ${formatCount(unable)} could not be made strict.` : '';
    change('Make strict', (now) => ({ ...now, tools: now.tools.map((tool) => strict.get(tool) ?? tool) }), {
      announce: `Make strict: changed ${plural(count, 'tool')}.${rest}`,
    });
  }

  function openOverview(): void {
    closeDialog();
    showView('budget');
  }

  const whyNot =
    (!isDone && 'Still working out the changes.') || (taken.length === 0 && 'There is no change to apply.');
  const footer = (
    <>
      <div className={styles.limits}>
        {isDone ? <Limits usage={usage} /> : <Progress share={share}>Working out the changes</Progress>}
        {fitting && fitting.length > 0 && (
          <LinkButton onClick={() => takeOnly(fitting)}>Take as many as fit</LinkButton>
        )}
      </div>
      <Button onClick={closeDialog}>{isMany ? 'Cancel' : 'Leave it as it is'}</Button>
      <Button variant="primary" disabledBecause={whyNot} onClick={() => void apply()}>
        {isMany && taken.length > 0 ? `Make ${plural(taken.length, 'tool')} strict` : 'Make strict'}
      </Button>
    </>
  );
  const title = isMany ? 'Make tools strict' : `Make ${labelOf(tools[0] as ToolEntry)} strict`;
  return (
    <Dialog title={title} size="large" flush onClose={closeDialog} footer={footer}>
      <Options
        options={options}
        onChange={setOptions}
        freeFormCount={plans.filter((plan) => plan.hasFreeForm).length}
        isMany={isMany}
      />
      {fitting?.length === 0 && ready.length > 0 && (
        <Notice tone="warning" className={styles.banner}>
          No more tools fit within the limits beside the {plural(spent.tools, 'strict tool')} in the request.{' '}
          <LinkButton onClick={openOverview}>Make room in Overview</LinkButton>
        </Notice>
      )}
      {broken.length > 0 && (
        <Notice tone="warning" className={styles.banner}>
          Left out, because the JSON is broken: {nameList(broken.map(labelOf))}.
        </Notice>
      )}
      <div className={styles.split}>
        {isMany && <PlanList plans={plans} taken={taken} shown={shown} onShow={setShownId} onTake={takeOnly} />}
        {shown && <PlanDetail plan={shown} />}
      </div>
    </Dialog>
  );
}

function candidatesIn(all: readonly ToolEntry[], ids?: readonly string[]): Record<'tools' | 'broken', ToolEntry[]> {
  const wanted = new Set(ids);
  const asked = all.filter(({ id, enabled }) => (ids ? wanted.has(id) : enabled));
  const isCustom = (tool: ToolEntry): boolean => {
    const definition = definitionOf(tool);
    return definition !== undefined && isCustomTool(definition);
  };
  return { tools: asked.filter(isCustom), broken: asked.filter((tool) => !definitionOf(tool)) };
}

function Limits({ usage }: { usage: StrictUsage }): ReactNode {
  return (
    <>
      <span title="The limits are published for models up to 5.5.">The request then has</span>
      {LIMITS.map((limit) => {
        const isOver = usage[limit] > STRICT_LIMITS[limit];
        return (
          <Badge key={limit} tone={isOver ? 'warning' : 'neutral'}>
            {formatCount(usage[limit])}/{STRICT_LIMITS[limit]} {LIMIT_NAMES[limit]}
            {isOver && ': over'}
          </Badge>
        );
      })}
    </>
  );
}

interface OptionsProps {
  options: StrictOptions;
  onChange: (options: StrictOptions) => void;
  freeFormCount: number;
  isMany: boolean;
}

function Options({ options, onChange, freeFormCount, isMany }: OptionsProps): ReactNode {
  return (
    <div className={styles.options}>
      <p>
        Objects are closed, and constraints that strict refuses move into descriptions, so check those in your own code.
      </p>
      <Checkbox checked={options.requireAll ?? false} onValue={(requireAll) => onChange({ ...options, requireAll })}>
        <span>
          Make optional parameters required and nullable{' '}
          <small>Your code gets null for them. Each then counts as a union.</small>
        </span>
      </Checkbox>
      {freeFormCount > 0 && (
        <Checkbox
          checked={options.reshapeFreeForm ?? false}
          onValue={(reshapeFreeForm) => onChange({ ...options, reshapeFreeForm })}
        >
          <span>
            Turn free-form maps into lists of key and value pairs{isMany && ` (${plural(freeFormCount, 'tool')})`}{' '}
            <small>Values of any type become JSON text. Your code has to convert them back.</small>
          </span>
        </Checkbox>
      )}
    </div>
  );
}

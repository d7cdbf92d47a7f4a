import type { ReactNode } from 'react';
import type { Remark } from '../../core/lint/rule';
import { formatCount } from '../../core/words';
import { labelOf } from '../../core/workspace/tools';
import { useActions } from '../../store/hooks';
import { Badge } from '../../ui/Badge';
import { LinkButton } from '../../ui/Button';
import { Checkbox } from '../../ui/controls';
import { DiffView } from '../../ui/DiffView';
import { Notice } from '../../ui/notices';
import { VirtualList } from '../../ui/VirtualList';
import styles from './dialogs.module.css';
import { namesOnPath } from './rows';
import type { StrictPlan } from './use-strict-plans';

const MAX_REMARKS = 12;

interface PlanListProps {
  plans: readonly StrictPlan[];
  taken: readonly StrictPlan[];
  shown?: StrictPlan;
  onShow: (toolId: string) => void;
  onTake: (plans: readonly StrictPlan[]) => void;
}

export function PlanList({ plans, taken, shown, onShow, onTake }: PlanListProps): ReactNode {
  const ready = plans.filter(({ status }) => status === 'ready');
  const blocked = plans.filter(({ status }) => status === 'blocked').length;
  return (
    <div className={styles.side}>
      <div className={styles.sideHead}>
        <Checkbox
          checked={taken.length > 0 && taken.length === ready.length}
          onValue={(all) => onTake(all ? ready : [])}
        >
          All {formatCount(ready.length)} that can change
        </Checkbox>
        {blocked > 0 && <Badge tone="warning">{formatCount(blocked)} cannot</Badge>}
      </div>
      <VirtualList
        label="Tools"
        items={plans}
        rowHeight={30}
        activeIndex={shown && plans.indexOf(shown)}
        keyOf={({ tool }) => tool.id}
      >
        {(plan) => (
          <div className={styles.planRow} data-shown={plan === shown || undefined}>
            <Checkbox
              aria-label={`Make ${labelOf(plan.tool)} strict`}
              title={plan.status === 'ready' ? undefined : 'There is no change to apply. Open the tool to see why.'}
              disabled={plan.status !== 'ready'}
              checked={taken.includes(plan)}
              onValue={(take) => onTake(take ? [...taken, plan] : taken.filter((other) => other !== plan))}
            />
            <button type="button" aria-current={plan === shown || undefined} onClick={() => onShow(plan.tool.id)}>
              <code>{labelOf(plan.tool)}</code>
              {plan.status === 'blocked' && <Badge tone="warning">cannot</Badge>}
              {plan.status === 'unchanged' && <Badge tone="ok">strict</Badge>}
            </button>
          </div>
        )}
      </VirtualList>
    </div>
  );
}

export function PlanDetail({ plan }: { plan: StrictPlan }): ReactNode {
  const { tool, status, document, obstacles, doubts, hasFreeForm } = plan;
  return (
    <section aria-label="The changes" className={styles.detail}>
      {status === 'blocked' && (
        <Notice tone="warning">
          <strong>{labelOf(tool)} cannot be made strict, and stays as it is.</strong>
          <Remarks toolId={tool.id} remarks={obstacles} />
          {hasFreeForm && <p>A list of key and value pairs can take the place of a map: see the option above.</p>}
        </Notice>
      )}
      {status === 'unchanged' && <Notice tone="ok">{labelOf(tool)} is strict already, and needs no change.</Notice>}
      {status !== 'blocked' && doubts.length > 0 && (
        <Notice>
          <strong>The API may still refuse this.</strong>
          <Remarks toolId={tool.id} remarks={doubts} />
        </Notice>
      )}
      {status === 'ready' && (
        <DiffView label={`Changes to ${labelOf(tool)}`} before={tool.text} after={document.text} />
      )}
    </section>
  );
}

function Remarks({ toolId, remarks }: { toolId: string; remarks: readonly Remark[] }): ReactNode {
  const { reveal } = useActions();
  return (
    <ul className={styles.remarks}>
      {remarks.slice(0, MAX_REMARKS).map(({ path, message }, index) => (
        <li key={index}>
          <LinkButton onClick={() => reveal(toolId, path)}>
            <code>{namesOnPath(path).join(' › ') || 'input_schema'}</code>
          </LinkButton>{' '}
          {message}
        </li>
      ))}
      {remarks.length > MAX_REMARKS && <li>And {formatCount(remarks.length - MAX_REMARKS)} more.</li>}
    </ul>
  );
}

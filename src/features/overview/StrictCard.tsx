import { type ReactNode, useState } from 'react';
import type { Budget, BudgetLine } from '../../core/budget/budget';
import { withoutOption } from '../../core/budget/edits';
import { toolsToRelax } from '../../core/budget/relax';
import { type StrictLimit, strictUsage, totalStrictUsage } from '../../core/budget/strict-usage';
import { LAST_EARLY_STRICT_VERSION, STRICT_LIMITS } from '../../core/claude/limits';
import { modelFacts } from '../../core/claude/models';
import { formatCount, nameList, plural } from '../../core/words';
import { useActions, useApp } from '../../store/hooks';
import type { Tone } from '../../ui/Badge';
import { Button, LinkButton } from '../../ui/Button';
import { Card, Meter } from './Card';
import styles from './Card.module.css';
import { changeEach } from './change-tools';

const LABELS: Readonly<Record<StrictLimit, string>> = {
  tools: 'Strict tools',
  optional: 'Optional parameters',
  unions: 'Union parameters',
};
const SPENDERS_AT_FIRST = 3;
const SPENDERS_PER_CLICK = 20;

export function StrictCard({ budget }: { budget: Budget }): ReactNode {
  const app = useApp();
  const strict = budget.lines.filter(({ definition }) => strictUsage(definition).tools > 0);
  const toRelax = toolsToRelax(strict);
  const arePublished = (modelFacts(budget.model)?.version ?? Infinity) <= LAST_EARLY_STRICT_VERSION;
  const overTone = arePublished ? 'error' : 'warning';
  const total = totalStrictUsage(strict.map(({ definition }) => definition));
  const isFull = total.optional === STRICT_LIMITS.optional || total.unions === STRICT_LIMITS.unions;

  function verdict(): { status: string; tone: Tone } {
    if (toRelax.length > 0) return { status: 'Over the limit', tone: overTone };
    if (isFull) return { status: 'At the limit', tone: 'warning' };
    return strict.length > 0
      ? { status: 'Within the limits', tone: 'ok' }
      : { status: 'No strict tools', tone: 'neutral' };
  }

  function relax(): void {
    const what = plural(toRelax.length, 'tool');
    void changeEach(app, `Relax ${what}`, `Switched strict off for ${what}.`, {
      of: toRelax,
      edit: (tool) => withoutOption(tool, 'strict'),
    });
  }

  return (
    <Card title="Strict limits" {...verdict()}>
      <Limit limit="tools" strict={strict} overTone={overTone} />
      <Limit limit="optional" strict={strict} overTone={overTone} />
      <Limit limit="unions" strict={strict} overTone={overTone} />
      {toRelax.length > 0 && (
        <>
          <p>
            To get under, switch strict off for {nameList(toRelax.map(({ name }) => name))}. Your code must then check
            the input itself.
          </p>
          <div className={styles.actions}>
            <Button small onClick={relax}>
              Relax {plural(toRelax.length, 'tool')}
            </Button>
          </div>
        </>
      )}
      {isFull && toRelax.length === 0 && <p>A request right at a limit can still be refused as too complex.</p>}
      {!arePublished && (
        <p className="muted-small">
          The limits are unpublished for {budget.model}, so these are the ones for earlier models.
        </p>
      )}
    </Card>
  );
}

interface LimitProps {
  limit: StrictLimit;
  strict: readonly BudgetLine[];
  overTone: 'error' | 'warning';
}

function Limit({ limit, strict, overTone }: LimitProps): ReactNode {
  const { editBeside } = useActions();
  const [shown, setShown] = useState(SPENDERS_AT_FIRST);
  const spent = ({ definition }: BudgetLine): number => strictUsage(definition)[limit];
  const spenders = strict.filter((line) => spent(line) > 0).sort((a, b) => spent(b) - spent(a));
  const used = spenders.reduce((sum, line) => sum + spent(line), 0);
  const max = STRICT_LIMITS[limit];
  const reading = `${formatCount(used)} of ${max}${used > max ? `, ${formatCount(used - max)} over` : ''}`;
  return (
    <div>
      <Meter label={LABELS[limit]} value={used} max={max} reading={reading} tone={used > max ? overTone : 'accent'} />
      <div className={styles.spenders}>
        {spenders.slice(0, shown).map((line) => (
          <LinkButton key={line.id} title={`Edit ${line.name}`} onClick={() => editBeside(line.id)}>
            {limit === 'tools' ? line.name : `${line.name} (${spent(line)})`}
          </LinkButton>
        ))}
        {spenders.length > shown && (
          <LinkButton onClick={() => setShown(shown + SPENDERS_PER_CLICK)}>
            +{formatCount(spenders.length - shown)} more
          </LinkButton>
        )}
      </div>
    </div>
  );
}

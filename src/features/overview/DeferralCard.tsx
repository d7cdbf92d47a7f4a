import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Budget, type BudgetLine, PRICED_REQUESTS, savingOf, tokensIn } from '../../core/budget/budget';
import { formatCost } from '../../core/budget/cost';
import { isToolSearch, MANY_TOOLS, searchTokens, TOOLS_PER_SEARCH } from '../../core/budget/deferral';
import { asDeferred, canDefer, deferTools, withoutOption } from '../../core/budget/edits';
import { formatCount, plural } from '../../core/words';
import { useApp } from '../../store/hooks';
import { Button } from '../../ui/Button';
import { Card } from './Card';
import styles from './Card.module.css';
import { changeEach } from './change-tools';

interface DeferralCardProps {
  budget: Budget;
  /** The tools that are ticked in the table. */
  chosen: readonly BudgetLine[];
  onDone: () => void;
}

export function DeferralCard({ budget, chosen, onDone }: DeferralCardProps): ReactNode {
  const app = useApp();
  const { openDialog } = app.actions;
  const deferred = budget.lines.filter(({ isDeferred }) => isDeferred);
  const deferrable = budget.loaded.filter(({ definition }) => canDefer(definition));
  const toDefer = chosen.filter(({ isDeferred }) => !isDeferred);
  const toLoad = chosen.filter(({ isDeferred }) => isDeferred);
  const hasSearch = budget.loaded.some(({ definition }) => isToolSearch(definition));
  const definitions = budget.lines.map(({ definition }) => definition);
  const considered = toDefer.length > 0 ? toDefer : deferrable;

  function defer(): void {
    const what = plural(toDefer.length, 'tool');
    const done = hasSearch ? `Deferred ${what}.` : `Deferred ${what} and added tool search.`;
    void changeEach(app, `Defer ${what}`, done, { of: toDefer, edit: asDeferred, update: deferTools });
    onDone();
  }

  function load(): void {
    const what = plural(toLoad.length, 'tool');
    void changeEach(app, `Load ${what}`, `Loaded ${what}.`, {
      of: toLoad,
      edit: (tool) => withoutOption(tool, 'defer_loading'),
    });
    onDone();
  }

  return (
    <Card title="Deferral" status={deferred.length > 0 ? `${formatCount(deferred.length)} deferred` : 'None deferred'}>
      {deferred.length > 0 && <p>About {formatCount(tokensIn(deferred))} tokens stay out of each request.</p>}
      {considered.length > 0 && (
        <p>
          Deferring {plural(considered.length, toDefer.length > 0 ? 'chosen tool' : 'loaded tool')} would save{' '}
          <Saving
            tokens={Math.max(0, tokensIn(considered) - searchTokens(definitions, budget.model))}
            budget={budget}
          />
        </p>
      )}
      <p className="muted-small">
        <SearchCost findable={[...deferred, ...considered]} />
        {deferred.length === 0 && deferrable.length <= MANY_TOOLS / 2 && ' With so few tools, it rarely pays.'}
        {chosen.length === 0 && ' Tick the less used tools in the table.'}
      </p>
      <div className={styles.actions}>
        <Button
          small
          variant={toDefer.length > 0 ? 'primary' : 'default'}
          disabledBecause={toDefer.length === 0 && 'Tick the tools to defer in the table first.'}
          onClick={defer}
        >
          Defer {toDefer.length > 0 ? plural(toDefer.length, 'tool') : 'selected tools'}
          {!hasSearch && ' and add tool search'}
        </Button>
        {toLoad.length > 0 && (
          <Button small onClick={load}>
            Load {plural(toLoad.length, 'tool')} again
          </Button>
        )}
        <Button small icon={Search} onClick={() => openDialog({ kind: 'tool-search' })}>
          Try a search
        </Button>
      </div>
    </Card>
  );
}

function Saving({ tokens, budget }: { tokens: number; budget: Budget }): ReactNode {
  const dollars = savingOf(tokens, budget);
  return (
    <>
      <strong>about {formatCount(tokens)} tokens</strong> a request ({Math.round((tokens / budget.total) * 100)}%)
      {dollars !== undefined && `, or ${formatCost(dollars)} per ${formatCount(PRICED_REQUESTS)} uncached requests`}.
    </>
  );
}

function SearchCost({ findable }: { findable: readonly BudgetLine[] }): ReactNode {
  if (findable.length === 0) return 'None of these tools can be deferred.';
  const found = Math.min(TOOLS_PER_SEARCH, findable.length);
  const tokens = formatCount((tokensIn(findable) / findable.length) * found);
  return `Each search takes a step and brings back up to ${plural(found, 'tool')}, about ${tokens} tokens.`;
}

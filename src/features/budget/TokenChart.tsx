import { type ReactNode, useState } from 'react';
import type { Budget } from '../../core/budget/budget';
import { canDefer } from '../../core/budget/edits';
import { addsUnknownText } from '../../core/budget/estimate';
import { Checkbox, TextInput } from '../../ui/controls';
import { Segmented } from '../../ui/Segmented';
import { VirtualList } from '../../ui/VirtualList';
import { FixedRow, ToolRow } from './ChartRows';
import styles from './TokenChart.module.css';

const ORDERS = [
  { value: 'size', label: 'Largest first' },
  { value: 'request', label: 'In order' },
] as const;
const ROW_HEIGHT = 30;

interface TokenChartProps {
  budget: Budget;
  chosenIds: ReadonlySet<string>;
  onChoose: (ids: ReadonlySet<string>) => void;
}

export function TokenChart({ budget, chosenIds, onChoose }: TokenChartProps): ReactNode {
  const [order, setOrder] = useState<(typeof ORDERS)[number]['value']>('size');
  const [filter, setFilter] = useState('');
  const { lines, overhead, system, total, model } = budget;

  const wanted = filter.trim().toLowerCase();
  const shown = lines.filter(({ name }) => name.toLowerCase().includes(wanted));
  if (order === 'size') shown.sort((a, b) => Number(a.isDeferred) - Number(b.isDeferred) || b.tokens - a.tokens);
  const scale = {
    total,
    widest: lines.reduce((most, { tokens }) => Math.max(most, tokens), Math.max(overhead.tokens, system)),
  };
  const choosable = shown.filter(({ definition }) => canDefer(definition)).map(({ id }) => id);

  function choose(ids: readonly string[], isChosen: boolean): void {
    const next = new Set(chosenIds);
    for (const id of ids) {
      if (isChosen) next.add(id);
      else next.delete(id);
    }
    onChoose(next);
  }

  return (
    <section aria-label="Estimated tokens per tool" className={styles.chart}>
      <div className={styles.toolbar}>
        <h2>Estimated tokens per tool</h2>
        <TextInput
          type="search"
          aria-label="Filter the chart"
          placeholder="Filter"
          value={filter}
          onValue={setFilter}
        />
        <Segmented label="Order" value={order} options={ORDERS} onValue={setOrder} />
      </div>
      <div className={styles.legend}>
        <Checkbox
          checked={choosable.length > 0 && choosable.every((id) => chosenIds.has(id))}
          onValue={(isChosen) => choose(choosable, isChosen)}
        >
          {wanted ? 'Select all shown' : 'Select all'}
        </Checkbox>
        <span data-part="description">Description</span>
        <span data-part="schema">Schema and the rest</span>
      </div>
      <FixedRow label="Fixed overhead" tokens={overhead.tokens} scale={scale} />
      {system > 0 && <FixedRow label="System prompt" tokens={system} scale={scale} />}
      {shown.length === 0 && <p className={styles.footnote}>No tool's name contains that. Change the filter.</p>}
      <VirtualList label="Tools" items={shown} rowHeight={ROW_HEIGHT} keyOf={({ id }) => id} className={styles.rows}>
        {(line) => (
          <ToolRow
            line={line}
            model={model}
            scale={scale}
            isChosen={chosenIds.has(line.id)}
            onChoose={(isChosen) => choose([line.id], isChosen)}
          />
        )}
      </VirtualList>
      <p className={styles.footnote}>
        The fixed overhead is the API's own instructions for using tools.
        {overhead.borrowedFrom &&
          ` It is unpublished for ${model}, so this is the figure for ${overhead.borrowedFrom}.`}
        {lines.some(({ definition }) => addsUnknownText(definition)) &&
          ' Some Anthropic-defined tools add text that cannot be estimated, so the total is a lower bound.'}
      </p>
    </section>
  );
}

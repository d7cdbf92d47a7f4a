import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp, Pencil, Sparkles } from 'lucide-react';
import { type ReactNode, useDeferredValue, useEffect, useMemo, useRef, useState } from 'react';
import type { Budget } from '../../core/budget/budget';
import { addsUnknownText } from '../../core/budget/estimate';
import type { RunSide } from '../../core/evals/summary';
import { toggled } from '../../core/toggled';
import { formatCount, plural } from '../../core/words';
import { useActions } from '../../store/hooks';
import { Button } from '../../ui/Button';
import { startsAlike } from '../../ui/ClippedName';
import { Checkbox, FilterInput } from '../../ui/controls';
import { COLUMNS, type ColumnId, type Order, orderBy, type Row, sorted } from './rows';
import { ToolCells } from './ToolCells';
import styles from './ToolTable.module.css';

const ROW_HEIGHT = 30;

interface ToolTableProps {
  budget: Budget;
  rows: readonly Row[];
  latestRun?: RunSide;
  order: Order;
  onOrder: (order: Order) => void;
  chosenIds: ReadonlySet<string>;
  onChoose: (ids: ReadonlySet<string>) => void;
  /** The tool whose description is being written. */
  activeId?: string;
  onDescribe: (toolIds: readonly string[], startId?: string) => void;
}

export function ToolTable(props: ToolTableProps): ReactNode {
  const { budget, rows, latestRun, order, onOrder, chosenIds, onChoose, activeId, onDescribe } = props;
  const { openDialog } = useActions();
  const [filter, setFilter] = useState('');
  const wanted = filter.trim().toLowerCase();
  const inOrder = useMemo(() => sorted(rows, order), [rows, order]);
  const shown = useMemo(() => inOrder.filter(({ name }) => name.toLowerCase().includes(wanted)), [inOrder, wanted]);
  const widest = useMemo(() => rows.reduce((most, { tokens }) => Math.max(most, tokens), 1), [rows]);
  const selected = useMemo(() => inOrder.filter(({ id }) => chosenIds.has(id)), [inOrder, chosenIds]);
  const describable = (among: readonly Row[]): string[] => among.filter((row) => row.checklist).map(({ id }) => id);

  const choose = (some: readonly Row[], isOn: boolean): void =>
    onChoose(
      toggled(
        chosenIds,
        some.map(({ id }) => id),
        isOn,
      ),
    );

  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: shown.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
    // The headings stay on top of the first row in view.
    scrollMargin: ROW_HEIGHT,
    scrollPaddingStart: ROW_HEIGHT,
  });
  // Rows come a render after the rest, which halves the task that opens the Overview.
  const inView = useDeferredValue(true, false) ? virtualizer.getVirtualItems() : [];
  const activeIndex = activeId === undefined ? -1 : shown.findIndex(({ id }) => id === activeId);
  useEffect(() => {
    if (activeIndex >= 0) virtualizer.scrollToIndex(activeIndex);
  }, [virtualizer, activeIndex]);
  useEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
  }, [order, wanted]);

  return (
    <section aria-label="All tools" className={styles.section}>
      <div className={styles.toolbar}>
        <h2>
          {plural(rows.length, 'tool')}
          {selected.length > 0 && <span>, {formatCount(selected.length)} selected</span>}
        </h2>
        <FilterInput label="Filter the table" placeholder="Filter" value={filter} onValue={setFilter} />
        <Button
          icon={Pencil}
          disabledBecause={
            !(selected.length > 0 ? selected : shown).some((row) => row.checklist) &&
            'None of these tools has a description of its own.'
          }
          onClick={() => onDescribe(describable(selected.length > 0 ? selected : shown))}
        >
          Edit descriptions
        </Button>
        {selected.some((row) => row.checklist) && (
          <Button icon={Sparkles} onClick={() => openDialog({ kind: 'improve', toolIds: describable(selected) })}>
            Improve with Claude
          </Button>
        )}
      </div>
      <div ref={scroller} className={styles.scroller}>
        <div role="table" aria-label="Tools" aria-rowcount={shown.length + 1} className={styles.table}>
          <div role="row" aria-rowindex={1} className={styles.head}>
            <span role="columnheader">
              <Checkbox
                checked={shown.length > 0 && shown.every(({ id }) => chosenIds.has(id))}
                onValue={(isOn) => choose(shown, isOn)}
              >
                <span className="visually-hidden">{wanted ? 'Select all shown' : 'Select all'}</span>
              </Checkbox>
            </span>
            {(Object.keys(COLUMNS) as ColumnId[]).map((id) => (
              <Heading key={id} id={id} order={order} onOrder={onOrder} />
            ))}
          </div>
          <div role="rowgroup" className={styles.body} style={{ height: virtualizer.getTotalSize() }}>
            {inView.map(({ index, start }) => {
              const row = shown[index] as Row;
              return (
                <div
                  key={row.id}
                  ref={virtualizer.measureElement}
                  role="row"
                  aria-rowindex={index + 2}
                  data-index={index}
                  data-chosen={chosenIds.has(row.id) || row.id === activeId}
                  className={styles.row}
                  style={{ top: start - ROW_HEIGHT }}
                >
                  <ToolCells
                    row={row}
                    budget={budget}
                    widest={widest}
                    keepsEnd={startsAlike(row.name, [shown[index - 1]?.name, shown[index + 1]?.name])}
                    isChosen={chosenIds.has(row.id)}
                    onChoose={(isOn) => choose([row], isOn)}
                    onDescribe={() => onDescribe(describable(shown), row.id)}
                  />
                </div>
              );
            })}
          </div>
        </div>
        {shown.length === 0 && <p className={styles.nothing}>No tool's name contains that. Change the filter.</p>}
      </div>
      <Footnote budget={budget} latestRun={latestRun} />
    </section>
  );
}

function Heading({ id, order, onOrder }: { id: ColumnId } & Pick<ToolTableProps, 'order' | 'onOrder'>): ReactNode {
  const { label, help } = COLUMNS[id];
  const direction = order.isDescending ? 'descending' : 'ascending';
  const Arrow = order.isDescending ? ArrowDown : ArrowUp;
  return (
    <span role="columnheader" aria-sort={order.by === id ? direction : undefined} data-column={id}>
      <button type="button" title={help} data-repeatable onClick={() => onOrder(orderBy(id, order))}>
        {label}
        {order.by === id && <Arrow aria-hidden />}
      </button>
    </span>
  );
}

function Footnote({ budget, latestRun }: Pick<ToolTableProps, 'budget' | 'latestRun'>): ReactNode {
  const { overhead, system, lines, model } = budget;
  return (
    <p className={styles.footnote}>
      The five marks are what it does, when to use it, when not, what it returns and its limits. A bar starts with the
      description's share. Each request also takes <span className={styles.tokens}>{formatCount(overhead.tokens)}</span>{' '}
      tokens for the API's own instructions
      {system > 0 && (
        <>
          , and <span className={styles.tokens}>{formatCount(system)}</span> for the system prompt
        </>
      )}
      .
      {overhead.borrowedFrom &&
        ` The instructions' length is unpublished for ${model}, so this is the figure for ${overhead.borrowedFrom}.`}
      {lines.some(({ definition }) => addsUnknownText(definition)) &&
        ' Some Anthropic-defined tools add text that cannot be estimated, so the total is a lower bound.'}
      {latestRun?.run.dryRun && <strong> Pass rates are simulated by Dry run, and say nothing about Claude.</strong>}
      {latestRun?.run.dryRun === false && ` Pass rates are from each case's latest run on ${latestRun.model}.`}
    </p>
  );
}

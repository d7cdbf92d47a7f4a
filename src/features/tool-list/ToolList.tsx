import { type KeyboardEvent, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { asString } from '../../core/document/json';
import { definitionOf, labelOf } from '../../core/workspace/tools';
import type { ToolEntry } from '../../core/workspace/workspace';
import { useActions, useAppState } from '../../store/hooks';
import { Button } from '../../ui/Button';
import { startsAlike } from '../../ui/ClippedName';
import { FilterInput } from '../../ui/controls';
import { EmptyState } from '../../ui/notices';
import { Pane } from '../../ui/Pane';
import { VirtualList } from '../../ui/VirtualList';
import { ListMenu, NewToolMenu } from './ListMenus';
import styles from './ToolList.module.css';
import { ToolRow } from './ToolRow';

const ROW_HEIGHT = 48;

function matching(tools: readonly ToolEntry[], filter: string): readonly ToolEntry[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return tools;
  const having = (textOf: (tool: ToolEntry) => string): ToolEntry[] =>
    tools.filter((tool) => words.every((word) => textOf(tool).toLowerCase().includes(word)));
  // Descriptions mention everything, so they are searched only when no name matches.
  const byName = having(labelOf);
  return byName.length > 0 ? byName : having((tool) => asString(definitionOf(tool)?.description) ?? '');
}

export function ToolList(): ReactNode {
  const tools = useAppState((state) => state.workspace.tools);
  const selectedId = useAppState((state) => state.selectedId);
  const actions = useActions();
  const [filter, setFilter] = useState('');
  const shown = useMemo(() => matching(tools, filter), [tools, filter]);
  const activeIndex = shown.findIndex((tool) => tool.id === selectedId);

  // A new tool, or one that was opened from elsewhere, must not be hidden by an old filter.
  const [lastSelectedId, setLastSelectedId] = useState(selectedId);
  if (selectedId !== lastSelectedId) {
    setLastSelectedId(selectedId);
    if (activeIndex < 0) setFilter('');
  }

  // After a key moves the selection, the focus follows it, as soon as its row has been drawn.
  const pane = useRef<HTMLElement>(null);
  const focusFollows = useRef(false);
  useLayoutEffect(() => {
    if (!focusFollows.current) return;
    focusFollows.current = false;
    const focusRow = (): void => pane.current?.querySelector<HTMLElement>('[aria-current]')?.focus();
    focusRow();
    function lookAgain(): void {
      // The next key may have taken the focus out of the list on purpose.
      const hasLeft = document.activeElement !== document.body && !pane.current?.querySelector('li:focus-within');
      if (!hasLeft && !pane.current?.querySelector('li:focus-within [aria-current]')) focusRow();
    }
    requestAnimationFrame(() => requestAnimationFrame(lookAgain));
  });

  function onKeyDown(event: KeyboardEvent): void {
    // The row with the focus is not always the selected one, which a filter may even hide.
    const at = Number((event.target as Element).closest('li')?.dataset.index);
    const focused = shown[at];
    const target = shown[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: shown.length - 1 }[event.key] ?? -1];
    if (!focused) return;
    if (target) {
      actions.select(event.altKey ? focused.id : target.id);
      if (event.altKey) actions.moveTool(focused.id, tools.indexOf(target));
    } else if (event.key === 'Delete') {
      actions.select(focused.id);
      actions.deleteTools([focused.id]);
      const neighbour = shown[at + 1] ?? shown[at - 1];
      if (neighbour) actions.select(neighbour.id);
    } else return;
    event.preventDefault();
    focusFollows.current = true;
  }

  return (
    <Pane ref={pane} label="Tools" className={styles.pane}>
      <div className={styles.toolbar}>
        <FilterInput label="Filter tools" placeholder="Filter" value={filter} onValue={setFilter} />
        <NewToolMenu />
        <ListMenu shown={shown} isFiltered={shown !== tools} />
      </div>
      {shown.length === 0 && tools.length > 0 && (
        <EmptyState title="No tool matches" actions={<Button onClick={() => setFilter('')}>Clear the filter</Button>} />
      )}
      {shown.length > 0 && (
        <VirtualList
          label="Tools"
          items={shown}
          rowHeight={ROW_HEIGHT}
          keyOf={(tool) => tool.id}
          activeIndex={activeIndex}
          className={styles.list}
          onKeyDown={onKeyDown}
        >
          {(tool, index) => (
            <ToolRow
              tool={tool}
              isSelected={index === activeIndex}
              isTabStop={index === Math.max(activeIndex, 0)}
              keepsEnd={startsAlike(
                labelOf(tool),
                [shown[index - 1], shown[index + 1]].map((other) => other && labelOf(other)),
              )}
            />
          )}
        </VirtualList>
      )}
    </Pane>
  );
}
